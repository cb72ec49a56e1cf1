// Least squares for a line or a parabola, a point at a time.
#pragma once

#include <math.h>

typedef struct {
    double x[5], xy[3]; // sums of x^i, and of x^i y
} Fit;

static inline void fit_add(Fit *fit, double x, double y) {
    double power = 1;
    for (int i = 0; i < 5; i++) {
        fit->x[i] += power;
        if (i < 3)
            fit->xy[i] += power * y;
        power *= x;
    }
}

// The coefficients from x^0 up to x^degree, by elimination on the normal equations. NAN with too
// few points.
static inline void fit_solve(const Fit *fit, int degree, double coefficient[3]) {
    double row[3][4];
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 4; k++)
            row[i][k] = k < 3 ? fit->x[i + k] : fit->xy[i];
    for (int pivot = 0; pivot <= degree; pivot++) {
        for (int i = 0; i <= degree; i++) {
            double factor = i == pivot ? 0 : row[i][pivot] / row[pivot][pivot];
            for (int k = 0; k < 4; k++)
                row[i][k] -= factor * row[pivot][k];
        }
    }
    for (int i = 0; i < 3; i++)
        coefficient[i] = fit->x[0] < 10 ? NAN : i <= degree ? row[i][3] / row[i][i] : 0;
}

static inline double fit_slope(const Fit *fit) {
    double line[3];
    fit_solve(fit, 1, line);
    return line[1];
}
