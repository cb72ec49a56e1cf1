// A device's effects as a dead man's switch: each ends by itself unless a fresh tick renews it.
// It is given the time, in nanoseconds, so that tests can run it on any clock. Every call can
// block.
#pragma once

#include "input/backend.h"
#include "input/parameters.h"

#include <stdint.h>

enum { EFFECT_LENGTH_MS = 100, FORCE_STOP_MS = 20 };

// Shares of the device's full scale.
typedef struct {
    bool live;    // false is a cut, which does not wait for the device's pace
    double level; // left positive
    double damper, damper_limit;
    double strong, weak; // rumble
    int64_t stamp;
} ForceDemand;

typedef enum { LANE_CONSTANT, LANE_DAMPER, LANE_RUMBLE, LANES } LaneId;

typedef struct {
    struct ff_effect effect; // its id is -1 if the device lacks it
    int64_t played;
} Lane;

typedef struct {
    Device device;
    const DeviceParameters *habits;
    Lane lane[LANES];
    bool live;
    int64_t stamp, allowed; // of the last demand written, and when the next may be
} Force;

// Takes the device's centring spring off and plays zero, which also ends a force that an earlier
// program left stranded. Some drivers add force feedback a moment after the node appears, so a
// failure is worth another try.
bool force_start(Force *force, Device device, const DeviceParameters *habits);

// Call it with each new demand, and again by the time that it returns.
int64_t force_serve(Force *force, const ForceDemand *demand, int64_t now);

// Stopping takes both, FORCE_STOP_MS apart: the zero must reach the motor before a stop cancels it.
void force_cut(Force *force);
void force_end(Force *force);

static inline bool force_has(const Force *force, LaneId lane) {
    return force->lane[lane].effect.id >= 0;
}
