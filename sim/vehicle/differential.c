// The gears split torque in fixed shares. Whatever rubs between the two outputs moves some from the
// faster to the slower: half of the torque difference that it holds.
#include "vehicle/powertrain.h"

#include <math.h>

static const double welded = 1e6; // N·m

static double held_difference(const DifferentialParameters *differential, double torque,
                              bool driving, double slip) {
    switch (differential->type) {
    case DIFFERENTIAL_LIMITED_SLIP: // plates, pressed by a spring and by the drive torque
        return differential->preload +
               (driving ? differential->power_lock : differential->coast_lock) * fabs(torque);
    case DIFFERENTIAL_VISCOUS: // as a capacity, it can never overshoot however thick the oil
        return differential->viscosity * fabs(slip);
    case DIFFERENTIAL_LOCKED:
        return welded;
    default:
        return 0;
    }
}

void differentials_lock(const Powertrain *powertrain, const PowertrainState *state,
                        const ChassisState *chassis, PowertrainWork *work) {
    const double *spin = chassis->wheel_speed;
    const double slip[DIFFERENTIALS] = {spin[FL] - spin[FR], spin[RL] - spin[RR],
                                        ((spin[FL] + spin[FR]) - (spin[RL] + spin[RR])) / 2};
    bool driving = state->axle_torque * state->gear > 0;
    for (int i = 0; i < DIFFERENTIALS; i++) {
        double carries = powertrain->carries[i];
        work->lock_capacity[i] =
            carries == 0 ? 0
                         : held_difference(&powertrain->differential[i],
                                           carries * state->axle_torque, driving, slip[i]) /
                               2;
    }
}
