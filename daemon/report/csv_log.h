// The signals as CSV, a row for each tick.
#pragma once

#include "problem.h"
#include "signals.h"

#include <stdio.h>

typedef struct {
    FILE *file;
    const char *path;
    int actuators;
    const SignalRef *twin; // signals whose true value has a column too
    int twins;
} CsvLog;

// A path of "-" is standard output.
bool csv_log_open(CsvLog *log, const char *path, int actuators, const SignalRef *twin, int twins,
                  Problem *problem);

// Returns false once writing has failed; csv_log_close says why.
bool csv_log_write(CsvLog *log, const Signals *signals, const Signals *truth);
bool csv_log_close(CsvLog *log, Problem *problem);
