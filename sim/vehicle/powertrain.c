#include "vehicle/powertrain.h"

#include <math.h>

static void share_drive(const Chassis *chassis, Powertrain *powertrain) {
    const GearboxParameters *gearbox = &powertrain->gearbox;
    bool all = gearbox->drive == DRIVE_ALL;
    double front = all ? gearbox->front_share : gearbox->drive == DRIVE_FRONT;
    powertrain->carries[FRONT_DIFFERENTIAL] = front;
    powertrain->carries[REAR_DIFFERENTIAL] = 1 - front;
    powertrain->carries[CENTRE_DIFFERENTIAL] = all;
    Quad radius = magic_formula_effective_radius(&chassis->tyre, chassis->static_load);
    double per_radius = 0;
    for (int i = 0; i < WHEELS; i++) {
        powertrain->share[i] = powertrain->carries[i / 2] / 2;
        per_radius += powertrain->share[i] / radius[i];
        powertrain->driven_inertia += powertrain->share[i] > 0 ? chassis->wheel_inertia[i] : 0;
    }
    powertrain->rolling_radius = 1 / per_radius;
}

void powertrain_build(const VehicleParameters *vehicle, const Chassis *chassis,
                      Powertrain *powertrain) {
    double stall = vehicle->gearbox.converter.stall;
    *powertrain =
        (Powertrain){.engine = vehicle->engine,
                     .clutch = vehicle->clutch,
                     .gearbox = vehicle->gearbox,
                     .fuel = vehicle->fuel,
                     .battery = vehicle->battery,
                     .boost = vehicle->boost,
                     .differential = {vehicle->front.differential, vehicle->rear.differential,
                                      vehicle->gearbox.centre},
                     .pump_factor = curve_at(&vehicle->engine.torque, stall) / (stall * stall)};
    share_drive(chassis, powertrain);
}

void powertrain_start(const Powertrain *powertrain, const Controls *controls, int gear,
                      double road_speed, PowertrainState *state) {
    double speed =
        gearbox_ratio(&powertrain->gearbox, gear) * road_speed / powertrain->rolling_radius;
    if (!is_electric(powertrain)) {
        bool open =
            gearbox_has_pedal(&powertrain->gearbox) && controls->clutch > powertrain->clutch.bite;
        speed =
            greater(open ? 0 : speed, controls_ignition(controls) ? powertrain->engine.idle : 0);
    }
    *state = (PowertrainState){
        .engine_speed = speed, .gear = gear, .wanted_gear = gear, .lock_up = gear > 1};
}

void powertrain_adopt(const Powertrain *powertrain, PowertrainState *state) {
    int top = powertrain->gearbox.ratios.count;
    state->gear = (int)lesser(state->gear, top);
    state->wanted_gear = (int)lesser(state->wanted_gear, top);
    state->leaving_gear = (int)lesser(state->leaving_gear, top);
}

void powertrain_begin(const Powertrain *powertrain, const PowertrainState *state,
                      const ChassisState *chassis, const ChassisWork *chassis_work,
                      PowertrainWork *work) {
    const double *spin = chassis->wheel_speed, *share = powertrain->share;
    double speed = fabs(state->engine_speed);
    work->dt = chassis_work->dt;
    work->road_speed = chassis_work->velocity.x;
    work->axle_speed = share[FL] * (spin[FL] + spin[FR]) + share[RL] * (spin[RL] + spin[RR]);
    work->engine_friction = curve_at(&powertrain->engine.friction, speed);
    work->full_torque = curve_at(&powertrain->engine.torque, speed) + work->engine_friction;
    work->engine_torque = work->idle_torque = work->regeneration = work->pump_capacity = 0;
    work->torque_ratio = 1;
}
