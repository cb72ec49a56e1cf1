#include "cueing/feedback.h"

#include "scalar.h"

#include <math.h>

static const double clip_knee = 0.7;          // of the ceiling: linear below this
static const double most_lock_stiffness = 12; // N·m/rad: stiffer, and a light rim bounces on it
static const double lock_damping_time = 0.02; // s: outweighs the delay on the way to the motor
static const double friction_onset = 2;       // rad/s: a sharper onset would buzz in a delayed loop
static const double meter_time = 1;           // s

// Bends towards ±1 instead of hitting it, so that changes in grip can still be felt up there.
static double soft_clip(double x) {
    double over = fabs(x) - clip_knee, room = 1 - clip_knee;
    return over <= 0 ? x : copysign(clip_knee + room * over / (room + over), x);
}

// Triples small torques until they have gained `least`; a step at zero would chatter.
static double lift(double x, double least) {
    return x * (1 - least) + clamp(2 * x, -least, least);
}

static double soft_lock(const FeedbackParameters *parameters, const FeedbackInput *input) {
    double depth = fabs(input->rim) - input->lock, side = copysign(1, input->rim);
    if (depth <= 0)
        return 0;
    double stiffness = lesser(input->ceiling / parameters->soft_lock_width, most_lock_stiffness);
    return -side * stiffness * greater(depth + lock_damping_time * side * input->rim_rate, 0);
}

double feedback_step(const FeedbackParameters *parameters, const FeedbackInput *input, double dt,
                     Feedback *state) {
    double ceiling = input->ceiling, rate = input->rim_rate;
    double drag = (input->base_damps ? 0 : parameters->damping) * rate +
                  parameters->friction * clamp(rate / friction_onset, -1, 1);
    double felt = parameters->gain * input->car_torque - drag +
                  vibration_step(parameters, input->signals, dt, &state->vibration);
    double share = felt * feedback_fit(parameters, ceiling) / ceiling;
    double torque =
        ceiling * lift(soft_clip(share), parameters->minimum_force) + soft_lock(parameters, input);
    if (!isfinite(torque)) {
        *state = (Feedback){0};
        return 0;
    }
    state->clipping = lag(state->clipping, fabs(share) > 1, dt, meter_time);
    state->fade = lesser(state->fade + dt / FEEDBACK_FADE_TIME, 1);
    double change = state->fade * clamp(torque, -ceiling, ceiling) - state->torque;
    state->torque =
        clamp(state->torque + clamp(change, -parameters->slew * dt, parameters->slew * dt),
              -ceiling, ceiling);
    return state->torque;
}
