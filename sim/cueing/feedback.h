// Turns the car's steering torque into one that a wheel base may be asked for.
#pragma once

#include "parameter.h"
#include "signals.h"

// clang-format off
#define FEEDBACK_PARAMETERS(P, G) \
    P(REAL, gain,            ONE,         "1",    0, 3,    "Scales the car's torque") \
    P(REAL, full_scale,      NM_NAMED,    "5",    1, 50,   "A base or ceiling weaker than this gets everything scaled down to fit") \
    P(REAL, damping,         NMS_PER_RAD, "0.05", 0, 1,    "Added to that of the car's steering column") \
    P(REAL, friction,        NM,          "0",    0, 1,    "Added to that of the car's steering column") \
    P(REAL, minimum_force,   ONE,         "0",    0, 0.2,  "Share of the ceiling added to small torques, to get through a geared wheel's dead band") \
    P(REAL, road,            NM,          "0.05", 0, 2,    "Texture of the road at speed; five times as much off the track") \
    P(REAL, abs,             NM,          "0.3",  0, 2,    "Pulsing while ABS acts") \
    P(REAL, engine,          NM,          "0",    0, 2,    "Vibration at the engine's speed") \
    P(REAL, rumble,          ONE,         "1",    0, 2,    "Scales a gamepad's rumble") \
    P(REAL, slew,            NM_PER_S,    "250",  5, 2000, "Fastest change of torque; a cut is immediate") \
    P(REAL, soft_lock_width, DEG,         "15",   5, 90,   "Rim travel in which the soft lock builds up to the ceiling")
// clang-format on
PARAMETER_STRUCT(FeedbackParameters, FEEDBACK_PARAMETERS)

#define FEEDBACK_FADE_TIME 2.0

typedef struct {
    double road_distance, abs_phase, engine_phase; // the last two in turns
} Vibration;

// All zeros is a cut, from which the force fades in again.
typedef struct {
    double fade, torque;
    double clipping; // share of the last second in which more was wanted than the ceiling
    Vibration vibration;
} Feedback;

typedef struct {
    const Signals *signals;
    double car_torque;    // N·m, left positive; resampled
    double rim, rim_rate; // of the real rim
    double lock;          // where the soft lock begins
    double ceiling;       // N·m
    bool base_damps;      // the base's own damper provides `damping`
} FeedbackInput;

// How much a base with this ceiling scales every torque down.
static inline double feedback_fit(const FeedbackParameters *parameters, double ceiling) {
    return ceiling < parameters->full_scale ? ceiling / parameters->full_scale : 1;
}

// False if the change could make the force jump, so that it must fade in again.
static inline bool feedback_same(const FeedbackParameters *a, const FeedbackParameters *b) {
    return a->gain == b->gain && a->full_scale == b->full_scale;
}

// One step at the device's own rate. Returns the torque, which is never above the ceiling.
double feedback_step(const FeedbackParameters *parameters, const FeedbackInput *input, double dt,
                     Feedback *state);

// Road, ABS and engine together, N·m. Whatever is too fast for a step of `dt` is left out.
double vibration_step(const FeedbackParameters *parameters, const Signals *signals, double dt,
                      Vibration *state);

// For a gamepad's two motors, each 0 to 1.
void rumble_levels(const FeedbackParameters *parameters, const Signals *signals, double *strong,
                   double *weak);
