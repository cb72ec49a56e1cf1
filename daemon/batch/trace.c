#include "batch/trace.h"

#include <stdlib.h>

Trace *traces_open(const SignalRef *signal, size_t signals, size_t *traces) {
    Trace *trace = calloc(MOST_PARTS * signals + 1, sizeof *trace);
    *traces = 0;
    for (size_t i = 0; trace && i < signals; i++) {
        bool whole = signal[i].element < 0;
        for (int k = 0; k < (whole ? signal_table[signal[i].id].shape.count : 1); k++) {
            Trace *next = &trace[(*traces)++];
            next->ref = (SignalRef){signal[i].id, whole ? k : signal[i].element};
            next->first = k == 0;
            next->width = 1;
        }
    }
    return trace;
}

static void merge(struct Bucket *into, const struct Bucket *other) {
    for (int most = 0; most < 2; most++) {
        if (most ? other->value[most] >= into->value[most]
                 : other->value[most] < into->value[most]) {
            into->value[most] = other->value[most];
            into->time[most] = other->time[most];
        }
    }
}

void trace_add(Trace *trace, const Signals *published, const Signals *truth) {
    bool full = trace->samples == trace->width * TRACE_BUCKETS;
    trace->width *= full ? 2 : 1;
    const double value[] = {signal_get(published, trace->ref), signal_get(truth, trace->ref)};
    for (int line = 0; line < 2; line++) {
        struct Bucket *bucket = trace->bucket[line],
                      now = {{truth->time, truth->time}, {value[line], value[line]}};
        for (size_t i = 0; full && i < TRACE_BUCKETS / 2; i++) {
            bucket[i] = bucket[2 * i];
            merge(&bucket[i], &bucket[2 * i + 1]);
        }
        if (trace->samples % trace->width == 0)
            bucket[trace->samples / trace->width] = now;
        merge(&bucket[trace->samples / trace->width], &now);
    }
    trace->differed |= value[0] != value[1];
    trace->samples++;
}

static void draw_line(const Trace *trace, int line, const char *name, Plot *plot) {
    for (int64_t i = 0; i * trace->width < trace->samples; i++) {
        const struct Bucket *bucket = &trace->bucket[line][i];
        int earlier = bucket->time[1] < bucket->time[0];
        plot_add(plot, name, bucket->time[earlier], bucket->value[earlier]);
        plot_add(plot, name, bucket->time[!earlier], bucket->value[!earlier]);
    }
}

void trace_draw(const Trace *trace, const char *name, Plot *plot) {
    draw_line(trace, 0, name, plot);
}

static void draw(const Trace *trace, int line, Plot *plot) {
    const SignalInfo *info = &signal_table[trace->ref.id];
    const char *part = info->shape.part[trace->ref.element];
    char name[64];
    snprintf(name, sizeof name, "%s%s", line ? "true " : "", part ? part : info->name);
    draw_line(trace, line, name, plot);
}

void traces_plot(const Trace *trace, size_t traces, Plots *plots) {
    Plot *plot = NULL;
    for (size_t i = 0; i < traces; i++) {
        const SignalInfo *info = &signal_table[trace[i].ref.id];
        if (trace[i].first)
            plot = plot_new(plots, info->name, "time, s", info->unit);
        for (int line = 0; line <= trace[i].differed; line++)
            draw(&trace[i], line, plot);
    }
}
