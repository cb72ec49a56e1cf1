// Whether the wheel may get force.
//
//     waiting --first pedal press--> armed          any --arm--> armed
//     waiting, armed --disarm--> disarmed           any --trip--> fault, with its first cause
#pragma once

#include "signals.h"

typedef struct {
    SafetyState state;
    Fault fault;
} Safety;

void safety_pedal(Safety *safety);
void safety_arm(Safety *safety);
void safety_disarm(Safety *safety);
void safety_trip(Safety *safety, Fault cause);
