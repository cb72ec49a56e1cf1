// The simulation: a constant model, a plain state, and a step. The same inputs give the same bits.
#pragma once

#include "pilot/autopilot.h"
#include "pilot/owner.h"
#include "signals.h"
#include "vehicle/car.h"

typedef struct {
    int rate;     // ticks a second
    int substeps; // in each tick
    Car car;
    Ground ground;
    Autopilot autopilot;
} Model;

// Everything that changes. It holds no pointers, so a snapshot is a copy.
typedef struct {
    int64_t tick;
    int32_t epoch;
    Ownership ownership;
    double speed_trim;
    TrackPlace place;
    CarState car;
} State;

// Advances one tick. It fills every signal but those that the daemon owns: the stamp, pause, safety
// and the wheel's.
void sim_step(const Model *model, const Inputs *inputs, State *state, Signals *signals);

// Puts the car on the track's start, settled on its springs and tyres, at a speed and with the
// controls that it will first be given. On a slope this costs thousands of steps.
void sim_start(const Model *model, const Controls *controls, double speed, State *state);

// The signals of a state that has not been stepped.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals);

// Goes back to a state made by sim_start. Time and the autopilot carry on.
void sim_reset(const State *start, State *state);

bool sim_is_finite(const State *state, const Signals *signals);

void outputs_fill(const Model *model, const State *state, const CarWork *work, Signals *signals);
