// Ground that moves: a rigid plate, whose top may run as a belt or stand on four posts.
#pragma once

#include "math/vector.h"
#include "scene.h"
#include "world/material.h"
#include "world/motion.h"

#define FASTEST_DECK 150.0 // m/s, of any point or of the belt

enum { DECK_X, DECK_Y, DECK_Z, DECK_ROLL, DECK_PITCH, DECK_YAW, DECK_AXES };

typedef struct {
    char name[LABEL_SIZE];
    double rest[DECK_AXES];
    Motion move[DECK_AXES];
    double half_length, half_width; // a disc has its radius in both
    bool round;
    Covering covering;

    Motion belt;         // speed of the top, backwards
    double belt_mass;    // unless 0, the tyres drive the belt instead
    double road_load[3]; // on such a belt: A + B v + C v²
    bool tethers;        // a car that is put down here is strapped to the spot
    bool has_posts;
    Motion post[4]; // height of each quarter, in the order of the wheels
} Deck;

typedef struct {
    Vec3 position;
    Quaternion orientation;
    Axes axes;
} Pose;

static inline bool deck_is_ground(const Pose *pose) {
    return pose->axes.up.z > 0.1;
}

typedef struct {
    Pose now, before; // a substep apart
    Vec3 spin;        // world
    double per_dt;
    double belt, belt_force;
    Quad post, post_rate;
} DeckState;

// How far outside its outline points lie, given in its own axes.
static inline Quad deck_overhang(const Deck *deck, Quad x, Quad y) {
    if (deck->round)
        return quad_sqrt(x * x + y * y) - (float)deck->half_length;
    return quad_max(quad_abs(x) - (float)deck->half_length, quad_abs(y) - (float)deck->half_width);
}

Pose deck_pose(const Deck *deck, double time);

// Puts the deck where it is at `time`, with no history.
void deck_start(const Deck *deck, double time, double dt, DeckState *state);
void deck_move(const Deck *deck, double time, double dt, DeckState *state);

// Of the plate at a point. It is the step of the last substep, not the tangent, as a car's own
// velocity is; otherwise a parked car would creep outwards on a turntable.
static inline Vec3 deck_velocity(const DeckState *state, Vec3 point) {
    Vec3 local = to_body(&state->now.axes, vec_sub(point, state->now.position));
    Vec3 moved =
        vec_sub(vec_sub(point, state->before.position), to_world(&state->before.axes, local));
    return vec_scale(moved, state->per_dt);
}

static inline Vec3 deck_belt_velocity(const DeckState *state) {
    return vec_scale(state->now.axes.forward, -state->belt);
}
