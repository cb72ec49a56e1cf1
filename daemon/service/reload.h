// The worker thread, for commands that take long: `set` builds a changed setup, `save` writes
// one, and `reset` and `teleport` settle the car in its new place.
#pragma once

#include "live/links.h"

#include <limits.h>
#include <pthread.h>

typedef struct {
    Links *links;
    const Setup *from;
    json_t *request; // the worker's own copy
    pthread_t thread;
    atomic_bool finished;

    bool ok;
    char saved[PATH_MAX];
    Setup *result; // of a `set`
    bool restart;  // the car cannot carry on where it is
    bool places;
    Edit edit; // if it places
    Problem problem;
} Reload;

// Wakes the service thread when `finished`. `from` must outlive the work.
// `place` is an edit that lacks only its settled state, or NULL.
void reload_start(Reload *reload, Links *links, const Setup *from, const json_t *request,
                  const Edit *place);

// Returns false if the worker is stuck on a file.
bool reload_join(Reload *reload);
