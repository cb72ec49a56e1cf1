// The tick's thread.
#pragma once

#include "live/tick.h"

#include <pthread.h>

typedef struct {
    Tick tick;
    int64_t last_tick; // the daemon stops after this one; 0 for never
    pthread_t thread;
} Loop;

// It runs until the links say `stopping`.
void loop_start(Loop *loop);
void loop_join(Loop *loop);
