// Whether the wheel may get force.
//
//     waiting --first pedal press--> armed          any --arm--> armed
//     waiting, armed --disarm--> disarmed           any --trip--> fault, with its first cause
#pragma once

#include "signals.h"

typedef struct {
    SafetyState state;
    Fault fault;
    double racing; // how long the rim has been too fast, s
} Safety;

void safety_pedal(Safety *safety);
void safety_arm(Safety *safety);
void safety_disarm(Safety *safety);
void safety_trip(Safety *safety, Fault cause);

// Trips if a rim under torque spins faster than hands turn it.
void safety_watch_rim(Safety *safety, double rim_rate, double torque, double dt);
