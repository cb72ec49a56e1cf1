// The command line of `run` and `batch`.
#pragma once

#include "setup.h"

typedef enum { FOR_RUN = 1, FOR_BATCH = 2 } OptionScope;

typedef struct {
    const char *inputs, *csv, *record;
    double duration, speed; // NAN unless given
    bool hold_speed, lockstep;
} Options;

// Builds the setup from the rig file, then the options that name files, then the other settings.
// Only `run` has a rig file, so that a batch gives the same result for everyone.
Setup *options_read(OptionScope scope, int count, char **argument, Options *options,
                    Problem *problem);
