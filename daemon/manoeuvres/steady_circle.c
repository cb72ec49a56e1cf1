// ISO 4138, at constant radius: the speed rises slowly until the car cannot keep the circle.
#include "manoeuvres/fit.h"
#include "manoeuvres/manoeuvre.h"

static const double least_acceleration = 0.3,
                    rise = 0.1; // m/s², and each second; the standard allows 0.2
static const double gathering =
    0.2;                          // m/s² forward on a dry road; more would take grip from the turn
static const double settling = 8; // s
static const double widest = 0.5, lost_sideslip = 0.3; // m off the line; rad
static const double path_rate = 1, trim_rate = 3;      // 1/s: how briskly the driver corrects
enum { SAMPLE_RATE = 10, MOST_SAMPLES = 20000 };
enum { UNDERSTEER, BODY_ROLL, SIDESLIP, TORQUE, CURVES };

typedef struct {
    int count;
    struct {
        float lateral, value[CURVES];
    } at[MOST_SAMPLES];
} Samples;

// Returns how far the car is outside the circle.
static double follow(Trial *trial, double *trim) {
    const Signals *now = trial_signals(trial);
    double side = manoeuvre_side(trial), radius = trial->scenario->manoeuvre.radius,
           speed = fmax(now->speed, 1);
    double x = now->position[0], y = now->position[1] - side * radius, distance = hypot(x, y);
    double course = now->yaw + sideslip(now), outside = distance - radius;
    double drift = speed * (x * cos(course) + y * sin(course)) / distance;
    double curvature =
        side * (1 / radius + path_rate * (path_rate * outside + 2 * drift) / (speed * speed + 25));
    double lack = usual_steer(trial, curvature - now->angular_velocity[2] / speed, speed);
    *trim += trim_rate * lack * tick_time(trial);
    trial_steer(trial, geometric_steer(trial, curvature) + *trim + lack / 2);
    return outside;
}

static void sample(const Trial *trial, Samples *samples) {
    const Signals *now = trial_signals(trial);
    double side = manoeuvre_side(trial), turning = now->angular_velocity[2] / cosf(now->roll);
    double excess = (now->steer - geometric_steer(trial, turning / now->speed)) /
                    trial->setup->rig->vehicle.steering.ratio;
    const double value[CURVES] = {excess * DEGREES, now->roll * DEGREES, sideslip(now) * DEGREES,
                                  -now->steer_torque};
    samples->at[samples->count].lateral = (float)(side * turning * now->speed);
    for (int i = 0; i < CURVES; i++)
        samples->at[samples->count].value[i] = (float)(side * value[i]);
    samples->count++;
}

// The highest mean over a second, so that the start of a spin does not count.
static double limit_of(const Samples *samples) {
    double limit = NAN;
    for (int i = SAMPLE_RATE; i <= samples->count; i++) {
        double sum = 0;
        for (int k = i - SAMPLE_RATE; k < i; k++)
            sum += samples->at[k].lateral;
        limit = fmax(limit, sum / SAMPLE_RATE);
    }
    return limit;
}

static void evaluate(Trial *trial, const Samples *samples) {
    static const char *const title[CURVES] = {"Road-wheel angle beyond the geometric", "Roll",
                                              "Sideslip", "Steering torque"};
    double limit = limit_of(samples), linear = fmin(4, (least_acceleration + limit) / 2),
           gradient[CURVES];
    for (int curve = 0; curve < CURVES; curve++) {
        Plot *plot = plot_new(trial->plots, title[curve], "lateral acceleration, m/s²",
                              curve == TORQUE ? "N·m" : "deg");
        Fit fit = {0};
        for (int i = 0; i < samples->count; i++) {
            double lateral = samples->at[i].lateral;
            plot_add(plot, "", lateral, samples->at[i].value[curve]);
            if (lateral > linear / 4 && lateral < linear && i < samples->count - 2 * SAMPLE_RATE)
                fit_add(&fit, lateral, samples->at[i].value[curve]);
        }
        gradient[curve] = GRAVITY * fit_slope(&fit);
    }
    REPORT(trial, gradient[UNDERSTEER], gradient[BODY_ROLL], gradient[SIDESLIP], gradient[TORQUE],
           limit);
}

static bool drive(Trial *trial) {
    const Signals *now = trial_signals(trial);
    double radius = trial->scenario->manoeuvre.radius, trim = 0;
    double grip = fmin(trial->setup->rig->track.grip, 1);
    Samples samples = {0};
    trial_restart(trial, sqrt(least_acceleration * radius));
    for (bool keeps = true; keeps && samples.count < MOST_SAMPLES;) {
        double *held = &trial->inputs.held_speed;
        if (now->time > settling)
            *held += fmin(rise * radius / (2 * *held), gathering * grip) * tick_time(trial);
        double outside = follow(trial, &trim);
        if (!trial_step(trial))
            return false;
        if (now->time < settling)
            continue;
        keeps = fabs(outside) < widest && fabs(sideslip(now)) < lost_sideslip &&
                now->speed > trial->inputs.held_speed - 2;
        if (keeps && trial_every(trial, SAMPLE_RATE))
            sample(trial, &samples);
    }
    evaluate(trial, &samples);
    trial_check(trial, "the car holds the circle at low speed",
                !isnan(trial->metrics.at[UNDERSTEER].value), "until %.1f m/s", (double)now->speed);
    return true;
}

const Manoeuvre steady_circle = {drive,
                                 {{"understeer_gradient", "deg/g"},
                                  {"roll_gradient", "deg/g"},
                                  {"sideslip_gradient", "deg/g"},
                                  {"torque_gradient", "N·m/g"},
                                  {"max_lateral_acceleration", "m/s²"}}};
