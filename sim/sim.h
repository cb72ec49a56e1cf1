// The simulation: a constant model, a plain state, and a step. The same inputs give the same bits.
#pragma once

#include "pilot/autopilot.h"
#include "pilot/owner.h"
#include "signals.h"
#include "vehicle/car.h"

#include <math.h>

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

typedef struct {
    double x, y, yaw; // each NAN for that of the track's start
    double speed;
    Controls controls; // that the car will first be given
    bool teleport;     // it keeps its laps and supplies
} Placement;

static inline Placement placement_at_start(double speed) {
    return (Placement){NAN, NAN, NAN, speed, .teleport = false};
}

// Puts the car down, settled on its springs and tyres. On a slope this costs thousands of steps.
void sim_place(const Model *model, const Placement *placement, State *state);

static inline void sim_start(const Model *model, const Controls *controls, double speed,
                             State *state) {
    sim_place(model, &(Placement){NAN, NAN, NAN, speed, *controls, false}, state);
}

// The signals of a state that has not been stepped.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals);

bool sim_is_finite(const State *state, const Signals *signals);

void outputs_fill(const Model *model, const State *state, const CarWork *work, Signals *signals);
