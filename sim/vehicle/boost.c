#include "vehicle/powertrain.h"

#include <math.h>

// Push-to-pass adds power in proportion to the throttle, for as long as its charge lasts.
void boost_push(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                PowertrainWork *work) {
    const BoostParameters *boost = &powertrain->boost;
    double speed = fabs(state->engine_speed), limit = powertrain->engine.limit;
    bool held = controls->boost > 0;
    work->boosting = held && boost->power > 0 && state->boost_used < 1 && work->running &&
                     state->gear > 0 && controls->throttle > 0;
    if (work->boosting) {
        work->engine_torque += lesser(boost->torque, boost->power / (speed + 1e-9)) *
                               work->throttle * ramp(speed, limit, 0.99 * limit);
        state->boost_used =
            lesser(state->boost_used + controls->throttle * work->dt / boost->duration, 1);
    } else if (!held && boost->recharge_time > 0) {
        state->boost_used = greater(state->boost_used - work->dt / boost->recharge_time, 0);
    }
}
