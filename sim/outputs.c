// From the state, and the last substep's forces, to the signals.
#include "sim.h"

#include <math.h>
#include <string.h>

static void store_vector(float to[3], Vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

static void store_wheels(float to[WHEELS], Quad from) {
    memcpy(to, &from, sizeof from);
}

// Yaw, pitch and roll in that order, as ISO 8855 defines them.
static void fill_pose(const ChassisState *car, const Axes *axes, Signals *signals) {
    memcpy(signals->position, &car->position, sizeof signals->position);
    memcpy(signals->orientation, &car->orientation, sizeof signals->orientation);
    Vec3 forward = axes->forward;
    double level = sqrt(forward.x * forward.x + forward.y * forward.y);
    Quad angles = quad_atan2((Quad){(float)axes->left.z, (float)-forward.z, (float)forward.y, 0},
                             (Quad){(float)axes->up.z, (float)level, (float)forward.x, 1});
    signals->roll = angles[0];
    signals->pitch = angles[1];
    signals->yaw = angles[2];
}

static void fill_motion(const BodyParameters *body, const ChassisState *car, const Axes *axes,
                        Signals *signals) {
    Vec3 spin = car->angular_velocity, head = {body->head_x, body->head_y, body->head_z};
    Vec3 swing =
        vec_add(vec_cross(car->angular_acceleration, head), vec_cross(spin, vec_cross(spin, head)));
    Vec3 up = {axes->forward.z, axes->left.z, axes->up.z};
    store_vector(signals->velocity, to_body(axes, car->velocity));
    store_vector(signals->angular_velocity, spin);
    store_vector(signals->acceleration, vec_sub(car->specific_force, vec_scale(up, GRAVITY)));
    store_vector(signals->specific_force, vec_add(car->specific_force, swing));
    signals->speed = (float)sqrt(vec_dot(car->velocity, car->velocity));
}

static void fill_wheels(const ChassisState *car, const ChassisWork *work, Signals *signals) {
    store_wheels(signals->wheel_angle, car->wheel_angle);
    store_wheels(signals->wheel_speed, wheel_speeds(car));
    store_wheels(signals->wheel_travel, car->travel);
    store_wheels(signals->tyre_fx, work->fx);
    store_wheels(signals->tyre_fy, work->fy);
    store_wheels(signals->tyre_fz, work->fz);
    store_wheels(signals->tyre_mz, work->mz);
    store_wheels(signals->slip_ratio, work->kappa);
    store_wheels(signals->slip_angle, quad_atan(work->alpha));
    store_wheels(signals->inclination, work->inclination);
    store_wheels(signals->brake_torque, work->brake_capacity);
    signals->steer = (float)car->rim;
    signals->steer_torque = (float)work->steer_torque;
    signals->on_track =
        work->on_track[FL] | work->on_track[FR] | work->on_track[RL] | work->on_track[RR];
}

static void fill_powertrain(const Powertrain *powertrain, const PowertrainState *state,
                            const PowertrainWork *work, Signals *signals) {
    signals->engine_rpm = (float)(fabs(state->engine_speed) * (1 / RPM));
    signals->engine_torque = (float)(work->engine_torque + work->resisted);
    signals->engine_running = work->running;
    // Under load both gears of a shift carry in turn; a display shows the new one throughout.
    signals->gear = state->shifting && !gearbox_has_pedal(&powertrain->gearbox) ? state->wanted_gear
                                                                                : state->gear;
    signals->selector = state->in_park
                            ? SELECTOR_PARK
                            : SELECTOR_NEUTRAL + (signals->gear > 0) - (signals->gear < 0);
    signals->gear_grinding = work->grinding;
    signals->clutch = (float)work->clutch_pedal;
    signals->turbo = (float)state->turbo;
    signals->boost_active = work->boosting;
    signals->boost_charge = powertrain->boost.power > 0 ? (float)(1 - state->boost_used) : 0;
    signals->fuel_mass = (float)fuel_left(powertrain, state);
    signals->fuel_flow = (float)work->fuel_flow;
    signals->battery_charge = (float)battery_charge(powertrain, state);
    signals->battery_power = (float)work->battery_power;
}

static void fill_cockpit(const CarWork *work, Signals *signals) {
    signals->throttle = work->controls.throttle;
    signals->brake = work->controls.brake;
    signals->handbrake = work->controls.handbrake;
    signals->steer_overridden = work->steer_overridden;
    signals->abs_active = work->active.abs;
    signals->traction_active = work->active.traction;
    signals->stability_active = work->active.stability;
    signals->steer_helper_active = work->active.steer_helper;
    signals->anti_stall_active = work->active.anti_stall;
    signals->auto_clutch_active = work->active.auto_clutch;
    signals->auto_shift_active = work->active.auto_shift;
    signals->limiter_active = work->active.limiter;
    signals->cruise_active = work->active.cruise;
    signals->headlights = (int32_t)work->controls.headlights;
    signals->indicator_left = work->lamps.left;
    signals->indicator_right = work->lamps.right;
    signals->brake_light = work->lamps.brake;
    signals->reverse_light = work->lamps.reverse;
}

void outputs_fill(const Model *model, const State *state, const CarWork *work, Signals *signals) {
    const TrackPlace *place = &state->place;
    Axes axes = axes_from(state->car.chassis.orientation);
    signals->version = SIGNALS_VERSION;
    signals->tick = state->tick;
    signals->time = (double)state->tick / model->rate;
    signals->epoch = state->epoch;
    fill_pose(&state->car.chassis, &axes, signals);
    fill_motion(&model->car.chassis.body, &state->car.chassis, &axes, signals);
    fill_wheels(&state->car.chassis, &work->chassis, signals);
    fill_powertrain(&model->car.powertrain, &state->car.powertrain, &work->powertrain, signals);
    fill_cockpit(work, signals);
    signals->owner = state->ownership.owner;
    signals->lap = place->lap;
    signals->lap_distance =
        (float)(place->progress - place->lap * model->ground.spacing * model->ground.stations);
    signals->lap_time = (float)place->lap_time;
    signals->last_lap_time = (float)place->last_lap_time;
}

// Every force feeds these sums within a substep, and a sum keeps any NaN or infinity.
bool sim_is_finite(const State *state, const Signals *signals) {
    const ChassisState *car = &state->car.chassis;
    return isfinite(signals->speed + signals->steer_torque + signals->engine_rpm + signals->yaw +
                    signals->specific_force[0] + signals->specific_force[1] +
                    signals->specific_force[2] + quad_sum(car->travel + wheel_speeds(car)));
}
