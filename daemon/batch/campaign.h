// All the runs that one command line asks for.
#pragma once

#include "batch/journal.h"
#include "batch/sweep.h"
#include "batch/trial.h"

typedef struct {
    Options options;
    Document *scenario; // with the options applied
    size_t scenarios;
    Script script;         // of --inputs, which may be a pipe
    const Setup *surveyed; // the last that was checked; the runs share its road
    Trial *only;           // if there is one run, as it was checked; until it is handed out
    Sweep sweep;
    json_t *files; // all that the runs read, as keys
    json_t *units; // of every metric, in the table's order
    json_t *results;
} Campaign;

// Reads and checks everything, so that a typing error costs no run. Free it in any case.
bool campaign_read(Campaign *campaign, Problem *problem);
void campaign_free(Campaign *campaign);

// `job` counts within the shard. It uses the scenario's document up, so a process may call it once.
Trial *campaign_trial(Campaign *campaign, size_t job, Problem *problem);

// The result gains the run's number, scenario and swept values.
void campaign_file_result(Campaign *campaign, size_t job, json_t *result);

// On all cores, with a progress bar on a terminal. The journal may be closed.
bool campaign_run(Campaign *campaign, Journal *journal, Problem *problem);

// What a journal must match: the program, its arguments and its files.
json_t *campaign_identity(const Campaign *campaign);
