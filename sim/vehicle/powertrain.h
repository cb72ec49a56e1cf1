// Engine, clutch, gearbox and differential: what turns a chassis's wheels.
#pragma once

#include "vehicle/chassis.h"
#include "vehicle/friction.h"

typedef struct {
    EngineParameters engine;
    ClutchParameters clutch;
    GearboxParameters gearbox;
    DifferentialParameters differential;
    int driven;            // the driven axle's left wheel
    double rolling_radius; // of the driven wheels, at their static load
} Powertrain;

typedef struct {
    double engine_speed;
    double idle_trim;   // the idle control's integral
    double axle_torque; // that the clutch passed in the last substep, at the differential
    double shift_clock; // since the last shift began
    double urgency;     // the throttle of late, by which the automatic shifts
    int32_t gear, wanted_gear;
    bool manual_clutch, manual_shifting; // since the driver first used them
    bool shifting;                       // an automatic shift is under way
    int8_t grip[MOST_FRICTIONS];
} PowertrainState;

// What the stages hand to each other within one substep.
typedef struct {
    double dt;
    double road_speed; // forward
    double axle_speed; // mean of the driven wheels

    double ratio;            // engine over axle; 0 in neutral
    double throttle;         // the driver's, as the shift sequence leaves it
    double shift_engagement; // the most that the shift sequence lets the clutch grip, 0 to 1

    bool running;
    double engine_torque, engine_friction;
    double clutch_pedal, clutch_capacity;
    double lock_capacity; // of the differential
} PowertrainWork;

void powertrain_build(const VehicleParameters *vehicle, const Chassis *chassis,
                      Powertrain *powertrain);

// A running engine, in the gear that the controls ask for or that suits the speed.
void powertrain_start(const Powertrain *powertrain, const Controls *controls, double road_speed,
                      PowertrainState *state);

// Fits a state to a changed powertrain, which may have fewer gears.
void powertrain_adopt(const Powertrain *powertrain, PowertrainState *state);

// Gives clutch and gearbox back to the automatics.
static inline void powertrain_change_driver(PowertrainState *state) {
    state->manual_clutch = state->manual_shifting = false;
}

// The stages, in the order of the step.
void powertrain_begin(const Powertrain *powertrain, const ChassisState *chassis,
                      const ChassisWork *chassis_work, PowertrainWork *work);
void gearbox_shift(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                   PowertrainWork *work);
void engine_burn(const EngineParameters *engine, const Controls *controls, PowertrainState *state,
                 PowertrainWork *work);
void clutch_press(const Powertrain *powertrain, const Controls *controls,
                  const PowertrainState *state, PowertrainWork *work);
void differential_lock(const DifferentialParameters *differential, const PowertrainState *state,
                       PowertrainWork *work);
void driveline_solve(const Powertrain *powertrain, const Chassis *chassis, PowertrainState *state,
                     ChassisState *chassis_state, PowertrainWork *work, ChassisWork *chassis_work);

double gearbox_ratio(const GearboxParameters *gearbox, int gear);

// The forward gear that automatic shifting would settle in.
int gearbox_gear_for(const Powertrain *powertrain, double road_speed, double throttle);

static inline bool controls_ignition(const Controls *controls) {
    return !controls_given(controls, CONTROL_IGNITION) || controls->ignition > 0;
}
