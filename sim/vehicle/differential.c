#include "vehicle/powertrain.h"

#include <math.h>

// The gears split torque equally. Clutch plates, pressed by a spring and by the drive torque, can
// move some from the faster wheel to the slower: half of the difference that they hold.
void differential_lock(const DifferentialParameters *differential, const PowertrainState *state,
                       PowertrainWork *work) {
    work->lock_capacity = 0;
    if (differential->type != DIFFERENTIAL_LIMITED_SLIP)
        return;
    bool driving = state->axle_torque * work->ratio > 0;
    double share = driving ? differential->power_lock : differential->coast_lock;
    work->lock_capacity = (differential->preload + share * fabs(state->axle_torque)) / 2;
}
