#pragma once

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double x, double least, double most) {
    return lesser(greater(x, least), most);
}

static inline double mix(double from, double to, double share) {
    return from + (to - from) * share;
}

// 0 at `from`, 1 at `to`, level beyond them.
static inline double ramp(double x, double from, double to) {
    return clamp((x - from) / (to - from), 0, 1);
}

// One implicit Euler step of a first-order lag. Adding and removing a speck rounds a decaying
// value to zero before it turns subnormal, which some processors handle a hundred times slower.
static inline double lag(double value, double target, double dt, double time_constant) {
    const double speck = 1e-12;
    return mix(value, target, dt / (dt + time_constant)) + speck - speck;
}
