// The tick's thread.
#pragma once

#include "live/tick.h"

#include <pthread.h>

typedef struct {
    Tick tick;
    pthread_t thread;
} Loop;

// It runs until the links say `stopping`.
void loop_start(Loop *loop);
void loop_join(Loop *loop);
