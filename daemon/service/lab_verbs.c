// The commands that drive the car, move it in space and time, and break it.
#include "clock.h"
#include "load/requests.h"
#include "service/verbs.h"

#include <stdlib.h>

enum { MOST_TICKS = 100000 };

static int gears(const Service *service) {
    return service->setup->rig->vehicle.gearbox.ratios.count;
}

static bool is_bare(const json_t *body) {
    return json_object_size(body) == (json_object_get(body, "id") ? 2 : 1);
}

// Hands the tick what the remote client now gives.
static void service_hold(Service *service, const Held *held) {
    service->held = *held;
    mailbox_put(&service->links->remote, held->input);
    mailbox_put(&service->links->override, held->override);
}

static bool read_input(const Service *service, json_t *map, RemoteInput *input, Problem *problem) {
    *input = (RemoteInput){.stamp = clock_now()};
    return request_controls(map, gears(service), &input->controls, problem);
}

static bool give(Service *service, Request *request, bool overrides, Problem *problem) {
    Held held = service->held;
    if (!read_input(service, request->body, overrides ? &held.override : &held.input, problem))
        return false;
    service_hold(service, &held);
    return verb_succeed(service, request, NULL);
}

bool on_input(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    return give(service, request, false, problem);
}

bool on_override(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    return give(service, request, true, problem);
}

// Whatever is left beside `ticks` and `override` is the input.
static bool read_step(const Service *service, json_t *body, double *ticks, Held *held,
                      Problem *problem) {
    json_t *override = json_object_get(body, "override");
    if (!request_number(body, "ticks", 0, MOST_TICKS, ticks, problem) ||
        (override && !read_input(service, override, &held->override, problem)))
        return false;
    if (*ticks != (int)*ticks)
        return problem_set(problem, "ticks must be a whole number");
    json_object_del(body, "ticks");
    json_object_del(body, "override");
    return is_bare(body) || read_input(service, body, &held->input, problem);
}

bool on_step(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    Tick *tick = service->lockstep;
    Held held = service->held;
    double ticks = 1;
    if (!tick)
        return problem_set(problem, "this daemon runs in real time; start it with --lockstep");
    if (!read_step(service, request->body, &ticks, &held, problem))
        return false;
    if (tick->paused)
        return problem_set(problem, tick->broken ? "a value went non-finite; reset, then resume"
                                                 : "it is paused; resume first");
    service_hold(service, &held);
    tick->standing = false;
    int64_t now = clock_now();
    for (int left = (int)ticks; left > 0 && !tick->broken && !service->links->stopping; left--) {
        bool news = tick_run(tick, now) || ring_used(&service->links->states) > 0;
        if (news && left > 1) // the last state can wait for the reply
            service_publish(service);
    }
    tick->standing = true;
    if (tick->broken)
        return problem_set(problem, "a value went non-finite after tick %lld",
                           (long long)tick->session.truth.tick);
    request_answer_state(service->sockets.control.socket, request,
                         session_published(&tick->session));
    return true;
}

static Spot spot_now(const json_t *request, const Signals *now) {
    Spot spot = TRACK_START;
    if (request_has_any(request, "distance|offset")) {
        spot.distance = clamp(now->lap_distance, -WORLD_REACH, WORLD_REACH);
        return spot;
    }
    spot.x = clamp(now->position[0], -WORLD_REACH, WORLD_REACH);
    spot.y = clamp(now->position[1], -WORLD_REACH, WORLD_REACH);
    spot.z =
        request_has_any(request, "x|y") ? NAN : clamp(now->position[2], -WORLD_REACH, WORLD_REACH);
    spot.yaw = now->yaw;
    return spot;
}

