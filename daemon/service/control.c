// The commands of the control socket. A reply means that the command is in effect.
#include "clock.h"
#include "nearest.h"
#include "service/service.h"
#include "zmq/codec.h"

#include <stdio.h>

enum { REQUESTS_AT_A_TIME = 16 }; // then the state goes out again

// A handler answers the request or leaves it waiting; if it returns false, it has done neither.
typedef struct Verb Verb;
struct Verb {
    const char *name;
    bool (*handle)(Service *service, const Verb *verb, Request *request, Problem *problem);
    const char *keys; // that the message may have besides cmd and id; NULL if the handler checks
    CommandKind kind;
};

static bool succeed(Service *service, Request *request, json_t *details) {
    json_t *reply = json_pack("{sb}", "ok", true);
    json_object_update_new(reply, details);
    request_answer(service->control.socket, request, reply);
    return true;
}

static void refuse(Service *service, Request *request, const char *cause) {
    request_answer(service->control.socket, request,
                   json_pack("{sbso}", "ok", false, "error", codec_text(cause)));
}

// One place in the command ring is kept free for the swap of a `set`.
static bool wait_in(Waiting *waiting, const Request *request, Problem *problem) {
    if (waiting->count == MOST_COMMANDS - 1)
        return problem_set(problem, "too many commands are waiting; try again");
    waiting->request[(waiting->first + waiting->count++) % MOST_COMMANDS] = *request;
    return true;
}

static Request *take_first(Waiting *waiting) {
    Request *request = &waiting->request[waiting->first];
    waiting->first = (waiting->first + 1) % MOST_COMMANDS;
    waiting->count--;
    return request;
}

static bool on_tick(Service *service, const Verb *verb, Request *request, Problem *problem) {
    json_t *on = json_object_get(request->body, "on");
    if (on && !json_is_boolean(on))
        return problem_set(problem, "`on` must be true or false");
    Command command = {.kind = verb->kind, .flag = !json_is_false(on)};
    return wait_in(&service->on_tick, request, problem) &&
           ring_push(&service->links->commands, &command);
}

// The flag acts at once, however full the ring is.
static bool on_estop(Service *service, const Verb *verb, Request *request, Problem *problem) {
    service->links->estop = true;
    return on_tick(service, verb, request, problem) || succeed(service, request, NULL);
}

static bool on_status(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    return succeed(service, request, report_status(service));
}

static bool on_schema(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb, (void)problem;
    return succeed(service, request, report_schema());
}

static bool is_envelope(const char *key) {
    return strcmp(key, "cmd") == 0 || strcmp(key, "id") == 0;
}

static bool read_controls(json_t *map, int gears, bool nested, Controls *controls,
                          Problem *problem) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (map, key, value) {
        if (!nested && is_envelope(key))
            continue;
        if (!nested && strcmp(key, "input") == 0 && json_is_object(value)) {
            if (!read_controls(value, gears, true, controls, problem))
                return false;
            continue;
        }
        ControlId id = control_find(key);
        if (id == CONTROL_COUNT) {
            Nearest nearest = nearest_to(key);
            for (id = 0; id < CONTROL_COUNT; id++)
                nearest_offer(&nearest, control_table[id].name);
            return problem_set(problem, "unknown control '%.80s'; did you mean '%s'?", key,
                               nearest.best);
        }
        const char *words = control_words(id);
        int word = words ? word_index(words, json_string_value(value)) : -1;
        if (word < 0 && !json_is_number(value) &&
            !(json_is_boolean(value) && control_table[id].most == 1))
            return problem_set(problem, "%s must be a number%s%s", key, words ? ", or one of " : "",
                               words ? words : "");
        double number = word >= 0 ? word : json_is_true(value) ? 1 : json_number_value(value);
        if (!controls_accept(controls, id, number, gears, problem))
            return false;
    }
    return true;
}

static bool on_input(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    RemoteInput input = {.stamp = clock_now()};
    int gears = service->setup->rig->vehicle.gearbox.ratios.count;
    if (!read_controls(request->body, gears, false, &input.controls, problem))
        return false;
    mailbox_put(&service->links->remote, input);
    return succeed(service, request, NULL);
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
    return succeed(service, request,
                   json_pack("{sssoss*}", "key", slot.key, "value", document_get(document, &slot),
                             "unit", slot.row && !slot.table ? units[slot.row->unit].label : NULL));
}

static bool on_set(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    json_t *body = request->body, *key = json_object_get(body, "key");
    json_t *value = json_object_get(body, "value"), *values = json_object_get(body, "values");
    if (json_is_string(key) && value && !values)
        json_object_set_new(body, "values", json_pack("{sO}", json_string_value(key), value));
    else if (key || value || json_object_size(values) == 0)
        return problem_set(problem, "give `key` and `value`, or `values`: a map of several");
    return wait_in(&service->on_reload, request, problem);
}

