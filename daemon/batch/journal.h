// The finished runs of an unfinished batch: a line that says which batch, then a line of JSON for
// each.
#pragma once

#include "problem.h"

#include <jansson.h>
#include <limits.h>

typedef struct {
    FILE *file;
    char path[PATH_MAX];
} Journal;

// Beside the report. Puts the runs that it holds into `results`, where run `first + 1` comes first.
bool journal_open(Journal *journal, const char *report, const json_t *identity, size_t first,
                  json_t *results, Problem *problem);
bool journal_add(Journal *journal, const json_t *result, Problem *problem);

// Removes it once the reports are written.
void journal_close(Journal *journal, bool complete);
