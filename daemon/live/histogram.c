#include "live/histogram.h"

enum { STEP_BITS = 5 };
_Static_assert(1 << STEP_BITS == HISTOGRAM_STEPS, "bins follow a number's leading bits");

static int bin_of(int64_t value) {
    if (value < HISTOGRAM_STEPS)
        return value < 0 ? 0 : (int)value;
    int shift = 63 - __builtin_clzll((uint64_t)value) - STEP_BITS;
    int bin = shift * HISTOGRAM_STEPS + (int)(value >> shift);
    return bin < HISTOGRAM_BINS ? bin : HISTOGRAM_BINS - 1;
}

static int64_t top_of(int bin) {
    int shift = bin < HISTOGRAM_STEPS ? 0 : bin / HISTOGRAM_STEPS - 1;
    return ((int64_t)(bin - shift * HISTOGRAM_STEPS + 1) << shift) - 1;
}

void histogram_add(Histogram *histogram, int64_t nanoseconds) {
    count_up(&histogram->bin[bin_of(nanoseconds)], 1);
    if (nanoseconds > histogram->most)
        histogram->most = nanoseconds;
}

int64_t histogram_quantile(const Histogram *histogram, double share) {
    int64_t total = 0, seen = 0, most = histogram->most;
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++)
        total += histogram->bin[bin];
    for (int bin = 0; bin < HISTOGRAM_BINS - 1; bin++) {
        seen += histogram->bin[bin];
        if ((double)seen >= share * (double)total)
            return top_of(bin) < most ? top_of(bin) : most;
    }
    return most;
}