static bool on_save(Service *service, const Verb *verb, Request *request, Problem *problem) {
    (void)verb;
    json_t *overwrite = json_object_get(request->body, "overwrite");
    if (!json_is_string(json_object_get(request->body, "file")) ||
        (overwrite && !json_is_boolean(overwrite)))
        return problem_set(problem, "give `file`, a name or a path; `overwrite` is true or false");
    return wait_in(&service->on_reload, request, problem);
}

// clang-format off
static const Verb verbs[] = {
    {"status",    on_status, "",                 0},
    {"schema",    on_schema, "",                 0},
    {"input",     on_input,  NULL,               0},
    {"get",       on_get,    "key",              0},
    {"set",       on_set,    "key|value|values", 0},
    {"save",      on_save,   "file|overwrite",   0},
    {"reset",     on_tick,   "",                 COMMAND_RESET},
    {"pause",     on_tick,   "",                 COMMAND_PAUSE},
    {"resume",    on_tick,   "",                 COMMAND_RESUME},
    {"autopilot", on_tick,   "on",               COMMAND_AUTOPILOT},
    {"arm",       on_tick,   "",                 COMMAND_ARM},
    {"disarm",    on_tick,   "",                 COMMAND_DISARM},
    {"estop",     on_estop,  NULL,               COMMAND_ESTOP}, // no stray key may hold it up
};
// clang-format on

static bool has_only_known_keys(const Verb *verb, json_t *body, Problem *problem) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (body, key, value) {
        if (verb->keys && !is_envelope(key) && (!*key || word_index(verb->keys, key) < 0))
            return problem_set(problem, "%s takes no key '%.80s'%s%s", verb->name, key,
                               *verb->keys ? "; it takes " : "", verb->keys);
    }
    return true;
}

static bool dispatch(Service *service, Request *request, Problem *problem) {
    const char *name = json_string_value(json_object_get(request->body, "cmd"));
    if (!name)
        return problem_set(problem, "a message needs `cmd`, a string such as \"status\"");
    Nearest nearest = nearest_to(name);
    for (const Verb *verb = verbs; verb < verbs + sizeof verbs / sizeof *verbs; verb++)
        if (strcasecmp(name, verb->name) == 0)
            return has_only_known_keys(verb, request->body, problem) &&
                   verb->handle(service, verb, request, problem);
    for (size_t i = 0; i < sizeof verbs / sizeof *verbs; i++)
        nearest_offer(&nearest, verbs[i].name);
    return problem_set(problem, "unknown command '%.80s'; did you mean '%s'?", name, nearest.best);
}

void control_receive(Service *service) {
    Request request;
    Problem problem;
    for (int i = 0;
         i < REQUESTS_AT_A_TIME && request_receive(service->control.socket, &request, &problem);
         i++)
        if (!request.body || !dispatch(service, &request, &problem))
            refuse(service, &request, problem.text);
}

static void finish_swap(Service *service) {
    setup_free(service->setup);
    service->setup = service->reload.result;
    service->reload_phase = RELOAD_IDLE;
    Request *request = take_first(&service->on_reload);
    service_publish_event(service, "set", mailbox_get(&service->links->newest),
                          json_pack("{sO}", "values", json_object_get(request->body, "values")));
    succeed(service, request, NULL);
}

// One `set` at a time: build, hand to the tick, and free the old setup once the tick has let go.
static void advance_reload(Service *service) {
    Reload *reload = &service->reload;
    Waiting *waiting = &service->on_reload;
    if (service->reload_phase == RELOAD_BUILDING && reload->finished && reload_join(reload)) {
        Command swap = {COMMAND_SWAP, reload->restart, reload->result, NULL};
        service->reload_phase = reload->result ? RELOAD_SWAPPING : RELOAD_IDLE;
        if (reload->result)
            ring_push(&service->links->commands, &swap);
        else if (reload->ok)
            succeed(service, take_first(waiting),
                    json_pack("{so}", "path", codec_text(reload->saved)));
        else
            refuse(service, take_first(waiting), reload->problem.text);
    }
    if (service->reload_phase == RELOAD_IDLE && waiting->count > 0) {
        reload_start(reload, service->links, service->setup, waiting->request[waiting->first].body);
        service->reload_phase = RELOAD_BUILDING;
    }
}

void control_complete(Service *service) {
    Command command;
    while (ring_pop(&service->links->done, &command)) {
        if (command.kind == COMMAND_SWAP)
            finish_swap(service);
        else if (command.refusal)
            refuse(service, take_first(&service->on_tick), command.refusal);
        else
            succeed(service, take_first(&service->on_tick), NULL);
    }
    advance_reload(service);
}

void control_abandon(Service *service) {
    while (service->on_tick.count + service->on_reload.count > 0)
        refuse(service,
               take_first(service->on_tick.count ? &service->on_tick : &service->on_reload),
               "the daemon is stopping");
}
