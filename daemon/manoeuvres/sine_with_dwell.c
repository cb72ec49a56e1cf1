// FMVSS 126 (49 CFR 571.126, S5.2 and S7): both series of runs, each to its largest amplitude.
#include "manoeuvres/fit.h"
#include "manoeuvres/manoeuvre.h"

#include <stdlib.h>

static const double frequency = 0.7, dwell = 0.5, approach = 1; // Hz, s, s
static const double ramp_rate = 13.5, begun_at = 5;             // deg/s, deg

// S7.6: the rim angle for 0.3 g, from a line through a slowly increasing steer. In degrees.
static double reference_angle(const Trial *trial) {
    Trial *rehearsal = trial_rehearsal(trial);
    const Signals *now = trial_signals(rehearsal);
    double sum = 0, lock = trial->setup->rig->vehicle.steering.lock * DEGREES;
    for (int side = -1; side <= 1; side += 2) {
        Fit fit = {0};
        double angle = 0, g = 0, line[3];
        trial_restart(rehearsal, trial->scenario->manoeuvre.speed);
        for (trial_wait(rehearsal, approach); g < 0.375 && angle < lock && trial_step(rehearsal);) {
            g = (double)side * now->acceleration[1] / GRAVITY;
            if (g > 0.1)
                fit_add(&fit, angle, g);
            angle += ramp_rate * tick_time(trial);
            trial_steer(rehearsal, side * angle / DEGREES);
        }
        fit_solve(&fit, 1, line);
        sum += g < 0.3 ? NAN : (0.3 - line[0]) / line[1];
    }
    free(rehearsal);
    return round(10 * sum / 2) / 10;
}

static double steer_share(double time) {
    double second_peak = 0.75 / frequency;
    double phase = time < second_peak ? time : fmax(time - dwell, second_peak);
    return phase < 1 / frequency ? sin(2 * PI * frequency * phase) : 0;
}

typedef struct {
    double early, late; // yaw rate 1 s and 1.75 s after the steering, % of the peak
    double displacement;
} Outcome;

typedef struct {
    double peak, largest; // against the first steer
    double velocity, displacement;
} Watch;

// The first local peak that the reversal of the rim causes. A car that spins has none, and takes
// the largest.
static void watch_peak(Watch *watch, double against) {
    if (watch->peak == 0 && watch->largest > 0.02 && against < 0.99 * watch->largest)
        watch->peak = watch->largest;
    watch->largest = fmax(watch->largest, against);
}

static bool perform(Trial *trial, int side, double amplitude, Plot *plot, Outcome *outcome) {
    const Signals *now = trial_signals(trial);
    const char *series = side > 0 ? "left first" : "right first";
    double dt = tick_time(trial), complete = 1 / frequency + dwell;
    double begun = asin(fmin(begun_at / amplitude, 1)) / (2 * PI * frequency), early = 0;
    Watch watch = {0};
    trial_restart(trial, trial->scenario->manoeuvre.speed);
    if (!trial_wait(trial, approach))
        return false;
    trial->inputs.hold_speed = false;
    for (int64_t tick = 1; (double)tick * dt < complete + 1.75 + dt / 2; tick++) {
        double time = (double)tick * dt;
        trial_steer(trial, side * amplitude / DEGREES * steer_share(time));
        if (!trial_step(trial))
            return false;
        if (time > 0.5 / frequency)
            watch_peak(&watch, -(double)side * now->angular_velocity[2]);
        if (time > begun && time <= begun + 1.07) { // S7.11.9: the accelerometer, integrated twice
            double gain = (double)side * now->acceleration[1] * dt;
            watch.displacement += (watch.velocity + gain / 2) * dt;
            watch.velocity += gain;
        }
        early = time < complete + 1 + dt / 2 ? now->angular_velocity[2] : early;
        if (trial_every(trial, 25))
            plot_add(plot, series, time, now->angular_velocity[2] * DEGREES);
    }
    plot_break(plot, series);
    double peak = fmax(watch.peak > 0 ? watch.peak : watch.largest, 0.02);
    *outcome = (Outcome){100 * fabs(early) / peak, 100 * fabsf(now->angular_velocity[2]) / peak,
                         watch.displacement};
    return true;
}

static bool drive(Trial *trial) {
    double unit = reference_angle(trial), largest = fmin(fmax(6.5 * unit, 270), 300);
    if (!(unit >= 1)) {
        trial_check(trial, "a slowly increasing steer reaches 0.3 g", false,
                    "it does not, or needs under 1 degree");
        return true;
    }
    Plot *yaw = plot_new(trial->plots, "Yaw rate of every run",
                         "time from the start of steering, s", "deg/s");
    Plot *ratio = plot_new(trial->plots, "Yaw rate 1 s after the steering", "amplitude, deg",
                           "% of the peak");
    Plot *moved = plot_new(trial->plots, "Lateral displacement at 1.07 s", "amplitude, deg", "m");
    Outcome worst = {0, 0, NAN}, at = {0}, run;
    int runs = 0;
    for (int side = 1; side >= -1; side -= 2) {
        double amplitude = 0;
        for (int halves = 3; amplitude < largest; halves++, runs++) {
            amplitude = fmin(halves * unit / 2, largest);
            if (!perform(trial, side, amplitude, yaw, &run))
                return false;
            plot_add(ratio, side > 0 ? "left first" : "right first", amplitude, run.early);
            plot_add(moved, side > 0 ? "left first" : "right first", amplitude, run.displacement);
            if (run.early > worst.early)
                worst.early = run.early, at.early = amplitude;
            if (run.late > worst.late)
                worst.late = run.late, at.late = amplitude;
            if ((halves >= 10 || amplitude == largest) && !(run.displacement >= worst.displacement))
                worst.displacement = run.displacement, at.displacement = amplitude;
        }
    }
    bool heavy = trial->setup->rig->vehicle.body.mass > 3500;
    plot_add(ratio, "limit", 1.5 * unit, 35), plot_add(ratio, "limit", largest, 35);
    plot_add(moved, "limit", fmin(5 * unit, largest), heavy ? 1.52 : 1.83),
        plot_add(moved, "limit", largest, heavy ? 1.52 : 1.83);
    REPORT(trial, unit, runs, worst.early, worst.late, worst.displacement);
    trial_check(trial, "yaw rate after 1 s is at most 35% of its peak", worst.early <= 35,
                "%.1f%% at %.0f deg", worst.early, at.early);
    trial_check(trial, "yaw rate after 1.75 s is at most 20% of its peak", worst.late <= 20,
                "%.1f%% at %.0f deg", worst.late, at.late);
    trial_check(trial,
                heavy ? "from 5 A, it moves at least 1.52 m aside"
                      : "from 5 A, it moves at least 1.83 m aside",
                worst.displacement >= (heavy ? 1.52 : 1.83), "%.2f m at %.0f deg",
                worst.displacement, at.displacement);
    return true;
}

const Manoeuvre sine_with_dwell = {drive,
                                   {{"angle_a", "deg"},
                                    {"runs", ""},
                                    {"yaw_ratio_1s", "%"},
                                    {"yaw_ratio_1_75s", "%"},
                                    {"lateral_displacement", "m"}}};
