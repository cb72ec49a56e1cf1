// One run of a scenario. Its result is JSON, which is what crosses processes and makes every
// report.
#pragma once

#include "batch/agenda.h"
#include "batch/cue_study.h"
#include "batch/scenario.h"
#include "batch/trace.h"
#include "load/script.h"
#include "record/recorder.h"
#include "report/csv_log.h"

// Where the steps have got to.
typedef struct {
    size_t next;
    double last_time; // of the step before
    Controls given, from, to;
    double began[CONTROL_COUNT], over[CONTROL_COUNT];
    uint32_t moving;
} Sequence;

typedef struct {
    Setup *setup;
    const Scenario *scenario;
    Plugin plugin;
    Agenda agenda;
    Script script;
    bool owns_script;

    CueStudy study;
    CsvLog log;
    Recorder *recorder;
    Trace *trace; // for each number that is plotted
    size_t traces;
    Plots plotted;
    Plots *plots; // those, or NULL unless they are wanted

    Inputs inputs;
    Sequence sequence;
    int64_t last_tick;
    bool ended, failed;
    Problem problem; // if it failed
    Metrics metrics;
    json_t *checks;
    Session session;
} Trial;

// Takes the document over. `script` stands in for the scenario's `inputs`, and may be NULL.
Trial *trial_open(Document *document, const Script *script, const Setup *earlier, Problem *problem);
void trial_close(Trial *trial);

typedef struct {
    const char *csv, *record;
    bool plots;
} TrialOutputs;

// Loads the plug-in and opens the files.
bool trial_prepare(Trial *trial, const TrialOutputs *outputs, Problem *problem);
json_t *trial_run(Trial *trial);

// For manoeuvres. Each drives by setting `inputs` between steps.

static inline const Signals *trial_signals(const Trial *trial) {
    return &trial->session.truth;
}

// Puts the car on the start with fresh inputs, and holds that speed. Time runs on.
void trial_restart(Trial *trial, double speed);

// Each returns false once the run is over.
bool trial_step(Trial *trial);
bool trial_wait(Trial *trial, double seconds);

// The same car with no faults, steps or outputs, for runs that do not count. The caller frees it.
Trial *trial_rehearsal(const Trial *trial);

__attribute__((format(printf, 4, 5))) void trial_check(Trial *trial, const char *what, bool passed,
                                                       const char *format, ...);

// The parts of a step: the next inputs, and the look at their outcome.
void sequence_advance(Trial *trial, double time);
void judge_watch(Trial *trial);
void judge_conclude(Trial *trial);

// Returns false, and fails the trial, if the edit is refused.
bool trial_edit(Trial *trial, const Edit *edit, const char *origin);
