// What the commands of the form `NAME FILE [--points FILE.csv]` share.
#pragma once

#include "load/sheet.h"
#include "usage/usage.h"

#include <stdlib.h>

// `needs` ends the sentence "NAME needs ...".
bool points_arguments(const UsageOption *options, int count, char **argument, const char *needs,
                      const char **file, const char **points, Problem *problem);

typedef struct {
    double *value; // row by row, for the caller to free
    size_t count, room;
} PointTable;

bool points_add(PointTable *table, const double *row, size_t columns, Problem *problem);

// One row, on standard output. `digits` is as for decimal_cells.
void points_print(const double *cell, int count, int digits);

// Returns the exit status, which is a failure if standard output has not taken everything.
int points_finish(void);
