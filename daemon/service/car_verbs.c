// The commands about other cars. All pass through the worker's queue, so they act in order.
#include "load/entries.h"
#include "service/verbs.h"

static const Scene *service_scene(Service *service) {
    if (!service->lockstep)
        return mailbox_get(&service->links->scene);
    sim_scene(service->setup->model, &service->lockstep->session.state, &service->stepped_scene);
    return &service->stepped_scene;
}

bool on_scene(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    request_answer_with(service->sockets.control.socket, request, "scene", scene_message_append,
                        service_scene(service));
    return true;
}

bool on_spawn(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    Edit edit = {.kind = EDIT_SPAWN};
    return request_entry(request->body, &edit.entry, problem) &&
           verb_ask_worker(service, request, JOB_EDIT, &edit, problem);
}

bool on_car(Service *service, const Verb *verb, Request *request, Problem *problem) {
    static const EditKind kinds[] = {EDIT_REMOVE, EDIT_DRIVE, EDIT_REPAIR};
    Edit edit = {.kind = kinds[word_index("remove|drive|repair", verb->name)]};
    double car = -1;
    if (!request_number(request->body, "car", 0, INT32_MAX, &car, problem) ||
        !request_flag(request->body, "all", &edit.on, problem))
        return false;
    edit.car = (int32_t)car;
    if (edit.car != car || (edit.on && car >= 0) ||
        (car < 0 && !edit.on && edit.kind != EDIT_REPAIR))
        return problem_set(problem, "give `car`, a whole number that `spawn` or `scene` gave%s",
                           edit.kind == EDIT_DRIVE ? "" : "; or `all`");
    return verb_ask_worker(service, request, JOB_EDIT, &edit, problem);
}

// The first place along the road, from the rig's car on, that has no car near it.
static double free_distance(const Road *road, const Signals *own, const Scene *scene) {
    double distance = own->lap_distance;
    for (bool taken = true;
         taken && distance < own->lap_distance + MOST_CARS * 2 * ENTRY_SPACING;) {
        distance += ENTRY_SPACING;
        taken = false;
        for (int i = 0; i < scene->count[SCENE_CARS]; i++) {
            double apart = scene->car[i].lap_distance - distance;
            taken |=
                fabs(road->closed ? remainder(apart, road->length) : apart) < ENTRY_SPACING - 1;
        }
    }
    return road->closed ? fmod(distance, road->length) : distance;
}

void edit_complete(Service *service, Edit *edit) {
    const Scene *scene = service_scene(service);
    Spot *spot = &edit->entry.spot;
    if (edit->kind != EDIT_PLACE || edit->placement.teleport)
        edit->placement.time = scene->since_reset;
    if (edit->kind == EDIT_SPAWN && isnan(spot->x) && isnan(spot->y) && isnan(spot->distance))
        spot->distance = free_distance(&service->setup->model->ground.road,
                                       mailbox_get(&service->links->truth), scene);
    for (int i = 0; edit->kind == EDIT_DRIVE && i < scene->count[SCENE_CARS]; i++)
        if (scene->car[i].car == edit->car)
            edit->entry.kind = scene->car[i].vehicle;
}
