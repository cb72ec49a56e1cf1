// Reading options, and those of `run` and `batch`.
#pragma once

#include "setup.h"
#include "usage/usage.h"

// Returns the next option's row, with its value in `optarg`, or one of these.
enum { NO_MORE_OPTIONS = -1, BAD_OPTION = -2 };
int option_next(const UsageOption *options, unsigned scope, int count, char **argument,
                Problem *problem);

typedef enum { FOR_RUN = 1, FOR_BATCH = 2 } OptionScope;
extern const UsageOption run_and_batch_options[];

// `replay` has --send too.
#define SEND_VALUE "FORMAT=HOST:PORT[,KEY=VALUE]..."
#define SEND_FORMATS "outgauge=|outsim=|codemasters=|forza="

typedef enum { REPORT_TABLE, REPORT_JSON, REPORT_JUNIT, REPORT_HTML, REPORTS } ReportKind;
enum { MOST_SWEEPS = 16, MOST_JOBS = 1024 };

typedef struct {
    OptionScope scope;
    int count;
    char **argument;
    char **file; // the arguments that are not options
    int files;

    const char *inputs, *csv, *record, *shard, *report[REPORTS], *sweep[MOST_SWEEPS];
    int sweeps;
    double duration, speed; // NAN unless given
    double jobs;            // 0 unless given
    bool hold_speed, lockstep;
} Options;

bool options_parse(OptionScope scope, int count, char **argument, Options *options,
                   Problem *problem);

// Gives the document the options that name files, then the other settings.
bool options_apply(const Options *options, Document *document, Problem *problem);

// Both of those, on the rig file. Only `run` has one, so that a batch gives the same result for
// everyone.
Setup *options_read(OptionScope scope, int count, char **argument, Options *options,
                    Problem *problem);
