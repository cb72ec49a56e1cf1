// Combustion pushes, and friction is a capacity for the driveline solve. So the engine can be
// dragged to a stop, holds a parked car, and fires again if the car or the starter turns it.
#include "vehicle/powertrain.h"

static const double limiter_band = 0.01;  // of the limit: fuel fades out over this
static const double idle_gain = 1.0;      // throttle for a speed error as large as the idle speed
static const double idle_trim_rate = 1.0; // the same, each second
static const double starter_reach = 3;    // times the stall speed

// `balance` is the throttle that just overcomes friction.
static double idle_throttle(const EngineParameters *engine, double balance, double dt,
                            PowertrainState *state) {
    double error = 1 - state->engine_speed / engine->idle;
    double authority = engine->idle_authority;
    state->idle_trim = clamp(state->idle_trim + error * idle_trim_rate * dt, 0, authority);
    return clamp(balance + idle_gain * error + state->idle_trim, 0, authority);
}

// Returns the share of the full torque that is there now. The pressure follows the pedal, as
// shifts are too short to lose it.
static double spool(const EngineParameters *engine, double pedal, double dt,
                    PowertrainState *state) {
    double unblown = 1 - engine->turbo_share;
    if (engine->turbo_share == 0) {
        state->turbo = 0;
        return 1;
    }
    state->turbo = lag(state->turbo, ramp(pedal, unblown, 1), dt,
                       curve_at(&engine->turbo_lag, state->engine_speed));
    return mix(unblown, 1, state->turbo);
}

void engine_burn(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                 PowertrainWork *work) {
    const EngineParameters *engine = &powertrain->engine;
    double speed = state->engine_speed;
    work->running =
        controls_ignition(controls) && speed > engine->stall && fuel_left(powertrain, state) > 0;
    double available = spool(engine, work->running ? work->demand : 0, work->dt, state);
    if (work->running) {
        double idle = idle_throttle(engine, work->engine_friction / (work->full_torque + 1e-9),
                                    work->dt, state);
        double full =
            work->full_torque * ramp(speed, engine->limit, engine->limit * (1 - limiter_band));
        work->idle_torque = full * lesser(idle, available);
        work->engine_torque = full * lesser(mix(idle, 1, work->throttle), available);
    } else {
        state->idle_trim = 0;
    }
    if (controls->starter > 0) {
        double cranking = engine->starter_torque * ramp(speed, starter_reach * engine->stall, 0);
        work->engine_torque += cranking;
        work->idle_torque += cranking;
    }
}
