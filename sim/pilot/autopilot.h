// Drives along the road, or along a straight line where there is none.
#pragma once

#include "vehicle/chassis.h"

enum { FASTEST_PILOT = 150 }; // m/s

// clang-format off
#define PILOT_PARAMETERS(P, G) \
    P(REAL, pace,         ONE,     "0.7", 0.1, 0.9, "Share of the tyres' grip that the autopilot uses") \
    P(REAL, top_speed,    M_PER_S, "55",  1,   FASTEST_PILOT, "The autopilot's limit on a road") \
    P(REAL, cruise_speed, M_PER_S, "20",  0,   150, "The autopilot's speed where there is no road")
// clang-format on
PARAMETER_STRUCT(PilotParameters, PILOT_PARAMETERS)

typedef struct {
    float speed;
    float grip; // m/s² that it allows itself
} PlanPoint;

typedef struct {
    double cruise_speed, top_speed;
    double grip;           // as a PlanPoint's, where there is no road
    const PlanPoint *plan; // at each station
} Autopilot;

typedef struct {
    double trim;           // speed_hold's
    double top_speed;      // 0 for the usual
    Vec3 origin, way;      // its line, where there is no road
    double lane;           // left of the centre line or that line, where it likes to be
    double target, offset; // where it has decided to be, and where it is aiming on the way there
    double limit;          // the speed that what lies ahead allows
    double stuck;          // s for which it has wanted to move and could not
} PilotState;

// What the wheels find at a station, on the centre line.
typedef struct {
    double height;
    float bank, grip;
} RoadSample;

void autopilot_survey(const Ground *ground, RoadSample *sample);

// `sample` is the survey's. `plan` has room for every station, and becomes part of the autopilot.
void autopilot_build(const PilotParameters *parameters, const Chassis *chassis,
                     const Ground *ground, const RoadSample *sample, PlanPoint *plan,
                     Autopilot *autopilot);

// It makes for the centre line, or the x axis.
void autopilot_start(const Road *road, const RoadPoint *place, PilotState *pilot);

// It keeps its present distance from the centre line, or goes straight on.
void autopilot_keep_line(const Road *road, const RoadPoint *place, const ChassisState *car,
                         PilotState *pilot);

static inline double autopilot_grip(const Autopilot *autopilot, const Road *road,
                                    const RoadPoint *place) {
    return road->stations > 0 ? autopilot->plan[place->station].grip : autopilot->grip;
}

// Sets steer, throttle and brake.
void autopilot_drive(const Autopilot *autopilot, const Chassis *chassis, const Road *road,
                     const ChassisState *car, const RoadPoint *place, double dt, PilotState *pilot,
                     Controls *controls);

// Sets throttle and brake to keep a speed, forward positive, and selects reverse for a negative
// one. `trim` is its memory.
void speed_hold(double wanted, double speed, double dt, double *trim, Controls *controls);

#define SIDESTEP_SPEED 1.5 // m/s, at which it changes lanes
