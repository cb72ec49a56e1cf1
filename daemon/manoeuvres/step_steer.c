// ISO 7401's step input. Times count from the moment that the rim is half-way.
#include "manoeuvres/manoeuvre.h"

#include <stdlib.h>

static const double approach = 2, turning = 0.15, holding = 5, steady = 0.5; // s
enum { YAW_RATE, LATERAL, RESPONSES, MOST_TRIES = 12 };

typedef struct {
    int count;
    float (*at)[RESPONSES]; // for each tick, towards the turn
    double settled[RESPONSES], sideslip;
} Response;

static bool perform(Trial *trial, double angle, Response *response) {
    const Signals *now = trial_signals(trial);
    double side = manoeuvre_side(trial), dt = tick_time(trial);
    int last = (int)lround(steady / dt);
    trial_restart(trial, trial->scenario->manoeuvre.speed);
    bool going = trial_wait(trial, approach);
    response->settled[YAW_RATE] = response->settled[LATERAL] = 0;
    for (int i = 0; going && i < response->count; i++) {
        trial_steer(trial, side * angle * ramp((i + 1) * dt, 0, turning));
        going = trial_step(trial);
        response->at[i][YAW_RATE] = (float)side * now->angular_velocity[2];
        response->at[i][LATERAL] = (float)side * now->acceleration[1];
        for (int k = 0; i >= response->count - last && k < RESPONSES; k++)
            response->settled[k] += (double)response->at[i][k] / last;
    }
    response->sideslip = side * sideslip(now);
    return going;
}

static double size_step(const Trial *trial, Response *response) {
    const ManoeuvreParameters *wanted = &trial->scenario->manoeuvre;
    double lock = trial->setup->rig->vehicle.steering.lock;
    double angle = geometric_steer(trial,
                                   wanted->lateral_acceleration / (wanted->speed * wanted->speed)),
           last_angle = 0, last_got = 0;
    Trial *rehearsal = trial_rehearsal(trial);
    for (int i = 0; i < MOST_TRIES && perform(rehearsal, angle, response); i++) {
        double got = response->settled[LATERAL], error = wanted->lateral_acceleration - got;
        if (fabs(error) < 0.002 || got == last_got)
            break;
        double next = angle + error * (angle - last_angle) / (got - last_got); // the secant
        last_angle = angle;
        last_got = got;
        angle = clamp(next, angle / 3, fmin(3 * angle, lock));
    }
    free(rehearsal);
    return angle;
}

typedef struct {
    double rise, peak, overshoot;
} Figures;

static Figures evaluate(Trial *trial, const Response *response, int which, Plot *plot) {
    const double noticeable = 0.5; // %; with less there is no peak to time
    double settled = response->settled[which], highest = 0;
    Figures figures = {NAN, NAN, 0};
    for (int i = 0; i < response->count; i++) {
        double time = (i + 1) * tick_time(trial) - turning / 2, value = response->at[i][which];
        if (isnan(figures.rise) && value >= 0.9 * settled)
            figures.rise = time;
        figures.peak = value > highest ? time : figures.peak;
        highest = fmax(highest, value);
        if (time < 3 && i % (trial->setup->rig->rate / 100) == 0)
            plot_add(plot, "", time, which == YAW_RATE ? value * DEGREES : value);
    }
    figures.overshoot = 100 * (highest / settled - 1);
    figures.peak = figures.overshoot > noticeable ? figures.peak : NAN;
    return figures;
}

static bool drive(Trial *trial) {
    Response response = {.count = (int)lround(holding / tick_time(trial))};
    response.at = calloc((size_t)response.count, sizeof *response.at);
    if (!response.at)
        abort();
    double angle = size_step(trial, &response),
           wanted = trial->scenario->manoeuvre.lateral_acceleration;
    bool done = perform(trial, angle, &response);
    if (done) {
        Figures yaw =
            evaluate(trial, &response, YAW_RATE,
                     plot_new(trial->plots, "Yaw rate", "time from half the step, s", "deg/s"));
        Figures lateral = evaluate(
            trial, &response, LATERAL,
            plot_new(trial->plots, "Lateral acceleration", "time from half the step, s", "m/s²"));
        REPORT(trial, angle * DEGREES, response.settled[YAW_RATE] / angle, yaw.rise, yaw.peak,
               yaw.overshoot, lateral.rise, lateral.peak, lateral.overshoot,
               response.sideslip * DEGREES);
        trial_check(trial, "it settles within 5% of the lateral acceleration wanted",
                    fabs(response.settled[LATERAL] / wanted - 1) < 0.05, "%.2f m/s²",
                    response.settled[LATERAL]);
    }
    free(response.at);
    return done;
}

const Manoeuvre step_steer = {drive,
                              {{"steer_angle", "deg"},
                               {"yaw_rate_gain", "1/s"},
                               {"yaw_response_time", "s"},
                               {"yaw_peak_time", "s"},
                               {"yaw_overshoot", "%"},
                               {"lateral_response_time", "s"},
                               {"lateral_peak_time", "s"},
                               {"lateral_overshoot", "%"},
                               {"steady_sideslip", "deg"}}};
