// The tick's side of force feedback: from the car's torque to a demand on the device that steers.
#pragma once

#include "cueing/resample.h"
#include "live/cockpit.h"

typedef struct {
    bool live;
    int port;
    uint32_t attachment;
    Resampler resampler;
    Feedback feedback;
    double rim, rim_rate; // of the real rim, as of the last update
} Haptics;

// Call it once a tick. Whenever it is not `allowed`, the force is cut at once.
void haptics_step(Haptics *haptics, Links *links, const Rig *rig, const Hands *hands, bool allowed,
                  const Signals *signals, int64_t now);

// Ends the force, which then has to fade in again.
void haptics_cut(Haptics *haptics, Links *links);
