#include "sim.h"

#include <math.h>

static Controls take_controls(const Model *model, const Inputs *inputs, double dt, State *state) {
    if (owner_choose(inputs, state->chassis.rim, &state->ownership)) {
        powertrain_change_driver(&state->powertrain);
        state->speed_trim = 0;
    }
    Controls controls = {0};
    if (state->ownership.owner == OWNER_REMOTE)
        controls = inputs->remote;
    else if (state->ownership.owner == OWNER_WHEEL)
        controls = inputs->wheel;
    else if (state->ownership.owner == OWNER_AUTOPILOT) {
        double unused_trim = 0;
        autopilot_drive(&model->autopilot, &model->chassis, &model->ground, &state->chassis,
                        &state->place, dt, inputs->hold_speed ? &unused_trim : &state->speed_trim,
                        &controls);
        controls.starter = state->powertrain.engine_speed < model->powertrain.engine.stall ? 1 : 0;
    }
    if (inputs->hold_speed && !(inputs->remote_fresh && controls.brake > 0)) {
        Vec3 velocity = state->chassis.velocity;
        double way = vec_dot(axes_from(state->chassis.orientation).forward, velocity);
        speed_hold(inputs->held_speed, copysign(sqrt(vec_dot(velocity, velocity)), way), dt,
                   &state->speed_trim, &controls);
    }
    owner_blend(dt, &state->ownership, &controls);
    return controls;
}

// The stages. A pedal reaches the road, and the road the rim, within one pass.
static void substep(const Model *model, double dt, double rim, State *state, Work *work) {
    const Chassis *chassis = &model->chassis;
    const Powertrain *powertrain = &model->powertrain;
    const Controls *controls = &work->controls;

    body_begin(&state->chassis, dt, &work->chassis);
    powertrain_begin(powertrain, &state->chassis, &work->chassis, &work->powertrain);
    gearbox_shift(powertrain, controls, &state->powertrain, &work->powertrain);
    engine_burn(&powertrain->engine, controls, &state->powertrain, &work->powertrain);
    clutch_press(powertrain, controls, &state->powertrain, &work->powertrain);
    differential_lock(&powertrain->differential, &state->powertrain, &work->powertrain);
    aero_push(chassis, model->ground.air_density, &work->chassis);
    brakes_apply(chassis, controls, &work->chassis);
    steering_turn(chassis, rim, &state->chassis, &work->chassis);
    suspension_locate(chassis, &state->chassis, &work->chassis);
    suspension_push(chassis, &state->chassis, &work->chassis);
    tyres_push(chassis, &model->ground, &state->place, &state->chassis, &work->chassis);
    driveline_solve(powertrain, chassis, &state->powertrain, &state->chassis, &work->powertrain,
                    &work->chassis);
    steering_feel(chassis, &state->chassis, &work->chassis);
    body_advance(chassis, &state->chassis, &work->chassis);
    ground_follow(&model->ground, state->chassis.position, dt, &state->place);
}

static void advance(const Model *model, const Inputs *inputs, State *state, Work *work) {
    double tick_time = 1.0 / model->rate, dt = tick_time / model->substeps;
    work->controls = take_controls(model, inputs, tick_time, state);
    int left = model->substeps;
    do {
        // The rim moves evenly through the tick; in one jump it would kick the steering damper.
        double rim = mix(work->controls.steer, state->chassis.rim, (left - 1.0) / left);
        substep(model, dt, rim, state, work);
        work->controls.shift = 0;
    } while (--left > 0);
}

// Flattening lets the compiler keep the stages' work in registers.
__attribute__((flatten)) void sim_step(const Model *model, const Inputs *inputs, State *state,
                                       Signals *signals) {
    Work work;
    advance(model, inputs, state, &work);
    state->tick++;
    outputs_fill(model, state, &work, signals);
}

// Forces exist only within a step, so a copy of the state takes one.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals) {
    State ahead = *state, shown = *state;
    Work work;
    advance(model, inputs, &ahead, &work);
    shown.ownership = ahead.ownership;
    shown.chassis.wheel_angle = ahead.chassis.wheel_angle;
    outputs_fill(model, &shown, &work, signals);
}
