// Signals over time, for plots.
#pragma once

#include "report/plot.h"
#include "signals.h"

enum { TRACE_BUCKETS = 800 };

// One number over a run of any length, in fixed space. It keeps each bucket's extremes, so no spike
// is lost.
typedef struct {
    SignalRef ref;
    bool first, differed; // of its plot; a fault has changed it
    int64_t samples, width;
    struct Bucket {
        double time[2], value[2]; // the least, and the most
    } bucket[2][TRACE_BUCKETS];   // published, and true
} Trace;

// One for each element of the signals. The caller frees them.
Trace *traces_open(const SignalRef *signal, size_t signals, size_t *traces);
void trace_add(Trace *trace, const Signals *published, const Signals *truth);
void trace_draw(const Trace *trace, const char *name, Plot *plot);
void traces_plot(const Trace *trace, size_t traces, Plots *plots);
