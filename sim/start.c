// Puts a car on the track without a jolt.
#include "sim.h"

static const double longest_settling = 12; // s
static const double still = 1e-5;          // m/s and m/s²

static bool is_still(const Signals *signals) {
    const float *a = signals->acceleration;
    return signals->speed < still && a[0] * a[0] + a[1] * a[1] + a[2] * a[2] < 100 * still * still;
}

// The model is built in balance on the level. On a slope the springs and tyres must first take up
// the load, through the same brakes that will hold it afterwards.
static void settle(const Model *model, const Controls *first, State *state) {
    Inputs parked = {.remote_fresh = true};
    parked.remote.steer = first->steer;
    parked.remote.handbrake = first->handbrake > 0 ? 1 : 0;
    parked.remote.brake = first->brake > 0 || first->handbrake <= 0 ? 1 : 0;
    controls_give(&parked.remote, CONTROL_GEAR, 0);
    controls_give(&parked.remote, CONTROL_IGNITION, 0);

    State trial = *state;
    Signals signals;
    while ((double)trial.tick < longest_settling * model->rate) {
        sim_step(model, &parked, &trial, &signals);
        if (is_still(&signals)) {
            state->car.chassis = trial.car.chassis;
            return;
        }
    }
    // The car cannot stand here, so it starts from the level's balance and slides.
}

void sim_place(const Model *model, const Placement *placement, State *state) {
    const Controls *controls = &placement->controls;
    double speed = placement->speed;
    const Chassis *chassis = &model->car.chassis;
    *state = (State){0};
    ChassisState *car = &state->car.chassis;
    ground_pose(&model->ground, placement->x, placement->y, placement->yaw, &car->position,
                &car->orientation);
    ground_arrive(&model->ground, car->position, &state->place);
    Axes axes = axes_from(car->orientation);
    car->position = vec_add(car->position, vec_scale(axes.up, chassis->body.centre_height));
    car->specific_force = to_body(&axes, (Vec3){0, 0, GRAVITY});
    car->rim = clamp(controls->steer, -chassis->steering.lock, chassis->steering.lock);
    if (model->ground.grade != 0)
        settle(model, controls, state);

    car->velocity = vec_scale(axes.forward, speed);
    Quad radius = magic_formula_effective_radius(&chassis->tyre, chassis->static_load);
    for (int i = 0; i < WHEELS; i++)
        car->wheel_speed[i] = speed / radius[i];
    car->sensors.radius = radius;
    car->sensors.ground_speed = wheel_speeds(car);
    powertrain_start(&model->car.powertrain, controls, starting_gear(&model->car, controls, speed),
                     speed, &state->car.powertrain);
    state->car.assists = (AssistState){
        .has_moved_off = speed != 0, .urgency = controls->throttle, .cruise_aim = speed};
    ground_follow(&model->ground, car->position, 0, &state->place);
}
