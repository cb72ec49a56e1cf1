// The commands of the control socket. A reply means that the command is in effect.
#include "clock.h"
#include "load/entries.h"
#include "nearest.h"
#include "service/geometry.h"
#include "service/verbs.h"
#include "zmq/codec.h"

#include <stdio.h>

bool verb_succeed(Service *service, Request *request, json_t *details) {
    request_succeed(service->sockets.control.socket, request, details);
    return true;
}

static void refuse(Service *service, Request *request, const char *cause) {
    request_refuse(service->sockets.control.socket, request, cause);
}

// Returns the edit's lasting copy, or NULL if there is no room. One place in the command ring is
// kept free for the worker's result.
static const Edit *wait_in(Waiting *waiting, const Request *request, const Edit *edit,
                           Problem *problem) {
    if (waiting->count == MOST_COMMANDS - 1) {
        problem_set(problem, "too many commands are waiting; try again");
        return NULL;
    }
    int place = (waiting->first + waiting->count++) % MOST_COMMANDS;
    waiting->request[place] = *request;
    waiting->edit[place] = edit ? *edit : (Edit){.kind = EDIT_ADOPT};
    return &waiting->edit[place];
}

static void send_to_tick(Service *service, const Command *command) {
    ring_push(&service->links->commands, command);
    if (service->lockstep)
        tick_run(service->lockstep, clock_now());
}

bool verb_ask_tick(Service *service, Request *request, Command command, const Edit *edit,
                   Problem *problem) {
    command.edit = wait_in(&service->on_tick, request, edit, problem);
    if (command.edit)
        send_to_tick(service, &command);
    return command.edit != NULL;
}

bool verb_ask_worker(Service *service, Request *request, Job job, const Edit *edit,
                     Problem *problem) {
    Waiting *waiting = &service->on_reload;
    const Edit *kept = wait_in(waiting, request, edit, problem);
    if (kept)
        waiting->job[kept - waiting->edit] = job;
    return kept != NULL;
}

static Request *take_first(Waiting *waiting) {
    Request *request = &waiting->request[waiting->first];
    waiting->first = (waiting->first + 1) % MOST_COMMANDS;
    waiting->count--;
    return request;
}

static bool on_tick(Service *service, const Verb *verb, Request *request, Problem *problem) {
    Command command = {.kind = verb->kind, .flag = true};
    return request_flag(request->body, "on", &command.flag, problem) &&
           verb_ask_tick(service, request, command, NULL, problem);
}

// The flag acts at once, however full the ring is.
static bool on_estop(Service *service, const Verb *verb, Request *request, Problem *problem) {
    service->links->estop = true;
    return on_tick(service, verb, request, problem) || verb_succeed(service, request, NULL);
}

static bool on_status(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    return verb_succeed(service, request, report_status(service));
}

static bool on_schema(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    return verb_succeed(service, request,
                        report_schema(service->setup->model->platform.limits.count));
}

static bool on_state(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    request_answer_state(service->sockets.control.socket, request,
                         mailbox_get(&service->links->newest));
    return true;
}

static bool on_get(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    const Document *document = &service->setup->document;
    json_t *key = json_object_get(request->body, "key");
    Slot root = slot_root(document->table), slot = root;
    if (key && !json_is_string(key))
        return problem_set(problem, "`key` must be a string, such as \"vehicle.body.mass\"");
    if (key && !slot_find(&root, json_string_value(key), &slot, problem))
        return false;
    return verb_succeed(service, request,
                        json_pack("{sssoss*}", "key", slot.key, "value",
                                  document_get(document, &slot), "unit",
                                  slot.row && !slot.table ? units[slot.row->unit].label : NULL));
}

static bool on_set(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    json_t *body = request->body, *key = json_object_get(body, "key");
    json_t *value = json_object_get(body, "value"), *values = json_object_get(body, "values");
    if (json_is_string(key) && value && !values)
        json_object_set_new(body, "values", json_pack("{sO}", json_string_value(key), value));
    else if (key || value || json_object_size(values) == 0)
        return problem_set(problem, "give `key` and `value`, or `values`: a map of several");
    return verb_ask_worker(service, request, JOB_SET, NULL, problem);
}

static bool on_save(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    if (!request_text(request->body, "file"))
        return problem_set(problem, "give `file`, a name or a path");
    return verb_ask_worker(service, request, JOB_SAVE, NULL, problem);
}

static bool on_geometry(Service *service, const Verb *verb, Request *request, Problem *problem) {
    return verb_ask_worker(service, request, *verb->keys ? JOB_PROBE : JOB_TRACK, NULL, problem);
}

// clang-format off
static const Verb verbs[] = {
    {"step",      on_step,     NULL,               0},
    {"input",     on_input,    NULL,               0},
    {"override",  on_override, NULL,               0},
    {"state",     on_state,    "",                 0},
    {"status",    on_status,   "",                 0},
    {"schema",    on_schema,   "",                 0},
    {"get",       on_get,      "key",              0},
    {"set",       on_set,      "key|value|values", 0},
    {"save",      on_save,     "file|overwrite",   0},
    {"reset",     on_place,    PLACEMENT_KEYS,     0},
    {"teleport",  on_place,    PLACEMENT_KEYS,     0},
    {"track",     on_geometry, "",                 0},
    {"probe",     on_geometry, PROBE_KEYS,         0},
    {"scene",     on_scene,    "",                 0},
    {"spawn",     on_spawn,    ENTRY_KEYS,         0},
    {"remove",    on_car,      "car|all",          0},
    {"repair",    on_car,      "car|all",          0},
    {"drive",     on_car,      "car",              0},
    {"snapshot",  on_snapshot, "name",             COMMAND_SNAPSHOT},
    {"restore",   on_restore,  "name",             COMMAND_EDIT},
    {"fault",     on_fault,    NULL,               COMMAND_EDIT},
    {"pause",     on_tick,     "",                 COMMAND_PAUSE},
    {"resume",    on_tick,     "",                 COMMAND_RESUME},
    {"autopilot", on_tick,     "on",               COMMAND_AUTOPILOT},
    {"arm",       on_arming,   "target|parked",    COMMAND_ARM},
    {"disarm",    on_arming,   "target",           COMMAND_DISARM},
    {"park",      on_arming,   "parked",           COMMAND_PARK},
    {"jog",       on_jog,      "axis|position|amplitude|frequency", COMMAND_JOG},
    {"estop",     on_estop,    NULL,               COMMAND_ESTOP}, // no stray key may hold it up
};
// clang-format on

