// One cycle of the daemon: take commands and inputs, step, hand over the outputs. It never
// allocates, locks, logs or blocks, and is given the time, so tests can run it on any clock.
#pragma once

#include "live/links.h"
#include "live/safety.h"

typedef struct {
    Links *links;
    const Setup *setup;
    State state;
    Signals signals;
    Safety safety;
    Feedback feedback;
    bool paused;
    bool broken; // a value went non-finite, and only a reset helps
    int64_t last_now;
    int64_t remote_since; // an earlier remote input no longer counts
    double rim, rim_rate; // of the real wheel, while `rim_tracked`
    bool rim_tracked;
    uint32_t presses[BUTTON_HANDBRAKE];
    int publish_credit;
    int64_t lost_changes;
} Tick;

void tick_init(Tick *tick, Links *links, const Setup *setup);

// Returns true if it left something for the service thread.
bool tick_run(Tick *tick, int64_t now);
