// Turns the car's steering torque into one that a wheel base may be asked for.
#pragma once

#include "parameter.h"

// clang-format off
#define FEEDBACK_PARAMETERS(P, G) \
    P(REAL, gain,            ONE,      "1",   0, 3,    "Scales the car's torque") \
    P(REAL, full_scale,      NM_NAMED, "5",   1, 50,   "A base or ceiling weaker than this gets the car's torque scaled down to fit") \
    P(REAL, slew,            NM_PER_S, "250", 5, 2000, "Fastest change of torque; a cut is immediate") \
    P(REAL, soft_lock_width, DEG,      "15",  5, 90,   "Rim travel in which the soft lock builds up to the ceiling") \
    P(FLAG, invert,          ONE,      "false", 0, 0,  "For a driver whose force has the opposite sign")
// clang-format on
PARAMETER_STRUCT(FeedbackParameters, FEEDBACK_PARAMETERS)

#define FEEDBACK_FADE_TIME 2.0

typedef struct {
    bool allowed;
    double car_torque;    // N·m, left positive
    double rim, rim_rate; // of the real rim
    double lock;          // where the soft lock begins
    double ceiling;       // N·m
} FeedbackInput;

// All zeros is a cut, from which the force fades in again.
typedef struct {
    double fade, torque;
} Feedback;

// False if the change could make the force jump, so that it must fade in again.
static inline bool feedback_same(const FeedbackParameters *a, const FeedbackParameters *b) {
    return a->gain == b->gain && a->full_scale == b->full_scale && a->invert == b->invert;
}

// Returns the torque, which is never above the ceiling and is zero unless allowed.
double feedback_step(const FeedbackParameters *parameters, const FeedbackInput *input, double dt,
                     Feedback *state);
