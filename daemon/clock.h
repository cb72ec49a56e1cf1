#pragma once

#include <stdint.h>
#include <time.h>

#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)

static inline int64_t clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

// In nanoseconds. Whole seconds come first, so that a long run does not overflow.
static inline int64_t ticks_time(int64_t ticks, int64_t rate) {
    return ticks / rate * SECOND + ticks % rate * SECOND / rate;
}

static inline void clock_sleep_until(int64_t deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}