// `teleport` keeps what it is not told; `reset` takes that from the track's start.
bool on_place(Service *service, const Verb *verb, Request *request, Problem *problem) {
    Edit edit = {EDIT_PLACE, .placement = placement_at_start(0)};
    if (strcmp(verb->name, "teleport") == 0) {
        const Signals *now = mailbox_get(&service->links->truth);
        edit.placement = (Placement){spot_now(request->body, now),
                                     clamp(now->ground_speed, -PLACEMENT_SPEED, PLACEMENT_SPEED),
                                     .teleport = true};
    }
    if (!request_placement(request->body, gears(service), &edit.placement, problem))
        return false;
    // In lock-step, a run after a reset must owe nothing to the one before.
    const Controls *first = &edit.placement.controls;
    if (service->lockstep && !edit.placement.teleport)
        service_hold(service, &(Held){.input = {*first, first->given ? clock_now() : 0}});
    if (!edit.placement.teleport && is_bare(request->body))
        return verb_ask_tick(service, request, (Command){.kind = COMMAND_RESET}, NULL, problem);
    return verb_ask_worker(service, request, JOB_EDIT, &edit, problem);
}

bool on_fault(Service *service, const Verb *verb, Request *request, Problem *problem) {
    bool clears = false;
    if (!request_flag(request->body, "clear", &clears, problem))
        return false;
    Edit edit = {.kind = clears ? EDIT_CLEAR_FAULTS : EDIT_FAULT};
    return (clears ? request_has_only(request->body, "clear", problem)
                   : request_injection(request->body, service->setup->rig->rate, &edit.injection,
                                       problem)) &&
           verb_ask_tick(service, request, (Command){.kind = verb->kind}, &edit, problem);
}

// The place that has this name, else the first free one. NULL with a problem if there is neither.
static Snapshot **find_snapshot(Service *service, const Request *request, const char **name,
                                Problem *problem) {
    const json_t *given = json_object_get(request->body, "name");
    *name = given ? json_string_value(given) : "";
    if (!*name || strlen(*name) >= sizeof(*service->snapshot)->name) {
        problem_set(problem, "`name` must be a string of under %zu bytes",
                    sizeof(*service->snapshot)->name);
        return NULL;
    }
    if (service->on_reload.count > 0) { // it may change the car, and take the snapshots with it
        problem_set(problem, "an earlier command is still at work; wait for its reply");
        return NULL;
    }
    for (Snapshot **place = service->snapshot; place < service->snapshot + MOST_SNAPSHOTS; place++)
        if (!*place || strcmp((*place)->name, *name) == 0)
            return place;
    problem_set(problem, "that is none of the %d snapshots that are kept; use one of their names",
                MOST_SNAPSHOTS);
    return NULL;
}

bool on_snapshot(Service *service, const Verb *verb, Request *request, Problem *problem) {
    const char *name = NULL;
    Snapshot **place = find_snapshot(service, request, &name, problem);
    if (!place)
        return false;
    if (!*place) {
        *place = malloc(sizeof **place);
        if (!*place)
            return problem_set(problem, "out of memory");
        explicit_bzero(*place, sizeof **place); // touches the pages, so that the tick need not
        memcpy((*place)->name, name, strlen(name) + 1);
    }
    if (service->lockstep && !service->lockstep->broken) // or the tick will refuse
        (*place)->held = service->held;
    return verb_ask_tick(service, request, (Command){verb->kind, .snapshot = &(*place)->session},
                         NULL, problem);
}

bool on_restore(Service *service, const Verb *verb, Request *request, Problem *problem) {
    const char *name = NULL;
    Snapshot **place = find_snapshot(service, request, &name, problem);
    if (!place)
        return false;
    if (!*place)
        return problem_set(problem,
                           "no snapshot is named '%s'; a change of vehicle or track drops them all",
                           name);
    if (service->lockstep) {
        Held held = (*place)->held;
        held.input.stamp =
            held.input.stamp && !(*place)->session.state.ownership.autopilot ? clock_now() : 0;
        service_hold(service, &held);
    }
    return verb_ask_tick(service, request, (Command){.kind = verb->kind},
                         &(Edit){EDIT_RESTORE, .snapshot = &(*place)->session}, problem);
}

void service_drop_snapshots(Service *service) {
    for (int i = 0; i < MOST_SNAPSHOTS; i++) {
        free(service->snapshot[i]);
        service->snapshot[i] = NULL;
    }
}
