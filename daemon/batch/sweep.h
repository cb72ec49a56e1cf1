// The runs of a batch: each scenario with each combination of the swept values, the last key
// fastest.
#pragma once

#include "cli/options.h"

enum { MOST_RUNS = 10000000, MOST_RUNS_IN_SHARD = 100000 };

typedef struct {
    json_t *axes;       // key -> its values as texts
    size_t points;      // combinations
    size_t first, runs; // of this shard, counting all shards' runs from 0
} Sweep;

bool sweep_read(const Options *options, size_t scenarios, Sweep *sweep, Problem *problem);

// key -> value, as texts.
json_t *sweep_point(const Sweep *sweep, size_t run);

bool sweep_apply(json_t *point, Document *document, Problem *problem);
