#pragma once

#include <stdlib.h>

static inline int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// Sorts the values.
static inline double quantile(double *value, size_t count, double share) {
    qsort(value, count, sizeof *value, ascending);
    return value[(size_t)((double)count * share)];
}
