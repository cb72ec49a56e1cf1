// The standard tests. Each is a driver who fills in the metrics that it lists, in that order.
#pragma once

#include "batch/trial.h"

typedef struct {
    const char *name, *unit;
} MetricInfo;

typedef struct {
    bool (*drive)(Trial *trial); // false if the run ended first
    MetricInfo metric[12];
} Manoeuvre;

extern const Manoeuvre free_driving, steady_circle, step_steer, lane_change, sine_with_dwell,
    acceleration, braking, coast_down;

static inline const Manoeuvre *manoeuvre_of(const Scenario *scenario) {
    static const Manoeuvre *const all[MANOEUVRES] = {&free_driving, &steady_circle,   &step_steer,
                                                     &lane_change,  &sine_with_dwell, &acceleration,
                                                     &braking,      &coast_down};
    return all[scenario->manoeuvre.kind];
}

#define DEGREES (180 / PI)

static inline void manoeuvre_report(Trial *trial, const double *value, size_t count) {
    for (size_t i = 0; i < count; i++)
        trial->metrics.at[i].value = value[i];
}
#define REPORT(trial, ...) \
    manoeuvre_report(trial, (double[]){__VA_ARGS__}, sizeof(double[]){__VA_ARGS__} / sizeof(double))

// 1 for left, -1 for right.
static inline double manoeuvre_side(const Trial *trial) {
    return trial->scenario->manoeuvre.direction == 0 ? 1 : -1;
}

static inline double tick_time(const Trial *trial) {
    return 1.0 / trial->setup->rig->rate;
}

// True about so many times a second.
static inline bool trial_every(const Trial *trial, int times) {
    return trial_signals(trial)->tick % (trial->setup->rig->rate / times) == 0;
}

static inline double sideslip(const Signals *now) {
    return atan2f(now->velocity[1], now->velocity[0]);
}

// The rim angle that would give this curvature if the tyres did not slip.
static inline double geometric_steer(const Trial *trial, double curvature) {
    const Chassis *chassis = &trial->setup->model->car.chassis;
    double share = chassis->steer_share[FL] - chassis->steer_share[RL];
    return curvature * chassis->body.wheelbase * chassis->steering.ratio / (share != 0 ? share : 1);
}

// The same for a car of usual understeer: 0.002 rad for each m/s².
static inline double usual_steer(const Trial *trial, double curvature, double speed) {
    return geometric_steer(trial, curvature) *
           (1 + 0.002 * speed * speed / trial->setup->rig->vehicle.body.wheelbase);
}

static inline void trial_steer(Trial *trial, double angle) {
    controls_force(&trial->inputs.remote, CONTROL_STEER, angle);
}
