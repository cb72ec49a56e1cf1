#include "vehicle/chassis.h"

// A brake offers a capacity. The driveline solve takes as much of it as stopping the wheel needs.
void brakes_apply(const Chassis *chassis, const Controls *controls, ChassisWork *work) {
    work->brake_capacity += chassis->brake_torque * controls->brake;
    work->handbrake_capacity += chassis->handbrake_torque * controls->handbrake;
}
