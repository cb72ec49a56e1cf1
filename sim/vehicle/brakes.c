#include "vehicle/chassis.h"

// A brake offers a capacity. The driveline solve takes as much of it as stopping the wheel needs.
void brakes_apply(const Chassis *chassis, const Controls *controls, ChassisWork *work) {
    work->brake_capacity += chassis->brake_torque * controls->brake;
    work->handbrake_capacity += chassis->handbrake_torque * controls->handbrake;
}

// What a controller outside the car asks of single wheels.
void wheel_demands(const Controls *controls, ChassisWork *work) {
    for (int i = 0; controls->given >> CONTROL_WHEEL_TORQUE_FL && i < WHEELS; i++) {
        ControlId limit = (ControlId)(CONTROL_WHEEL_BRAKE_LIMIT_FL + i);
        float brake = work->brake_capacity[i] + controls->value[CONTROL_WHEEL_BRAKE_FL + i];
        work->wheel_torque[i] += controls->value[CONTROL_WHEEL_TORQUE_FL + i];
        work->brake_capacity[i] =
            controls_given(controls, limit) ? (float)lesser(brake, controls->value[limit]) : brake;
    }
}
