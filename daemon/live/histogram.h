// Durations that one thread records and another reads, to within 3%.
#pragma once

#include <stdatomic.h>
#include <stdint.h>

enum { HISTOGRAM_STEPS = 32, HISTOGRAM_BINS = 36 * HISTOGRAM_STEPS }; // steps in each doubling

typedef struct {
    _Atomic int64_t bin[HISTOGRAM_BINS];
    _Atomic int64_t most;
} Histogram;

void histogram_add(Histogram *histogram, int64_t nanoseconds);

// A duration that at least this share of those recorded did not exceed.
int64_t histogram_quantile(const Histogram *histogram, double share);

// For a counter with one writer, this is cheaper than an atomic addition.
static inline void count_up(_Atomic int64_t *counter, int64_t by) {
    atomic_store_explicit(counter, atomic_load_explicit(counter, memory_order_relaxed) + by,
                          memory_order_relaxed);
}
