// A scenario's lists, checked and ready to run.
#pragma once

#include "batch/condition.h"
#include "setup.h"

// Steps happen in order; each waits for the one before, and then for its own cue.
typedef struct {
    const char *origin;
    double at, after; // s from the start, and from the step before
    Condition *when;  // or NULL
    Controls controls;
    double over;       // s that it takes to reach them
    double hold_speed; // NAN to leave that as it is, INFINITY to end it
    bool releases, ends, injects;
    Injection injection;
} Step;

typedef enum { EXPECT_ALWAYS, EXPECT_NEVER, EXPECT_EVENTUALLY, EXPECT_FINALLY } ExpectationKind;
#define EXPECTATION_WORDS "always|never|eventually|finally"

typedef struct {
    const char *origin, *key, *text;
    ExpectationKind kind;
    Condition condition, when;
    double from, to;

    bool watched, decided; // it had a chance; the moment that settles it has come
    char detail[256];
} Expectation;

typedef enum {
    MEASURE_MIN,
    MEASURE_MAX,
    MEASURE_MEAN,
    MEASURE_RMS,
    MEASURE_FIRST,
    MEASURE_LAST
} MeasureKind;
#define MEASURE_WORDS "min|max|mean|rms|first|last"

typedef struct {
    int metric;
    MeasureKind kind;
    Quantity quantity;
    Condition when;

    double tally;
    int64_t samples;
} Measure;

typedef struct {
    const char *origin;
    Injection injection;
} ScheduledFault;

enum { MOST_EXPECTATIONS = 1000, MOST_PLOTS = 32 };

typedef struct {
    Step *step;
    ScheduledFault *fault;
    Expectation *expectation;
    Measure *measure;
    SignalRef *plot;
    size_t steps, faults, expectations, measures, plots;
} Agenda;

// Adds the scenario's own metrics to those there are. Its texts are the document's. Free it in any
// case.
bool agenda_read(const Setup *setup, Metrics *metrics, Agenda *agenda, Problem *problem);
void agenda_free(Agenda *agenda);

void metrics_declare(Metrics *metrics, const char *name, const char *unit);

// The highest gear that an input may ask for. A car with one gear takes any as that one.
static inline int gears_accepted(const Rig *rig) {
    return rig->vehicle.gearbox.type == GEARBOX_DIRECT ? MOST_GEARS
                                                       : rig->vehicle.gearbox.ratios.count;
}
