#include "sim.h"

#include <math.h>

static Controls take_controls(const Model *model, const Inputs *inputs, double dt, State *state) {
    if (owner_choose(inputs, state->car.chassis.rim, &state->ownership)) {
        // The automatics are back until this driver, too, takes them over.
        state->car.assists.uses_clutch = state->car.assists.uses_gears = false;
        state->speed_trim = 0;
    }
    Controls controls = {0};
    if (state->ownership.owner == OWNER_REMOTE)
        controls = inputs->remote;
    else if (state->ownership.owner == OWNER_WHEEL)
        controls = inputs->wheel;
    else if (state->ownership.owner == OWNER_AUTOPILOT) {
        double unused_trim = 0;
        autopilot_drive(&model->autopilot, &model->car.chassis, &model->ground, &state->car.chassis,
                        &state->place, dt, inputs->hold_speed ? &unused_trim : &state->speed_trim,
                        &controls);
        controls.starter =
            state->car.powertrain.engine_speed < model->car.powertrain.engine.stall ? 1 : 0;
        controls_give(&controls, CONTROL_SELECTOR, SELECTOR_DRIVE);
    }
    // With nobody driving, an automatic must not creep away.
    if (state->ownership.owner == OWNER_NOBODY &&
        model->car.powertrain.gearbox.type == GEARBOX_AUTOMATIC)
        controls_give(&controls, CONTROL_SELECTOR, SELECTOR_PARK);
    if (inputs->hold_speed &&
        !(inputs->remote_fresh && (controls.brake > 0 || controls.handbrake > 0))) {
        Vec3 velocity = state->car.chassis.velocity;
        double way = vec_dot(axes_from(state->car.chassis.orientation).forward, velocity);
        speed_hold(inputs->held_speed, copysign(sqrt(vec_dot(velocity, velocity)), way), dt,
                   &state->speed_trim, &controls);
    }
    owner_blend(dt, &state->ownership, &controls);
    return controls;
}

static void power_stages(const Powertrain *powertrain, CarState *state, CarWork *work) {
    gearbox_shift(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    if (is_electric(powertrain))
        motor_drive(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    else
        engine_burn(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    boost_push(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    if (powertrain->gearbox.type == GEARBOX_AUTOMATIC)
        converter_couple(powertrain, &state->powertrain, &work->powertrain);
    else
        clutch_press(powertrain, &work->controls, &work->powertrain);
    differentials_lock(powertrain, &state->powertrain, &state->chassis, &work->powertrain);
}

// The stages. A pedal reaches the road, and the road the rim, within one pass.
static void substep(const Model *model, const Hooks *hooks, double dt, double rim, State *whole,
                    CarWork *work) {
    const Car *car = &model->car;
    const Chassis *chassis = &car->chassis;
    const Powertrain *powertrain = &car->powertrain;
    CarState *state = &whole->car;

    body_begin(&state->chassis, dt, &work->chassis);
    powertrain_begin(powertrain, &state->powertrain, &state->chassis, &work->chassis,
                     &work->powertrain);
    work->chassis.burnt_mass = lesser(state->powertrain.fuel_used, powertrain->fuel.mass);
    work->active = (Activity){0};

    cruise_control(car, state, work);
    gear_choice(car, state, work);
    steer_helper(car, state, work);
    power_stages(powertrain, state, work);
    aero_push(chassis, model->ground.air_density, &work->chassis);
    brakes_apply(chassis, &work->controls, &work->chassis);

    auto_clutch(car, state, work);
    anti_stall(car, state, work);
    speed_limiter(car, state, work);
    stability_control(car, state, work);
    traction_control(car, state, work);
    anti_lock(car, state, work);
    wheel_demands(&work->controls, &work->chassis);
    if (hooks)
        hooks->wheels(hooks->context, &work->chassis);
    wheel_torque_limit(chassis, &state->chassis, &work->chassis);

    steering_turn(chassis, rim, &state->chassis, &work->chassis);
    suspension_locate(chassis, &state->chassis, &work->chassis);
    suspension_push(chassis, &state->chassis, &work->chassis);
    tyres_push(chassis, &model->ground, &whole->place, &state->chassis, &work->chassis);
    driveline_solve(powertrain, chassis, &state->powertrain, &state->chassis, &work->powertrain,
                    &work->chassis);
    supplies_draw(powertrain, &state->powertrain, &work->powertrain);
    steering_feel(chassis, &state->chassis, &work->chassis);
    body_advance(chassis, &state->chassis, &work->chassis);
    lamps_light(car, state, work);
    ground_follow(&model->ground, state->chassis.position, dt, &whole->place);
}

static void advance(const Model *model, const Inputs *inputs, const Hooks *hooks, State *state,
                    CarWork *work) {
    double tick_time = 1.0 / model->rate, dt = tick_time / model->substeps;
    Controls controls = take_controls(model, inputs, tick_time, state);
    float owners_steer = controls.steer;
    controls_override(&controls, &inputs->override);
    if (hooks)
        hooks->controls(hooks->context, &controls);
    work->steer_overridden =
        controls.steer != owners_steer || controls_given(&inputs->override, CONTROL_STEER);
    int left = model->substeps;
    do {
        // The rim moves evenly through the tick; in one jump it would kick the steering damper.
        work->controls = controls;
        double rim = mix(controls.steer, state->car.chassis.rim, (left - 1.0) / left);
        substep(model, hooks, dt, rim, state, work);
        controls.shift = 0;
    } while (--left > 0);
}

// Flattening lets the compiler keep the stages' work in registers.
__attribute__((flatten)) void sim_step_hooked(const Model *model, const Inputs *inputs,
                                              const Hooks *hooks, State *state, Signals *signals) {
    CarWork work;
    advance(model, inputs, hooks, state, &work);
    state->tick++;
    outputs_fill(model, state, &work, signals);
}

// Forces exist only within a step, so a copy of the state takes one.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals) {
    State ahead = *state, shown = *state;
    CarWork work;
    advance(model, inputs, NULL, &ahead, &work);
    shown.ownership = ahead.ownership;
    shown.car.chassis.wheel_angle = ahead.car.chassis.wheel_angle;
    outputs_fill(model, &shown, &work, signals);
}
