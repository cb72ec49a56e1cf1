// An ideal ABS: it knows the ground speed and has no hydraulic delay, so it holds the slip steady
// where a real one cycles around it.
#include "vehicle/car.h"

static const float response_time = 0.012F; // s in which it would close an error in wheel speed
static const float least_speed = 1.0F;     // m/s: below this the wheels may lock

void anti_lock(const Car *car, CarState *state, CarWork *work) {
    const AbsParameters *abs = &car->assists.abs;
    const WheelSensors *sensors = &state->chassis.sensors;
    Quad asked = work->chassis.brake_capacity;
    if (!abs->enabled || (quad_sum(asked) == 0 && work->powertrain.regeneration == 0))
        return;
    Quad way = quad_sign(sensors->ground_speed), ground = quad_abs(sensors->ground_speed);
    Quad allowance = ground * (float)abs->slip * slip_scale(sensors);
    Quad spare = way * wheel_speeds(&state->chassis) - ground + allowance;
    // The torque that would have held the wheel's speed in the last substep, and some for the
    // error.
    Quad allowed =
        way * sensors->brake_torque +
        car->chassis.wheel_inertia * (way * sensors->spin_acceleration + spare / response_time);
    // A wheel that is still far from locking may take any torque, however suddenly.
    QuadMask watched = (ground * sensors->radius > least_speed) & (spare < allowance / 2);
    allowed = quad_select(watched, quad_max(allowed, quad(0)), quad(__builtin_inff()));
    if (abs->select_low)
        allowed[RL] = allowed[RR] = quad_min(allowed, other_side(allowed))[RL];
    work->chassis.brake_capacity = quad_min(asked, allowed);
    work->active.abs = quad_sum(asked - work->chassis.brake_capacity) > 0;

    // On ice, regeneration alone can lock the wheels.
    Quad margin = quad_select(watched, quad_clamp(2 * spare / allowance, 0, 1), quad(1));
    margin = quad_min(margin, other_side(margin));
    double kept = lesser(margin[FL], margin[RL]);
    work->active.abs |= kept < 1 && work->powertrain.regeneration > 0;
    work->powertrain.regeneration *= kept;
}
