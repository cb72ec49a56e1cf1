#include "cueing/feedback.h"

#include "math/scalar.h"

#include <math.h>

static const double clip_knee = 0.7;          // of the ceiling: linear below this
static const double most_lock_stiffness = 20; // N·m/rad: stiffer, and a light rim bounces on it
static const double lock_damping_time = 0.02; // s: outweighs the delay on the way to the motor

// Bends towards ±1 instead of hitting it, so that changes in grip can still be felt up there.
static double soft_clip(double x) {
    double over = fabs(x) - clip_knee, room = 1 - clip_knee;
    return over <= 0 ? x : copysign(clip_knee + room * over / (room + over), x);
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
    double ceiling = input->ceiling;
    if (!input->allowed || !(ceiling > 0) ||
        !isfinite(input->car_torque + input->rim + input->rim_rate)) {
        *state = (Feedback){0, 0};
        return 0;
    }
    double scale = parameters->gain * lesser(ceiling / parameters->full_scale, 1);
    double road = ceiling * soft_clip(scale * input->car_torque / ceiling);
    state->fade = lesser(state->fade + dt / FEEDBACK_FADE_TIME, 1);
    double wanted = state->fade * clamp(road + soft_lock(parameters, input), -ceiling, ceiling);
    double change = clamp(wanted - state->torque, -parameters->slew * dt, parameters->slew * dt);
    state->torque = clamp(state->torque + change, -ceiling, ceiling);
    return state->torque;
}
