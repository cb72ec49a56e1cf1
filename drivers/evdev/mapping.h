// From a wheel's evdev events to a driver's controls. It makes no system call.
#pragma once

#include "evdev/profile.h"

#include <linux/input.h>

typedef struct {
    const Profile *profile; // NULL while no wheel is attached
    Controls controls;
    bool rim_known;
    double reach; // rim angle at either end of the axis
    // Counts, so that a reader who sees only the newest sample still sees every press.
    uint32_t presses[BUTTON_HANDBRAKE];
} WheelSample;

typedef struct {
    WheelSample sample;
    struct input_absinfo range[AXES];
    bool held[BUTTONS];
} Mapping;

// Starts over for a newly attached wheel, or for none. The press counts carry on.
void mapping_attach(Mapping *mapping, const Profile *profile, double rotation);

// Takes an axis's range, and its value if that can be believed before the device has reported.
void mapping_prime(Mapping *mapping, AxisRole role, const struct input_absinfo *range);

void mapping_event(Mapping *mapping, const struct input_event *event);
