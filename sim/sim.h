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

// Where faults and the user's own code enter the list of stages.
typedef struct {
    void *context;
    void (*controls)(void *context,
                     Controls *controls);             // once a tick, when the owner has been heard
    void (*wheels)(void *context, ChassisWork *work); // each substep, after the assists
} Hooks;

// Advances one tick, and fills the simulation's signals.
void sim_step_hooked(const Model *model, const Inputs *inputs, const Hooks *hooks, State *state,
                     Signals *signals);

static inline void sim_step(const Model *model, const Inputs *inputs, State *state,
                            Signals *signals) {
    sim_step_hooked(model, inputs, NULL, state, signals);
}

// Puts the car on the track's start, settled on its springs and tyres, at a speed and with the
// controls that it will first be given. On a slope this costs thousands of steps.
void sim_start(const Model *model, const Controls *controls, double speed, State *state);

// The signals of a state that has not been stepped.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals);

// Goes back to a state made by sim_start. Time and the autopilot carry on.
void sim_reset(const State *start, State *state);

bool sim_is_finite(const State *state, const Signals *signals);

void outputs_fill(const Model *model, const State *state, const CarWork *work, Signals *signals);
