// Steers into a slide, and keeps the front tyres from being turned far past their grip. It only
// adds to the steering angle, so the car can do nothing that a good driver could not make it do.
#include "vehicle/car.h"

static const double first_speed = 3, full_speed = 8; // m/s
static const double smoothing = 0.03;                // s

void steer_helper(const Car *car, CarState *state, CarWork *work) {
    const SteerHelperParameters *helper = &car->assists.steer_helper;
    const Chassis *chassis = &car->chassis;
    double offset = 0;
    if (helper->enabled && chassis->steer_share[FL] > 0) {
        double ratio = chassis->steering.ratio / chassis->steer_share[FL];
        double driver = state->chassis.rim / ratio, lock = chassis->steering.lock / ratio;
        Quad slip = quad_atan((Quad){(float)axle_slip(state, work, chassis->hub.x[FL]),
                                     (float)axle_slip(state, work, chassis->hub.x[RL])});
        double angle = driver + helper->gain * beyond(slip[1], helper->sideslip);
        angle = clamp(clamp(angle, slip[0] - helper->front_slip, slip[0] + helper->front_slip),
                      -lock, lock);
        offset = (angle - driver) * ratio * ramp(work->chassis.velocity.x, first_speed, full_speed);
        work->active.steer_helper = offset != 0;
    }
    work->chassis.steer_offset =
        lag(state->chassis.steer_offset, offset, work->chassis.dt, smoothing);
}
