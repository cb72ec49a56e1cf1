#include "roster.h"

#include <math.h>

// `own` is the rig's car, or a copy of it.
static Controls take_controls(const Model *model, const Inputs *inputs, const State *state,
                              Ownership *ownership, Actor *own) {
    double dt = 1.0 / model->rate;
    if (owner_choose(inputs, own->car.chassis.rim, ownership)) {
        // The automatics are back until this driver, too, takes them over.
        own->car.assists.uses_clutch = own->car.assists.uses_gears = false;
        autopilot_start(&model->ground.road, &own->locality.road, &own->pilot);
    }
    Controls controls = {0};
    if (ownership->owner == OWNER_REMOTE)
        controls = inputs->remote;
    else if (ownership->owner == OWNER_WHEEL)
        controls = inputs->wheel;
    else if (ownership->owner == OWNER_AUTOPILOT) {
        double trim = own->pilot.trim;
        traffic_steer(model, state, state->actor, &own->pilot, &controls);
        own->pilot.trim = inputs->hold_speed ? trim : own->pilot.trim;
    }
    // With nobody driving, an automatic must not creep away.
    if (ownership->owner == OWNER_NOBODY && model->car.powertrain.gearbox.type == GEARBOX_AUTOMATIC)
        controls_give(&controls, CONTROL_SELECTOR, SELECTOR_PARK);
    if (inputs->hold_speed &&
        !(inputs->remote_fresh && (controls.brake > 0 || controls.handbrake > 0))) {
        Vec3 velocity = vec_sub(own->car.chassis.velocity, own->car.chassis.ground_velocity);
        double way = vec_dot(axes_from(own->car.chassis.orientation).forward, velocity);
        speed_hold(inputs->held_speed, copysign(sqrt(vec_dot(velocity, velocity)), way), dt,
                   &own->pilot.trim, &controls);
    }
    owner_blend(dt, ownership, &controls);
    return controls;
}

