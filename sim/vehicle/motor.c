// Electric motors, as one. They stay geared to the wheels, and reverse by turning backwards.
#include "vehicle/powertrain.h"

#include <math.h>

static const double coasting_pedal = 0.1; // below this it regenerates, above this it drives
static const double limiter_band = 0.01;  // of the limit
static const double last_charge = 0.005, nearly_full = 0.98;
static const double fading_speed = 1.5; // m/s: too slow to generate below this

// Regeneration is a capacity, like a brake's, so it can stop the car but never reverse it.
void motor_drive(const Powertrain *powertrain, const Controls *controls,
                 const PowertrainState *state, PowertrainWork *work) {
    const EngineParameters *motor = &powertrain->engine;
    double speed = fabs(state->engine_speed), charge = battery_charge(powertrain, state);
    work->running = controls_ignition(controls) && charge > 0;
    if (!controls_ignition(controls) || state->gear == 0)
        return;
    work->engine_torque = state->gear * work->full_torque *
                          ramp(work->throttle, coasting_pedal, 1) *
                          ramp(speed, motor->limit, motor->limit * (1 - limiter_band)) *
                          ramp(charge, -last_charge / 10, last_charge) * work->running;
    work->regeneration = curve_at(&motor->regeneration, speed) *
                         ramp(work->throttle, coasting_pedal, 0) * ramp(charge, 1, nearly_full) *
                         ramp(fabs(work->road_speed), 0, fading_speed);
}
