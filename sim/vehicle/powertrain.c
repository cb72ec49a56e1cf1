#include "vehicle/powertrain.h"

void powertrain_build(const VehicleParameters *vehicle, const Chassis *chassis,
                      Powertrain *powertrain) {
    powertrain->engine = vehicle->engine;
    powertrain->clutch = vehicle->clutch;
    powertrain->gearbox = vehicle->gearbox;
    powertrain->driven = vehicle->gearbox.drive == DRIVE_FRONT ? FL : RL;
    powertrain->differential = chassis->axle[powertrain->driven / 2].differential;
    powertrain->rolling_radius =
        magic_formula_effective_radius(&chassis->tyre, chassis->static_load)[powertrain->driven];
}

static int starting_gear(const Powertrain *powertrain, const Controls *controls, double speed) {
    if (controls_given(controls, CONTROL_GEAR))
        return (int)controls->gear;
    return speed < 0 ? -1 : gearbox_gear_for(powertrain, speed, controls->throttle);
}

void powertrain_start(const Powertrain *powertrain, const Controls *controls, double road_speed,
                      PowertrainState *state) {
    const EngineParameters *engine = &powertrain->engine;
    int gear = starting_gear(powertrain, controls, road_speed);
    double geared =
        gearbox_ratio(&powertrain->gearbox, gear) * road_speed / powertrain->rolling_radius;
    double least = controls_ignition(controls) ? engine->idle : 0;
    *state = (PowertrainState){
        .engine_speed = controls->clutch > powertrain->clutch.bite ? least : greater(geared, least),
        .urgency = controls->throttle,
        .gear = gear,
        .wanted_gear = gear};
}

void powertrain_adopt(const Powertrain *powertrain, PowertrainState *state) {
    state->gear = (int)lesser(state->gear, powertrain->gearbox.ratios.count);
    state->wanted_gear = (int)lesser(state->wanted_gear, powertrain->gearbox.ratios.count);
}

void powertrain_begin(const Powertrain *powertrain, const ChassisState *chassis,
                      const ChassisWork *chassis_work, PowertrainWork *work) {
    const double *driven = &chassis->wheel_speed[powertrain->driven];
    work->dt = chassis_work->dt;
    work->road_speed = chassis_work->velocity.x;
    work->axle_speed = (driven[0] + driven[1]) / 2;
}
