// Runs jobs side by side, each in a process of its own: a plug-in's globals stay with one run, and
// its crash ends only that one.
#pragma once

#include "problem.h"

#include <jansson.h>

typedef struct {
    void *context;
    json_t *(*work)(void *context, size_t job);
    // In this process. It takes the result over; if that is NULL, `cause` says why. False stops the
    // pool.
    bool (*take)(void *context, size_t job, json_t *result, const char *cause);
} Jobs;

// Does each job whose place in `results` is null. `width` is 0 for one job to each processor.
// Returns false if it could not go on.
bool pool_run(const Jobs *jobs, const json_t *results, int width, Problem *problem);
