// Advances the engine and the four wheels together, through everything that rubs between them.
#include "vehicle/powertrain.h"

#include <math.h>

enum { CRANK = WHEELS }; // the shafts are the wheels, then this
enum { ENGINE_FRICTION = WHEELS, CLUTCH, GEAR_LOSSES, DIFFERENTIAL, CONTACTS }; // after the brakes

static void gather_contacts(const Powertrain *powertrain, const PowertrainState *state,
                            const PowertrainWork *work, Quad wheel_capacity, Friction *contact) {
    double dt = work->dt;
    int left = powertrain->driven, right = left + 1;
    for (int i = 0; i < WHEELS; i++) {
        contact[i] = (Friction){.capacity = wheel_capacity[i] * dt};
        contact[i].gearing[i] = 1;
    }
    contact[ENGINE_FRICTION] = (Friction){{[CRANK] = 1}, work->engine_friction * dt};

    contact[CLUTCH] = (Friction){{[CRANK] = -1}, work->clutch_capacity * dt};
    contact[CLUTCH].gearing[left] = contact[CLUTCH].gearing[right] = work->ratio / 2;

    double losses = (1 - powertrain->gearbox.efficiency) * fabs(state->axle_torque);
    contact[GEAR_LOSSES] = (Friction){.capacity = losses * dt};
    contact[GEAR_LOSSES].gearing[left] = contact[GEAR_LOSSES].gearing[right] = 0.5;

    contact[DIFFERENTIAL] = (Friction){.capacity = work->lock_capacity * dt};
    contact[DIFFERENTIAL].gearing[left] = 1;
    contact[DIFFERENTIAL].gearing[right] = -1;
}

void driveline_solve(const Powertrain *powertrain, const Chassis *chassis, PowertrainState *state,
                     ChassisState *chassis_state, PowertrainWork *work, ChassisWork *chassis_work) {
    double dt = work->dt, per_second = 1 / dt;
    FrictionProblem problem;
    double speed[SHAFTS], impulse[CONTACTS];
    Quad mobility = 1 / chassis->wheel_inertia;
    // Spin is counted against the body, which pitches under the wheels.
    Quad free =
        chassis_work->wheel_torque * mobility - (float)chassis_state->angular_acceleration.y;
    for (int i = 0; i < WHEELS; i++) {
        problem.mobility[i] = mobility[i];
        speed[i] = chassis_state->wheel_speed[i] + free[i] * dt;
    }
    problem.mobility[CRANK] = 1 / powertrain->engine.inertia;
    speed[CRANK] = state->engine_speed + work->engine_torque * problem.mobility[CRANK] * dt;
    problem.count = CONTACTS;
    Quad capacity = chassis_work->brake_capacity + chassis_work->rolling_capacity;
    gather_contacts(powertrain, state, work, capacity, problem.contact);

    friction_solve(&problem, speed, state->grip, impulse);

    Quad gained = {0}, resisted = {0};
    for (int i = 0; i < WHEELS; i++) {
        gained[i] = (float)(speed[i] - chassis_state->wheel_speed[i]);
        resisted[i] = (float)impulse[i];
        chassis_state->wheel_speed[i] = speed[i];
    }
    chassis_work->spin_acceleration = gained * (float)per_second;
    // The brakes' share stays inside the car; that of rolling resistance comes from the ground.
    chassis_work->rolling_moment =
        resisted * (float)per_second * chassis_work->rolling_capacity / (capacity + 1e-9F);
    state->engine_speed = speed[CRANK];
    state->axle_torque = impulse[CLUTCH] * work->ratio * per_second;
    work->engine_torque += impulse[ENGINE_FRICTION] * per_second;
}
