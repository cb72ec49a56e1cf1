// Drives along the centre line, or along the x axis where there is no circuit.
#pragma once

#include "vehicle/chassis.h"

// clang-format off
#define PILOT_PARAMETERS(P, G) \
    P(REAL, pace,         ONE,     "0.7", 0.1, 0.9, "Share of the tyres' grip that the autopilot uses") \
    P(REAL, top_speed,    M_PER_S, "55",  1,   150, "The autopilot's limit on a circuit") \
    P(REAL, cruise_speed, M_PER_S, "20",  0,   150, "The autopilot's speed where there is no circuit")
// clang-format on
PARAMETER_STRUCT(PilotParameters, PILOT_PARAMETERS)

typedef struct {
    double cruise_speed;
    double grip;        // m/s² that it allows itself
    const float *speed; // planned, at each station
} Autopilot;

// `speed` has room for every station, and becomes part of the autopilot.
void autopilot_build(const PilotParameters *parameters, const Chassis *chassis,
                     const Ground *ground, float *speed, Autopilot *autopilot);

// Sets steer, throttle and brake. `trim` is speed_hold's.
void autopilot_drive(const Autopilot *autopilot, const Chassis *chassis, const Ground *ground,
                     const ChassisState *car, const TrackPlace *place, double dt, double *trim,
                     Controls *controls);

// Sets throttle and brake to keep a speed, forward positive, and selects reverse for a negative
// one. `trim` is its memory.
void speed_hold(double wanted, double speed, double dt, double *trim, Controls *controls);