static void power_stages(const Powertrain *powertrain, CarState *state, CarWork *work) {
    gearbox_shift(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    if (is_electric(powertrain))
        motor_drive(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    else
        engine_burn(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    if (state->powertrain.damage > 0)
        powertrain_cut(1 - state->powertrain.damage, &work->powertrain);
    boost_push(powertrain, &work->controls, &state->powertrain, &work->powertrain);
    if (powertrain->gearbox.type == GEARBOX_AUTOMATIC)
        converter_couple(powertrain, &state->powertrain, &work->powertrain);
    else
        clutch_press(powertrain, &work->controls, &work->powertrain);
    differentials_lock(powertrain, &state->powertrain, &state->chassis, &work->powertrain);
}

// The stages of one car, up to its new velocity. A pedal reaches the road, and the road the rim,
// within one pass.
static void car_stages(const Model *model, const Hooks *hooks, double rim, DeckState *decks,
                       Actor *actor, CarWork *work) {
    const Car *car = model_car(model, actor->kind);
    const Chassis *chassis = &car->chassis;
    const Powertrain *powertrain = &car->powertrain;
    const Surroundings *around = &actor->surroundings;
    CarState *state = &actor->car;

    work->controls = actor->controls;
    actor->controls.shift = 0;
    body_begin(&state->chassis, model_substep(model), &work->chassis);
    powertrain_begin(powertrain, &state->powertrain, &state->chassis, &work->chassis,
                     &work->powertrain);
    work->chassis.burnt_mass = lesser(state->powertrain.fuel_used, powertrain->fuel.mass);
    work->active = (Activity){0};

    cruise_control(car, state, work);
    gear_choice(car, state, work);
    steer_helper(car, state, work);
    power_stages(powertrain, state, work);
    aero_push(chassis, &(Air){model->ground.air_density, around->wind, around->drag},
              &state->chassis, &work->chassis);
    if (actor->tether.deck)
        tether_pull(chassis, decks, actor, &work->chassis);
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
    tyres_push(chassis, &model->ground, decks, &actor->locality, &state->chassis, &work->chassis);
    driveline_solve(powertrain, chassis, &state->powertrain, &state->chassis, &work->powertrain,
                    &work->chassis);
    supplies_draw(powertrain, &state->powertrain, &work->powertrain);
    steering_feel(chassis, &state->chassis, &work->chassis);
    body_accelerate(chassis, around->gravity, &state->chassis, &work->chassis);
    lamps_light(car, state, work);
    actor->lamps = work->lamps;
}

// Flattening lets the compiler keep the stages' work in registers.
__attribute__((flatten, noinline)) static void push_plain(const Model *model, const Hooks *hooks,
                                                          double rim, DeckState *decks,
                                                          Actor *actor, CarWork *work) {
    car_stages(model, hooks, rim, decks, actor, work);
}

__attribute__((flatten, noinline)) WITH_AVX2 static void
push_with_avx2(const Model *model, const Hooks *hooks, double rim, DeckState *decks, Actor *actor,
               CarWork *work) {
    car_stages(model, hooks, rim, decks, actor, work);
}

void actor_push(const Model *model, const Hooks *hooks, double rim, DeckState *decks, Actor *actor,
                CarWork *work) {
    (has_avx2() ? push_with_avx2 : push_plain)(model, hooks, rim, decks, actor, work);
}

// The rim moves evenly through the tick; in one jump it would kick the steering damper.
static double rim_now(const Actor *actor, int substeps_left) {
    return mix(actor->controls.steer, actor->car.chassis.rim,
               (substeps_left - 1.0) / substeps_left);
}

static void actor_move(const Model *model, double dt, State *state, Actor *actor) {
    const Ground *ground = &model->ground;
    double before = road_distance(&ground->road, &actor->locality.road);
    body_move(dt, &actor->car.chassis);
    ground_follow(ground, actor->car.chassis.position, &actor->locality);
    laps_advance(
        ground,
        road_gap(&ground->road, road_distance(&ground->road, &actor->locality.road) - before), dt,
        &actor->laps);
    if (actor->locality.near_zones || actor->surroundings.last)
        zones_cross(model, state, actor);
}

// The stages of the world. `work` is left with that of the rig's car.
static void substep(const Model *model, const Hooks *hooks, int left, State *state, CarWork *work) {
    double dt = model_substep(model);
    Actor *const end = state->actor + state->actors;
    for (int i = 0; i < model->ground.decks; i++)
        deck_move(&model->ground.deck[i], state->time, dt, &state->deck[i]);
    for (Actor *actor = end; actor-- > state->actor;) {
        actor_push(model, actor == state->actor ? hooks : NULL, rim_now(actor, left), state->deck,
                   actor, work);
        touches_fade(dt, state, actor);
    }
    collisions_solve(model, dt, state);
    for (Actor *actor = state->actor; actor < end; actor++)
        actor_move(model, dt, state, actor);
    cones_move(model, dt, state);
    state->time += dt;
}

// Returns true if the steering is no longer the owner's.
static bool amend_controls(const Inputs *inputs, const Hooks *hooks, Controls *controls) {
    float owners_steer = controls->steer;
    controls_override(controls, &inputs->override);
    if (hooks)
        hooks->controls(hooks->context, controls);
    return controls->steer != owners_steer || controls_given(&inputs->override, CONTROL_STEER);
}

void sim_step_hooked(const Model *model, const Inputs *inputs, const Hooks *hooks, State *state,
                     Signals *signals) {
    CarWork work;
    Actor *own = state->actor;
    state->incidents = 0;
    own->controls = take_controls(model, inputs, state, &state->ownership, own);
    work.steer_overridden = amend_controls(inputs, hooks, &own->controls);
    for (Actor *other = own + 1; other < own + state->actors; other++)
        traffic_drive(model, state, other);
    int left = model->substeps;
    do
        substep(model, hooks, left, state, &work);
    while (--left > 0);
    for (Actor *other = own + 1; other < own + state->actors; other++)
        if (!isfinite(vec_dot(other->car.chassis.position, other->car.chassis.angular_velocity)))
            roster_send_home(model, state, other);
    state->tick++;
    outputs_fill(model, state, own, &work, signals);
}

// Forces exist only within a step, so a copy of the rig's car takes one.
void sim_observe(const Model *model, const Inputs *inputs, const State *state, Signals *signals) {
    Actor ahead = state->actor[0], shown = ahead;
    Ownership ownership = state->ownership;
    DeckState decks[MOST_DECKS];
    for (int i = 0; i < model->ground.decks; i++) {
        decks[i] = state->deck[i];
        deck_move(&model->ground.deck[i], state->time, model_substep(model), &decks[i]);
    }
    CarWork work;
    ahead.controls = take_controls(model, inputs, state, &ownership, &ahead);
    work.steer_overridden = amend_controls(inputs, NULL, &ahead.controls);
    actor_push(model, NULL, rim_now(&ahead, 1), decks, &ahead, &work);
    shown.car.chassis.wheel_angle = ahead.car.chassis.wheel_angle;
    outputs_fill(model, state, &shown, &work, signals);
    signals->owner = ownership.owner;
}
