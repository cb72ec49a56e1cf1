// From one device's events to what its profile says they mean. It makes no system call.
#pragma once

#include "input/profile.h"

typedef struct {
    const Profile *profile; // NULL while no device is attached
    uint64_t bound;         // actions whose input the device really has
    double reach;           // of a rim, to either end
    bool rim_known;
    bool lifted;                   // the device has reported its throttle released
    float axis[AXIS_ACTION_COUNT]; // steer from -1 (right) to 1, the others from 0 to 1
    uint64_t held;
    // Counts, so that a reader who sees only the newest sample still sees every press.
    uint8_t presses[ACTIONS];
} Sample;

#define PEDAL_RELEASED 0.02F

enum { MOUSE_TRAVEL = 2000 }; // counts from one end of a mouse's axis to the other

typedef struct {
    Sample sample;
    struct {
        int minimum, maximum, value;
    } input[ACTIONS];
} Mapping;

void mapping_start(Mapping *mapping, const Profile *profile, double rotation);

// Says that the device has this axis or button, and how it stands. A button's range is 0 to 1.
void mapping_declare(Mapping *mapping, int type, int code, const struct input_absinfo *state);

void mapping_event(Mapping *mapping, const struct input_event *event);

// Actions that the profile binds to something which the device lacks.
uint64_t mapping_missing(const Mapping *mapping);
