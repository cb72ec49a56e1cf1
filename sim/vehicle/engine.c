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

void engine_burn(const EngineParameters *engine, const Controls *controls, PowertrainState *state,
                 PowertrainWork *work) {
    double speed = state->engine_speed;
    work->engine_friction = curve_at(&engine->friction, speed);
    work->running = controls_ignition(controls) && speed > engine->stall;
    work->engine_torque = 0;
    if (work->running) {
        double full = curve_at(&engine->torque, speed) + work->engine_friction;
        double idle = idle_throttle(engine, work->engine_friction / (full + 1e-9), work->dt, state);
        double fuel = ramp(speed, engine->limit, engine->limit * (1 - limiter_band));
        work->engine_torque = full * mix(idle, 1, work->throttle) * fuel;
    } else {
        state->idle_trim = 0;
    }
    if (controls->starter > 0)
        work->engine_torque +=
            engine->starter_torque * ramp(speed, starter_reach * engine->stall, 0);
}