static bool dispatch(Service *service, Request *request, Problem *problem) {
    const char *name = json_string_value(json_object_get(request->body, "cmd"));
    if (!name)
        return problem_set(problem, "a message needs `cmd`, a string such as \"status\"");
    Nearest nearest = nearest_to(name);
    for (const Verb *verb = verbs; verb < verbs + sizeof verbs / sizeof *verbs; verb++)
        if (strcasecmp(name, verb->name) == 0)
            return (!verb->keys || request_has_only(request->body, verb->keys, problem)) &&
                   verb->handle(service, verb, request, problem);
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
        nearest_offer(&nearest, verbs[i].name);
    return problem_set(problem, "unknown command '%.80s'; did you mean '%s'?", name, nearest.best);
}

void control_receive(Service *service) {
    Request request;
    Problem problem;
    if (request_receive(service->sockets.control.socket, &request, &problem) &&
        (!request.body || !dispatch(service, &request, &problem)))
        refuse(service, &request, problem.text);
}

static void adopt_setup(Service *service) {
    const Reload *reload = &service->reload;
    const Signals *now = mailbox_get(&service->links->newest);
    bool reshaped = reload->restart || geometry_settings_differ(service->setup, reload->result);
    setup_free(service->setup);
    service->setup = reload->result;
    feeds_adopt(&service->sender.feeds, service->setup);
    if (reload->restart || reload->edit.kind == EDIT_DRIVE)
        service_drop_snapshots(service);
    json_t *body = service->on_reload.request[service->on_reload.first].body;
    if (reload->job == JOB_SET)
        service_publish_event(service, "set", now,
                              json_pack("{sO}", "values", json_object_get(body, "values")));
    if (reshaped || reload->job == JOB_EDIT)
        service_publish_event(service, "geometry", now, json_object());
}

static void finish_work(Service *service, const Command *command) {
    service->reload_phase = RELOAD_IDLE;
    if (command->refusal) {
        setup_free(service->reload.result);
        refuse(service, take_first(&service->on_reload), command->refusal);
        return;
    }
    if (command->kind == COMMAND_SWAP)
        adopt_setup(service);
    verb_succeed(service, take_first(&service->on_reload),
                 service->reload.edit.kind == EDIT_SPAWN
                     ? json_pack("{si}", "car", command->last_id)
                     : NULL);
}

static void take_result(Service *service) {
    Reload *reload = &service->reload;
    Waiting *waiting = &service->on_reload;
    bool for_tick = reload->ok && (reload->job == JOB_SET || reload->job == JOB_EDIT);
    service->reload_phase = for_tick ? RELOAD_SWAPPING : RELOAD_IDLE;
    if (for_tick)
        send_to_tick(service, &(Command){reload->result ? COMMAND_SWAP : COMMAND_EDIT,
                                         reload->restart, reload->result,
                                         .edit = reload->job == JOB_EDIT ? &reload->edit : NULL});
    else if (!reload->ok)
        refuse(service, take_first(waiting), reload->problem.text);
    else if (reload->job == JOB_SAVE)
        verb_succeed(service, take_first(waiting),
                     json_pack("{so}", "path", codec_text(reload->saved)));
    else
        request_answer_with(service->sockets.control.socket, take_first(waiting),
                            reload->job == JOB_TRACK ? "track" : "points", packed_message_append,
                            &reload->reply);
    msgpack_sbuffer_destroy(&reload->reply);
    msgpack_sbuffer_init(&reload->reply);
}

// One job at a time: build, hand to the tick, and free the old setup once the tick has let go.
static void advance_reload(Service *service) {
    Reload *reload = &service->reload;
    Waiting *waiting = &service->on_reload;
    if (service->reload_phase == RELOAD_BUILDING && reload->finished && reload_join(reload))
        take_result(service);
    if (service->reload_phase == RELOAD_IDLE && waiting->count > 0) {
        Edit *edit = &waiting->edit[waiting->first];
        edit_complete(service, edit);
        reload_start(reload, service->links, service->setup, waiting->job[waiting->first],
                     waiting->request[waiting->first].body, edit);
        service->reload_phase = RELOAD_BUILDING;
    }
}

static void answer_done(Service *service) {
    Command command;
    while (ring_pop(&service->links->done, &command)) {
        if (command.kind == COMMAND_SWAP || command.edit == &service->reload.edit)
            finish_work(service, &command);
        else if (command.refusal)
            refuse(service, take_first(&service->on_tick), command.refusal);
        else
            verb_succeed(service, take_first(&service->on_tick), NULL);
    }
}

void control_complete(Service *service) {
    answer_done(service);
    advance_reload(service);
    answer_done(service); // in lock-step, the tick has already taken the worker's result
}

void control_abandon(Service *service) {
    answer_done(service); // a refusal would say that nothing has changed
    service_drop_snapshots(service);
    while (control_owes_replies(service))
        refuse(service,
               take_first(service->on_tick.count ? &service->on_tick : &service->on_reload),
               "the daemon is stopping");
}
