// Look-ups in a parameter's table of points.
#pragma once

#include "parameter.h"
#include "scalar.h"

static inline int curve_segment(const Curve *curve, double x) {
    int i = 0;
    while (i + 2 < curve->count && x > curve->point[i + 1].x)
        i++;
    return i;
}

// The end segments run on.
static inline double slope_at(const Curve *curve, double x, double *slope) {
    int i = curve_segment(curve, x);
    *slope = curve->point[i].slope;
    return curve->point[i].y + *slope * (x - curve->point[i].x);
}

// Level beyond the ends.
static inline double curve_at(const Curve *curve, double x) {
    double slope = 0;
    return slope_at(curve, clamp(x, curve->point[0].x, curve->point[curve->count - 1].x), &slope);
}
