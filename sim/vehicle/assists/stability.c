// Compares the yaw rate with what the rim asks for and the road can give, and brakes one wheel to
// make up the difference (Rajamani, Vehicle Dynamics and Control, chapter 8).
#include "vehicle/car.h"

#include <math.h>

static const double least_speed = 5;      // m/s
static const double understeer = 0.002;   // rad for each m/s², of the car that drivers expect
static const double expected_lag = 0.08;  // s from rim to yaw rate
static const double spare_grip = 1;       // m/s² beyond what the car is seen to make
static const double sideslip_weight = 3;  // rad/s for each rad
static const double response_time = 0.15; // s
static const double cutting_error = 0.1;  // rad/s beyond the tolerance at which all drive is cut

static void brake_for_moment(const Car *car, int wheel, double moment, CarState *state,
                             CarWork *work) {
    float torque =
        (float)fabs(moment / car->chassis.hub.y[wheel]) * state->chassis.sensors.radius[wheel];
    // More than the tyre can pass would only lock the wheel.
    float most = car->chassis.static_load[wheel] * state->chassis.sensors.radius[wheel] *
                 (wheel < RL ? 1.5F : 0.15F);
    work->chassis.brake_capacity[wheel] +=
        (float)lesser(torque, lesser(most, car->chassis.brake_torque[wheel]));
    work->active.stability = true;
}

void stability_control(const Car *car, CarState *state, CarWork *work) {
    const StabilityParameters *stability = &car->assists.stability;
    const Chassis *chassis = &car->chassis;
    double speed = work->chassis.velocity.x, yaw_rate = state->chassis.angular_velocity.z;
    double *wanted = &state->assists.wanted_yaw_rate;
    if (!stability->enabled || speed < least_speed || work->controls.handbrake > 0) {
        *wanted = yaw_rate;
        return;
    }
    double angle = state->chassis.rim / chassis->steering.ratio *
                   (chassis->steer_share[FL] - chassis->steer_share[RL]);
    *wanted = lag(*wanted, speed * angle / (chassis->body.wheelbase + understeer * speed * speed),
                  work->chassis.dt, expected_lag);
    double possible = (fabs(state->chassis.specific_force.y) + spare_grip) / speed;
    double rear_slip = axle_slip(state, work, chassis->hub.x[RL]);
    double sliding = beyond(rear_slip, stability->sideslip);
    double excess =
        beyond(yaw_rate - clamp(*wanted, -possible, possible) - sideslip_weight * sliding,
               stability->oversteer);
    double lack = beyond(*wanted - yaw_rate, stability->understeer);
    double per_error = stability->gain * chassis->body.yaw_inertia / response_time;

    if (excess * yaw_rate > 0 || excess * sliding < 0) {
        double kept = ramp(fabs(excess), cutting_error, 0);
        brake_for_moment(car, excess > 0 ? FR : FL, per_error * excess, state, work);
        // Under hard braking the outer wheel has no more to give, so the inner one must let go.
        work->chassis.brake_capacity[excess > 0 ? FL : FR] *= (float)kept;
        powertrain_cut(kept, &work->powertrain);
    }
    if (lack * yaw_rate > 0) {
        // The brake fades as the tail nears its limit; switching it off there would rock the car.
        double room = ramp(fabs(rear_slip), stability->sideslip, stability->sideslip / 2);
        brake_for_moment(car, lack > 0 ? RL : RR, room * per_error * lack / 4, state, work);
        powertrain_cut(ramp(fabs(lack), 4 * cutting_error, 0), &work->powertrain);
    }
}
