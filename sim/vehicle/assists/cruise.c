// The two assists that mind the road speed. Neither touches the brakes.
#include "vehicle/car.h"

#include <math.h>

static const double gain = 0.4, trim_rate = 0.3; // throttle for each m/s, and that each second
static const double most_lead = 2;               // m/s that its aim may be ahead of the car
static const double limiter_band = 0.3;          // m/s over which the torque fades out

void cruise_control(const Car *car, CarState *state, CarWork *work) {
    Controls *controls = &work->controls;
    AssistState *cruise = &state->assists;
    double speed = work->chassis.velocity.x, dt = work->chassis.dt;
    cruise->cruise_cancelled &= controls->cruise == cruise->cruise_speed;
    cruise->cruise_cancelled |= controls->brake > 0.02F || controls->handbrake > 0;
    cruise->cruise_speed = controls->cruise;
    bool in_drive = state->powertrain.wanted_gear > 0 && controls->clutch < 0.5F;
    if (!car->assists.cruise.enabled || controls->cruise <= 0 || cruise->cruise_cancelled ||
        !in_drive) {
        cruise->cruise_aim = speed;
        cruise->cruise_trim = controls->throttle;
        return;
    }
    double step = car->assists.cruise.acceleration * dt;
    cruise->cruise_aim = clamp(controls->cruise, cruise->cruise_aim - step,
                               lesser(cruise->cruise_aim + step, speed + most_lead));
    double error = cruise->cruise_aim - speed,
           throttle = clamp(gain * error + cruise->cruise_trim, 0, 1);
    // The driver's foot may always ask for more.
    if (throttle >= controls->throttle) {
        cruise->cruise_trim = clamp(cruise->cruise_trim + trim_rate * error * dt, 0, 1);
        controls->throttle = (float)throttle;
    }
    work->active.cruise = true;
}

void speed_limiter(const Car *car, CarState *state, CarWork *work) {
    const LimiterParameters *limiter = &car->assists.limiter;
    if (limiter->enabled && state->powertrain.gear != 0)
        work->active.limiter = powertrain_cut(
            ramp(fabs(work->powertrain.road_speed), limiter->speed, limiter->speed - limiter_band),
            &work->powertrain);
}
