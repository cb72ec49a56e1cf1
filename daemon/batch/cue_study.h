// A simulated platform beside a batch run: how well it conveys the car.
#pragma once

#include "batch/condition.h"
#include "batch/trace.h"
#include "motion/ride.h"

typedef struct {
    double samples, squared_error, wrong;
} CueScore;

void cue_score_add(CueScore *score, const Ride *ride);

// Root mean square of the specific force that is missing or false at the head, in m/s².
static inline double cue_error(const CueScore *score) {
    return sqrt(score->squared_error / score->samples);
}

// The share of time and axes in which a force that can be felt points the wrong way.
static inline double cue_wrong_share(const CueScore *score) {
    return score->wrong / (3 * score->samples);
}

typedef struct {
    const Model *model; // NULL without a platform
    Ride ride;
    int first_metric;
    CueScore score;
    double limited, most_use;
    Trace *trace; // NULL unless plots are wanted
    size_t traces;
} CueStudy;

// Declares its metrics. Each of these does nothing for a model without a platform.
void study_open(CueStudy *study, const Model *model, Metrics *metrics);
void study_want_plots(CueStudy *study);

// Puts the platform's signals into the session; with `steps`, after a tick of it.
void study_watch(CueStudy *study, bool steps, Session *session);
void study_conclude(const CueStudy *study, Metrics *metrics, Plots *plots);
