// Advances the engine and the four wheels together, through everything that rubs between them.
#include "vehicle/powertrain.h"

#include <math.h>
#include <string.h>

enum { CRANK = WHEELS }; // the shafts are the wheels, then this
enum { ENGINE_FRICTION = CRANK, CLUTCH, OUTPUT_SHAFT, FIRST_DIFFERENTIAL }; // after the brakes
_Static_assert(FIRST_DIFFERENTIAL + DIFFERENTIALS == FRICTIONS, "every contact has a place");

static const double pawl_capacity = 1e6; // N·m

static void gather_contacts(const Powertrain *powertrain, const PowertrainState *state,
                            const PowertrainWork *work, Quad wheel_capacity,
                            FrictionProblem *problem) {
    static const double across[DIFFERENTIALS][SHAFTS] = {
        {1, -1, 0, 0}, {0, 0, 1, -1}, {0.5, 0.5, -0.5, -0.5}};
    double dt = work->dt, *capacity = problem->capacity;
    double *clutch = problem->gearing[CLUTCH - SHAFTS];
    double *output = problem->gearing[OUTPUT_SHAFT - SHAFTS];
    double losses = (1 - powertrain->gearbox.efficiency) * fabs(state->axle_torque) +
                    curve_at(&powertrain->gearbox.drag, fabs(work->axle_speed));
    capacity[ENGINE_FRICTION] = (work->engine_friction + work->regeneration) * dt;
    capacity[CLUTCH] = work->ratio == 0 ? 0 : work->clutch_capacity * dt;
    capacity[OUTPUT_SHAFT] = (state->in_park ? pawl_capacity : losses) * dt;
    for (int i = 0; i < WHEELS; i++) {
        capacity[i] = wheel_capacity[i] * dt;
        clutch[i] = work->ratio * powertrain->share[i];
        output[i] = powertrain->share[i];
    }
    clutch[CRANK] = -1;
    output[CRANK] = 0;
    memcpy(problem->gearing[FIRST_DIFFERENTIAL - SHAFTS], across, sizeof across);
    for (int i = 0; i < DIFFERENTIALS; i++)
        capacity[FIRST_DIFFERENTIAL + i] = work->lock_capacity[i] * dt;
}

// A converter's stator adds to the torque that the fluid passed in the last substep.
static double stator_torque(const PowertrainState *state, const PowertrainWork *work) {
    return (work->torque_ratio - 1) * clamp(state->clutch_torque, 0, work->pump_capacity) *
           work->ratio;
}

static void take_wheels(const double *speed, const double *impulse, Quad capacity,
                        ChassisState *state, ChassisWork *work) {
    Quad gained = {0}, resisted = {0};
    for (int i = 0; i < WHEELS; i++) {
        gained[i] = (float)(speed[i] - state->wheel_speed[i]);
        resisted[i] = (float)impulse[i];
        state->wheel_speed[i] = speed[i];
    }
    float per_second = (float)(1 / work->dt);
    Quad used = resisted * per_second / (capacity + 1e-9F);
    state->sensors.spin_acceleration = work->spin_acceleration = gained * per_second;
    state->sensors.brake_torque = -used * work->brake_capacity;
    // The brakes' share stays inside the car; that of rolling resistance comes from the ground.
    work->rolling_moment = used * work->rolling_capacity;
}

void driveline_solve(const Powertrain *powertrain, const Chassis *chassis, PowertrainState *state,
                     ChassisState *chassis_state, PowertrainWork *work, ChassisWork *chassis_work) {
    double dt = work->dt, stator = stator_torque(state, work);
    FrictionProblem problem;
    double speed[SHAFTS], impulse[FRICTIONS];
    Quad mobility = 1 / chassis->wheel_inertia;
    // Spin is counted against the body, which pitches under the wheels.
    Quad free =
        chassis_work->wheel_torque * mobility - (float)chassis_state->angular_acceleration.y;
    for (int i = 0; i < WHEELS; i++) {
        problem.mobility[i] = mobility[i];
        speed[i] = chassis_state->wheel_speed[i] +
                   (free[i] + stator * powertrain->share[i] * mobility[i]) * dt;
    }
    problem.mobility[CRANK] = 1 / powertrain->engine.inertia;
    speed[CRANK] = state->engine_speed + work->engine_torque * problem.mobility[CRANK] * dt;
    Quad capacity = chassis_work->brake_capacity + chassis_work->handbrake_capacity +
                    chassis_work->rolling_capacity;
    gather_contacts(powertrain, state, work, capacity, &problem);

    friction_solve(&problem, speed, state->grip, impulse);

    take_wheels(speed, impulse, capacity, chassis_state, chassis_work);
    state->engine_speed = speed[CRANK];
    state->clutch_torque = impulse[CLUTCH] / dt;
    state->axle_torque = state->clutch_torque * work->ratio + stator;
    work->resisted = impulse[ENGINE_FRICTION] / dt;
}
