#include "batch/cue_study.h"

#include "batch/agenda.h"
#include "motion/feed.h"

#include <complex.h>
#include <stdio.h>

static const double felt = 0.1; // m/s²: about the least that a person notices
static const char *const axis_name[] = {"Surge", "Sway", "Heave", "Roll", "Pitch", "Yaw"};
enum { AXES = YAW + 1, WANTED = 0, DELIVERED = AXES, USE = 2 * AXES, ACTUATOR };

void study_open(CueStudy *study, const Model *model, Metrics *metrics) {
    if (model->platform.limits.count == 0)
        return;
    *study = (CueStudy){model, .first_metric = metrics->count};
    ride_start(&model->platform, true, &study->ride);
    metrics_declare(metrics, "cue_error", "m/s²");
    metrics_declare(metrics, "wrong_cues", "");
    metrics_declare(metrics, "peak_workspace_use", "");
    metrics_declare(metrics, "limited_share", "");
}

void study_want_plots(CueStudy *study) {
    static const SignalRef plotted[] = {{SIGNAL_cue_wanted, -1},
                                        {SIGNAL_cue_delivered, -1},
                                        {SIGNAL_workspace_use, 0},
                                        {SIGNAL_actuator, -1}};
    if (study->model)
        study->trace = traces_open(plotted, sizeof plotted / sizeof *plotted, &study->traces);
}

void cue_score_add(CueScore *score, const Ride *ride) {
    for (int axis = SURGE; axis <= HEAVE; axis++) {
        double wanted = ride->wanted.felt.axis[axis],
               delivered = ride->delivered[axis] - (axis == HEAVE ? GRAVITY : 0);
        score->squared_error += (wanted - delivered) * (wanted - delivered);
        score->wrong += wanted * delivered < 0 && lesser(fabs(wanted), fabs(delivered)) > felt;
    }
    score->samples++;
}

static void tally(CueStudy *study, const Signals *signals) {
    cue_score_add(&study->score, &study->ride);
    study->limited += signals->platform_limited;
    study->most_use = greater(study->most_use, signals->workspace_use);
}

void study_watch(CueStudy *study, bool steps, Session *session) {
    const Model *model = study->model;
    if (!model)
        return;
    if (steps) {
        HeadFeed feed = feed_from(model, &session->state, &session->truth);
        ride_step(&model->platform, &feed, 1.0 / model->rate, &study->ride);
    }
    ride_show(&model->platform, &study->ride, &session->truth);
    if (session->truth.faults_active)
        ride_show(&model->platform, &study->ride, &session->faulted);
    if (steps)
        tally(study, &session->truth);
    for (size_t i = 0; i < study->traces; i++)
        trace_add(&study->trace[i], &session->truth, &session->truth);
}

// Delivered over the car's, for a small sine on one axis, once its start has died away.
static double complex response(const Platform *platform, int axis, double frequency) {
    const double size = axis <= HEAVE ? 0.5 : 0.03, period = 2 * PI / frequency;
    int each = (int)greater(period / 0.02, 400), settling = (int)ceil(10 / period), counted = 2;
    double complex sum = 0;
    Ride ride;
    ride_start(platform, true, &ride);
    for (int i = 1; i <= (settling + counted) * each; i++) {
        HeadFeed feed = {.foreseen = 0};
        feed.felt.axis[axis] = size * sin(2 * PI * i / each);
        ride_step(platform, &feed, period / each, &ride);
        sum += i > settling * each ? ride.delivered[axis] * I * cexp(-2 * PI * I * i / each) : 0;
    }
    return 2 * sum / (size * counted * each);
}

// At the frequencies of ICAO 9625's objective motion cueing test.
static void plot_responses(const Platform *platform, Plots *plots) {
    Plot *gain = plot_new(plots, "Gain, platform over car", "frequency, rad/s", "gain");
    Plot *phase = plot_new(plots, "Phase, platform ahead of car", "frequency, rad/s", "degrees");
    gain->logarithmic = phase->logarithmic = true;
    for (int axis = SURGE; axis <= YAW; axis++) {
        for (int i = 0; i < 12 && (platform->moves[axis] || axis <= SWAY); i++) {
            double frequency = pow(10, i / 5.0 - 1);
            double complex ratio = response(platform, axis, frequency);
            // A high-pass of the third order leads by up to 270°.
            bool wraps = axis == HEAVE && frequency < 2 && carg(ratio) < -PI / 4;
            plot_add(gain, axis_name[axis], frequency, cabs(ratio));
            plot_add(phase, axis_name[axis], frequency, carg(ratio) / DEGREE + (wraps ? 360 : 0));
        }
    }
}

static void plot_cues(const CueStudy *study, Plots *plots) {
    const Platform *platform = &study->model->platform;
    char name[32];
    for (int axis = SURGE; axis <= YAW; axis++) {
        snprintf(name, sizeof name, "%s cue", axis_name[axis]);
        Plot *plot = plot_new(plots, name, "time, s", axis <= HEAVE ? "m/s²" : "rad/s");
        trace_draw(&study->trace[WANTED + axis], "wanted", plot);
        trace_draw(&study->trace[DELIVERED + axis], "delivered", plot);
    }
    trace_draw(&study->trace[USE], "", plot_new(plots, "Workspace use", "time, s", "share"));
    Plot *plot = plot_new(plots, "Actuators", "time, s", "share of the stroke");
    for (int i = 0; i < platform->limits.count; i++)
        trace_draw(&study->trace[ACTUATOR + i], signal_table[SIGNAL_actuator].shape.part[i], plot);
    plot_responses(platform, plots);
}

void study_conclude(const CueStudy *study, Metrics *metrics, Plots *plots) {
    if (!study->model)
        return;
    const double figure[] = {cue_error(&study->score), cue_wrong_share(&study->score),
                             study->most_use, study->limited / study->score.samples};
    for (int i = 0; i < 4; i++)
        metrics->at[study->first_metric + i].value = figure[i];
    if (study->trace)
        plot_cues(study, plots);
}
