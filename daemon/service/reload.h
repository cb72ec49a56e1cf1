// Builds a changed setup on a worker thread, as that reads files and can take a while.
#pragma once

#include "live/links.h"

#include <pthread.h>

typedef struct {
    Links *links;
    const Setup *from;
    json_t *values; // key -> value; the worker's own copy
    pthread_t thread;
    atomic_bool finished;

    Setup *result; // NULL if refused
    bool restart;  // the car cannot carry on where it is
    Problem problem;
} Reload;

// Wakes the service thread when `finished`. `from` must outlive the work.
void reload_start(Reload *reload, Links *links, const Setup *from, const json_t *values);

// Returns false if the worker is stuck on a file.
bool reload_join(Reload *reload);
