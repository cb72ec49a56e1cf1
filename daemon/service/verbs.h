// What the control socket's commands share.
#pragma once

#include "service/service.h"

// A handler answers the request or leaves it waiting; if it returns false, it has done neither.
typedef struct Verb Verb;
typedef bool Handler(Service *service, const Verb *verb, Request *request, Problem *problem);
struct Verb {
    const char *name;
    Handler *handle;
    const char *keys; // that the message may have besides cmd and id; NULL if the handler checks
    CommandKind kind;
};

// Returns true. Takes `details` over.
bool verb_succeed(Service *service, Request *request, json_t *details);

// The request is answered when the tick, or the worker, has done its part. `edit` may be NULL.
bool verb_ask_tick(Service *service, Request *request, Command command, const Edit *edit,
                   Problem *problem);
bool verb_ask_worker(Service *service, Request *request, Job job, const Edit *edit,
                     Problem *problem);

void service_drop_snapshots(Service *service);

Handler on_input, on_override, on_step, on_place, on_fault, on_snapshot, on_restore;
Handler on_scene, on_spawn, on_car, on_arming, on_jog;

// Fills in what depends on the world as it is when the edit's turn comes.
void edit_complete(Service *service, Edit *edit);
