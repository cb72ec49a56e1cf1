// The worker thread, for commands that touch files: `set` builds a changed setup, `save` writes
// one.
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
    Problem problem;
} Reload;

// Wakes the service thread when `finished`. `from` must outlive the work.
void reload_start(Reload *reload, Links *links, const Setup *from, const json_t *request);

// Returns false if the worker is stuck on a file.
bool reload_join(Reload *reload);
