// The controls over time, from an `--inputs` file.
#pragma once

#include "controls.h"

#include <stddef.h>

#define LONGEST_RUN 1e6 // s

typedef struct {
    double time;
    Controls controls;
} ScriptRow;

typedef struct {
    ScriptRow *row;
    size_t rows;
    size_t cursor;
} Script;

bool script_read(const char *path, int gears, Script *script, Problem *problem);
void script_free(Script *script);

// Time must not run backwards from call to call.
Controls script_at(Script *script, double time);

static inline double script_end(const Script *script) {
    return script->row[script->rows - 1].time;
}
