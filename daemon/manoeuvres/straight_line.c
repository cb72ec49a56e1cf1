// Acceleration, braking and coast-down.
#include "manoeuvres/fit.h"
#include "manoeuvres/manoeuvre.h"

static const double km_h = 1 / 3.6, mph = 0.44704, quarter_mile = 402.336;
static const double approach = 1; // s

static void keep_straight(Trial *trial) {
    const Signals *now = trial_signals(trial);
    double ahead = 10 + now->speed;
    trial_steer(trial,
                usual_steer(trial, -2 * (now->position[1] / ahead + now->yaw) / ahead, now->speed));
}

static void note_first(double *noted, bool reached, double value) {
    if (reached && isnan(*noted))
        *noted = value;
}

// From idle, with the brake let go as the throttle opens, and no roll-out.
static bool accelerate(Trial *trial) {
    const double longest = 60; // s
    const Signals *now = trial_signals(trial);
    Plot *plot = plot_new(trial->plots, "Speed", "time, s", "km/h");
    double sixty = NAN, eighty = NAN, hundred = NAN, overtaken = NAN, quarter = NAN, trap = NAN;
    trial_restart(trial, 0);
    controls_give(&trial->inputs.remote, CONTROL_SELECTOR, SELECTOR_DRIVE);
    if (!trial_wait(trial, approach))
        return false;
    trial->inputs.hold_speed = false;
    controls_force(&trial->inputs.remote, CONTROL_THROTTLE, trial->scenario->manoeuvre.pedal);
    double began = now->time, start = now->position[0];
    while (isnan(quarter + overtaken) && now->time - began < longest) {
        keep_straight(trial);
        if (!trial_step(trial))
            return false;
        double time = now->time - began, speed = now->velocity[0];
        note_first(&sixty, speed >= 60 * mph, time);
        note_first(&eighty, speed >= 80 * km_h, time);
        note_first(&hundred, speed >= 100 * km_h, time);
        note_first(&overtaken, speed >= 120 * km_h, time);
        note_first(&quarter, now->position[0] - start >= quarter_mile, time);
        note_first(&trap, !isnan(quarter), speed);
        if (trial_every(trial, 20))
            plot_add(plot, "", time, speed / km_h);
    }
    REPORT(trial, hundred, sixty, overtaken - eighty, quarter, trap);
    return true;
}

// The rim is held still. The mean fully developed deceleration is that of UN Regulation 13-H,
// annex 3.
static bool brake(Trial *trial) {
    const double pressing = 0.15, longest = 300, stopped = 0.01; // s, s, m/s
    const Signals *now = trial_signals(trial);
    Plot *plot = plot_new(trial->plots, "Speed", "distance, m", "km/h");
    trial_restart(trial, trial->scenario->manoeuvre.speed);
    if (!trial_wait(trial, approach))
        return false;
    trial->inputs.hold_speed = false;
    double wanted = trial->scenario->manoeuvre.speed, heading = now->yaw;
    if (fabs(now->speed - wanted) > 0.02 * wanted + 0.1)
        trial_check(trial, "the stop begins at the given speed", false, "%.1f m/s, not %.1f",
                    (double)now->speed, wanted);
    double began = now->time, first = now->speed, distance = 0, upper = NAN, lower = NAN, aside = 0,
           turned = 0, dt = tick_time(trial);
    while (now->speed > stopped && now->velocity[0] > -stopped && now->time - began < longest) {
        double before = now->speed;
        controls_force(&trial->inputs.remote, CONTROL_BRAKE,
                       trial->scenario->manoeuvre.pedal *
                           ramp(now->time + dt - began, 0, pressing));
        if (!trial_step(trial))
            return false;
        distance += (before + now->speed) / 2 * dt;
        note_first(&upper, now->speed <= 0.8 * first, distance);
        note_first(&lower, now->speed <= 0.1 * first, distance);
        aside = fmax(aside, fabs(now->position[1]));
        turned = fmax(turned, fabs(remainder(now->yaw - heading, 2 * PI)));
        if (trial_every(trial, 50))
            plot_add(plot, "", distance, now->speed / km_h);
    }
    bool rests = now->speed < 0.5;
    REPORT(trial, rests ? distance : NAN, rests ? now->time - began : NAN,
           (0.64 - 0.01) * first * first / (2 * (lower - upper)), aside, turned * DEGREES);
    trial_check(trial, "the car stops without spinning", rests && turned < PI / 2,
                "%.1f m/s after %.1f m, turned by %.0f°", (double)now->speed, distance,
                turned * DEGREES);
    return true;
}

// Road load as f0 + f1 v + f2 v² (SAE J2263), in neutral, with the wheels' inertia in the mass.
static bool coast(Trial *trial) {
    const double slowest = 15 * km_h, settling = 2, longest = 1800; // m/s, s, s
    const Signals *now = trial_signals(trial);
    const Chassis *chassis = &trial->setup->model->car.chassis;
    Plot *plot = plot_new(trial->plots, "Road load", "speed, km/h", "N");
    trial_restart(trial, trial->scenario->manoeuvre.speed);
    trial->inputs.hold_speed = false;
    controls_give(&trial->inputs.remote, CONTROL_GEAR, 0);
    double mass = chassis->body.mass, load[3];
    for (int i = 0; i < WHEELS; i++)
        mass += chassis->wheel_inertia[i] /
                pow(trial->session.state.actor[0].car.chassis.sensors.radius[i], 2);
    double climbing = chassis->body.mass * GRAVITY * sin(atan(trial->setup->model->ground.grade));
    Fit fit = {0};
    while (now->speed > slowest && now->time < longest) {
        keep_straight(trial);
        if (!trial_step(trial))
            return false;
        if (now->time < settling || !trial_every(trial, 2))
            continue;
        double force = -mass * now->acceleration[0] - climbing;
        fit_add(&fit, now->speed, force);
        plot_add(plot, "", now->speed / km_h, force);
    }
    fit_solve(&fit, 2, load);
    REPORT(trial, load[0], load[1], load[2], now->time, now->position[0]);
    trial_check(trial, "it coasts long enough for a fit", !isnan(load[0]), "%.1f s", now->time);
    return now->speed <= slowest;
}

const Manoeuvre acceleration = {accelerate,
                                {{"time_to_100_kmh", "s"},
                                 {"time_to_60_mph", "s"},
                                 {"time_80_to_120_kmh", "s"},
                                 {"quarter_mile_time", "s"},
                                 {"quarter_mile_speed", "m/s"}}};
const Manoeuvre braking = {brake,
                           {{"stopping_distance", "m"},
                            {"stopping_time", "s"},
                            {"mean_deceleration", "m/s²"},
                            {"lateral_deviation", "m"},
                            {"heading_change", "deg"}}};
const Manoeuvre coast_down = {coast,
                              {{"f0", "N"},
                               {"f1", "N/(m/s)"},
                               {"f2", "N/(m/s)²"},
                               {"coast_time", "s"},
                               {"coast_distance", "m"}}};
