// Brings a signal from the tick's rate down to a device's. Its window is a triangle two updates
// wide, with a double null at every frequency that would alias to zero, and a delay of one update.
#pragma once

#include <stdbool.h>

typedef struct {
    int count;
    double sum, carried; // of this output, and of the next
} Resampler;

// Returns true at every `ratio`th sample, with the output.
static inline bool resample(Resampler *state, int ratio, double sample, double *output) {
    state->sum += (ratio - state->count) * sample;
    state->carried += state->count * sample;
    if (++state->count < ratio)
        return false;
    *output = state->sum / (ratio * ratio);
    *state = (Resampler){0, state->carried, 0};
    return true;
}
