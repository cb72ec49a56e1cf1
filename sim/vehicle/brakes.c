#include "vehicle/chassis.h"

#include <math.h>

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

// Like any motor, that torque has a top speed. Without one it would spin a light wheel to infinity.
void wheel_torque_limit(const Chassis *chassis, const ChassisState *state, ChassisWork *work) {
    const float top_speed = 150; // m/s at the tread
    if (work->wheel_torque[FL] == 0 && work->wheel_torque[FR] == 0 && work->wheel_torque[RL] == 0 &&
        work->wheel_torque[RR] == 0)
        return;
    for (int i = 0; i < WHEELS; i++) {
        double top = top_speed / chassis->tyre.unloaded_radius[i], spin = state->wheel_speed[i];
        double per_spin = chassis->wheel_inertia[i] / work->dt;
        if (!isnan(work->wheel_torque[i]))
            work->wheel_torque[i] =
                (float)clamp(work->wheel_torque[i], lesser(-top - spin, 0) * per_spin,
                             greater(top - spin, 0) * per_spin);
    }
}
