// The simulation: a constant model, a plain state, and a step. The same inputs give the same bits.
#pragma once

#include "actor.h"
#include "motion/platform.h"
#include "pilot/owner.h"
#include "scene.h"

#include <math.h>

typedef struct {
    int rate;     // ticks a second
    int substeps; // in each tick
    Car car;      // the rig's, which is kind 0
    int kinds;
    const Car *garage; // the other kinds
    Autopilot autopilot[MOST_KINDS];
    Ground ground;
    CollisionParameters collisions;
    Layers layers; // of the rig's car
    int entries;
    const Entry *entry; // the cars that are there from the start
    Platform platform;  // the step never reads it
} Model;

static inline const Car *model_car(const Model *model, int kind) {
    return kind == 0 ? &model->car : &model->garage[kind - 1];
}

static inline double model_substep(const Model *model) {
    return 1.0 / model->rate / model->substeps;
}

enum { MOST_INCIDENTS = 64 };

// Everything that changes. It holds no pointers, so a snapshot is a copy.
typedef struct {
    int64_t tick;
    int32_t epoch;
    double time; // since the last reset; the decks move by it
    Ownership ownership;
    int32_t actors, last_id;
    int32_t incidents;      // of the last tick or edit; only so many are kept
    Actor actor[MOST_CARS]; // the first is the rig's
    DeckState deck[MOST_DECKS];
    ConeState cone[MOST_CONES];
    Incident incident[MOST_INCIDENTS];
} State;

// Where faults and the user's own code enter the list of stages.
typedef struct {
    void *context;
    void (*controls)(void *context, Controls *controls); // each tick, after the owner
    void (*wheels)(void *context, ChassisWork *work);    // each substep, after the assists
} Hooks;

// Advances one tick, and fills the simulation's signals.
void sim_step_hooked(const Model *model, const Inputs *inputs, const Hooks *hooks, State *state,
                     Signals *signals);

static inline void sim_step(const Model *model, const Inputs *inputs, State *state,
                            Signals *signals) {
    sim_step_hooked(model, inputs, NULL, state, signals);
}

// Puts a car of this kind down, settled on its springs and tyres. Unless the ground is level, this
// costs a thousand steps.
void sim_place(const Model *model, int kind, const Placement *placement, Actor *actor);

// A new world around the rig's car, which sim_place has put down at time 0.
void sim_begin(const Model *model, const Actor *placed, State *state);

// The signals of a state that has not been stepped.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals);
void sim_scene(const Model *model, const State *state, Scene *scene);

bool sim_is_finite(const State *state, const Signals *signals);

// The stages of the world, in the order of the step.
void actor_push(const Model *model, const Hooks *hooks, double rim, DeckState *decks, Actor *actor,
                CarWork *work);
void collisions_solve(const Model *model, double dt, State *state);
void touches_fade(double dt, State *state, Actor *actor);
void zones_cross(const Model *model, State *state, Actor *actor);
void cones_move(const Model *model, double dt, State *state);
void outputs_fill(const Model *model, const State *state, const Actor *own, const CarWork *work,
                  Signals *signals);

// Sets what the zones do to a car, and returns those that it is in.
ZoneSet zones_sense(const Ground *ground, Actor *actor);
void zones_leave(const Ground *ground, State *state, Actor *actor);
void tether_pull(const Chassis *chassis, const DeckState *decks, const Actor *actor,
                 ChassisWork *work);
void cones_stand(const Model *model, State *state);

// Sets the controls of a car that the autopilot drives. `pilot` is its own, or a copy.
void traffic_steer(const Model *model, const State *state, const Actor *self, PilotState *pilot,
                   Controls *controls);
// The same for any car but the rig's.
void traffic_drive(const Model *model, const State *state, Actor *actor);

// As sim_place, but at once, as the springs stand on the level.
void actor_put_down(const Model *model, int kind, const Placement *placement, Actor *actor);

// Takes a car that was put down at `time` along with its deck, to where and how fast that is now.
void actor_board(const Model *model, double time, State *state, Actor *actor);

// Moves a car to a spot as it is: its speed, springs and lean carry on.
void actor_carry(const Model *model, const State *state, const Spot *spot, Actor *actor);

void actor_repair(Actor *actor);
bool actors_overlap(const Model *model, const Actor *a, const Actor *b);

static inline Layers actor_layers(const Model *model, const State *state, const Actor *actor) {
    return actor == state->actor ? model->layers : actor->layers;
}

static inline int incidents_kept(const State *state) {
    return state->incidents < MOST_INCIDENTS ? state->incidents : MOST_INCIDENTS;
}

// False if the scene is sure to be empty.
static inline bool sim_has_scene(const Model *model, const State *state) {
    return state->actors > 1 || model->ground.decks + model->ground.obstacles.cones > 0;
}

static inline void incident_add(State *state, const Actor *actor, Incident incident) {
    incident.car = actor->id;
    if (state->incidents < MOST_INCIDENTS)
        state->incident[state->incidents] = incident;
    state->incidents++;
}
