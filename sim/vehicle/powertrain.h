// Engine or motor, clutch, gearbox and differentials: what turns a chassis's wheels.
#pragma once

#include "vehicle/chassis.h"
#include "vehicle/friction.h"

enum { FRONT_DIFFERENTIAL, REAR_DIFFERENTIAL, CENTRE_DIFFERENTIAL, DIFFERENTIALS };

typedef struct {
    EngineParameters engine;
    ClutchParameters clutch;
    GearboxParameters gearbox;
    FuelParameters fuel;
    BatteryParameters battery;
    BoostParameters boost;
    DifferentialParameters differential[DIFFERENTIALS];
    double
        carries[DIFFERENTIALS]; // share of the drive torque that passes through each; 0 if unused
    double share[WHEELS];       // of the drive torque, with open differentials
    double rolling_radius;      // of the driven wheels, at their static load
    double driven_inertia;      // of the driven wheels together
    double pump_factor;         // the converter's torque at stall, over the speed squared
} Powertrain;

typedef struct {
    double engine_speed;
    double idle_trim;                           // the idle control's integral
    double turbo;                               // 0 to 1
    double fuel_used, battery_used, boost_used; // kg, J, share of a charge
    double damage;                              // share of the torque that is lost
    double clutch_torque, axle_torque; // of the last substep: into the gearbox, and out of it
    double lock_up;                    // of a converter's clutch, 0 to 1
    double shift_clock;                // since the last shift began
    int32_t gear, wanted_gear;
    int32_t leaving_gear; // while `shifting`
    bool shifting;        // the gearbox is making a shift by itself
    bool wants_park, in_park;
    int8_t grip[FRICTIONS];
} PowertrainState;

// What the stages hand to each other within one substep.
typedef struct {
    double dt;
    double road_speed;                   // forward
    double axle_speed;                   // of the driven wheels, weighted by their share
    double full_torque, engine_friction; // at this speed; the first is before friction

    bool by_hand; // the driver works both the pedal and an H-pattern lever
    bool grinding;
    double ratio;       // engine over axle; 0 in neutral
    double demand;      // the accelerator, through its curve
    double throttle;    // the same, as a shift leaves it
    double shift_limit; // the most torque that a shift lets the clutch pass

    bool running, boosting;
    double engine_torque; // before friction
    double idle_torque;   // the part of that which no assist may cut
    double regeneration;  // capacity
    double clutch_pedal, clutch_capacity;
    double pump_capacity, torque_ratio; // of a converter
    double lock_capacity[DIFFERENTIALS];

    double resisted; // by friction and regeneration, from the driveline solve
    double fuel_flow, battery_power;
} PowertrainWork;

void powertrain_build(const VehicleParameters *vehicle, const Chassis *chassis,
                      Powertrain *powertrain);

void powertrain_start(const Powertrain *powertrain, const Controls *controls, int gear,
                      double road_speed, PowertrainState *state);

// Fits a state to a changed powertrain, which may have fewer gears.
void powertrain_adopt(const Powertrain *powertrain, PowertrainState *state);

// The stages, in the order of the step.
void powertrain_begin(const Powertrain *powertrain, const PowertrainState *state,
                      const ChassisState *chassis, const ChassisWork *chassis_work,
                      PowertrainWork *work);
void gearbox_shift(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                   PowertrainWork *work);
void engine_burn(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                 PowertrainWork *work);
void motor_drive(const Powertrain *powertrain, const Controls *controls,
                 const PowertrainState *state, PowertrainWork *work);
void boost_push(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                PowertrainWork *work);
void clutch_press(const Powertrain *powertrain, const Controls *controls, PowertrainWork *work);
void converter_couple(const Powertrain *powertrain, PowertrainState *state, PowertrainWork *work);
void differentials_lock(const Powertrain *powertrain, const PowertrainState *state,
                        const ChassisState *chassis, PowertrainWork *work);
void driveline_solve(const Powertrain *powertrain, const Chassis *chassis, PowertrainState *state,
                     ChassisState *chassis_state, PowertrainWork *work, ChassisWork *chassis_work);
void supplies_draw(const Powertrain *powertrain, PowertrainState *state, PowertrainWork *work);

// Lets the clutch pass no more than this, and moves the pedal to match. Returns true if it had to.
bool clutch_limit(const ClutchParameters *clutch, double capacity, PowertrainWork *work);

// Scales down what the driver asks of the engine or motor. Returns true if there was any.
static inline bool powertrain_cut(double share, PowertrainWork *work) {
    bool cuts = share < 1 && work->engine_torque != work->idle_torque;
    work->engine_torque = mix(work->idle_torque, work->engine_torque, share);
    return cuts;
}

double gearbox_ratio(const GearboxParameters *gearbox, int gear);

static inline bool gearbox_has_pedal(const GearboxParameters *gearbox) {
    return gearbox->type == GEARBOX_MANUAL || gearbox->type == GEARBOX_SEQUENTIAL;
}

static inline bool is_electric(const Powertrain *powertrain) {
    return powertrain->engine.type == ENGINE_ELECTRIC;
}

static inline double fuel_left(const Powertrain *powertrain, const PowertrainState *state) {
    return is_electric(powertrain) ? 0 : greater(powertrain->fuel.mass - state->fuel_used, 0);
}

static inline double battery_charge(const Powertrain *powertrain, const PowertrainState *state) {
    const BatteryParameters *battery = &powertrain->battery;
    return is_electric(powertrain)
               ? clamp(battery->charge - state->battery_used / battery->capacity, 0, 1)
               : 0;
}

static inline bool controls_ignition(const Controls *controls) {
    return !controls_given(controls, CONTROL_IGNITION) || controls->ignition > 0;
}
