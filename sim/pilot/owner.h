// Decides whose controls drive the car: a remote driver while its input is fresh, else the
// autopilot while it is engaged, else the wheel.
#pragma once

#include "controls.h"
#include "signals.h"

// All that reaches the simulation from outside in one tick.
typedef struct {
    Controls wheel, remote;
    Controls override; // whatever it gives replaces the owner's, whoever that is
    bool wheel_present, remote_fresh;
    bool hold_speed; // the pedals keep `held_speed`, whoever steers, until a remote brakes
    double held_speed;
} Inputs;

typedef struct {
    int32_t owner;
    bool autopilot;     // engaged; a pedal or a remote input ends that
    double blend;       // what is left of a hand-over, 1 to 0
    double blend_steer; // the rim's angle when it began
} Ownership;

// Returns true if the owner changed. `rim` is the car's steering angle now.
bool owner_choose(const Inputs *inputs, double rim, Ownership *ownership);

// Eases the steering from the last owner's to this one's.
void owner_blend(double dt, Ownership *ownership, Controls *controls);
