// Gives the driven wheels the torque that the road takes from them, and as much more or less as
// brings their slip to the allowed one. It also brakes a wheel that outruns its neighbour, so that
// an open differential drives the other.
#include "vehicle/car.h"

#include <math.h>

static const double response_time = 0.03;   // s
static const float least_slip_speed = 0.6F; // m/s that a start may always have
static const float brake_gain = 150;        // N·m for each rad/s too many
static const double fastest_braking = 25;   // m/s: beyond this, one brake would upset the car
static const double converter_lead = 20;    // N·m more for each that a converter lacks

// Returns the part of each wheel's excess speed that its brake is seeing to.
static Quad brake_the_spinner(const Car *car, Quad excess, Quad allowance, CarWork *work) {
    const double *share = car->powertrain.share;
    Quad driven = {(float)(share[FL] > 0), (float)(share[FR] > 0), (float)(share[RL] > 0),
                   (float)(share[RR] > 0)};
    Quad lead = quad_min(excess - other_side(excess) - allowance, excess);
    float most =
        (float)(car->assists.traction.brake_torque *
                ramp(fabs(work->powertrain.road_speed), fastest_braking, fastest_braking / 2));
    Quad torque = driven * quad_clamp(lead * brake_gain, 0, most);
    work->chassis.brake_capacity += torque;
    work->active.traction |= quad_sum(torque) > 0;
    return torque / brake_gain;
}

void traction_control(const Car *car, CarState *state, CarWork *work) {
    const Powertrain *powertrain = &car->powertrain;
    const WheelSensors *sensors = &state->chassis.sensors;
    PowertrainWork *drive = &work->powertrain;
    int gear = state->powertrain.gear;
    if (!car->assists.traction.enabled || gear == 0 || drive->clutch_capacity == 0)
        return;
    float way = gear < 0 ? -1 : 1;
    Quad ground = way * sensors->ground_speed;
    Quad allowance =
        slip_scale(sensors) * quad_max(quad_abs(ground) * (float)car->assists.traction.slip,
                                       least_slip_speed / (sensors->radius + 1e-3F));
    Quad excess = way * wheel_speeds(&state->chassis) - ground - allowance;
    excess -= brake_the_spinner(car, excess, allowance, work);

    // The load is what the drive met in the last substep, losses and all. It makes up for its own
    // braking, but does not fight the driver's.
    Quad spared = car->chassis.wheel_inertia * sensors->spin_acceleration +
                  (work->controls.brake > 0 ? sensors->brake_torque : quad(0));
    double too_fast = -INFINITY, load = way * state->powertrain.axle_torque;
    for (int i = 0; i < WHEELS; i += 2) {
        if (powertrain->share[i] == 0)
            continue;
        too_fast = greater(too_fast, (excess[i] + excess[i + 1]) / 2);
        load -= way * (spared[i] + spared[i + 1]);
    }
    // Well within the allowance there is nothing to do, however suddenly the torque comes.
    if (too_fast < -0.6 * allowance[powertrain->share[FL] > 0 ? FL : RL])
        return;
    double gearing = fabs(drive->ratio) * drive->torque_ratio;
    double passed =
        (greater(load, 0) - powertrain->driven_inertia * too_fast / response_time) / gearing;
    double slipping = state->powertrain.engine_speed - drive->ratio * drive->axle_speed;
    if (slipping > 5 && powertrain->gearbox.type != GEARBOX_AUTOMATIC &&
        clutch_is_automatic(car, state)) {
        // In a start the clutch doses the torque, and the engine is kept from running away.
        if (!clutch_limit(&powertrain->clutch, greater(passed, 0), drive))
            return;
        passed = greater(passed, 0) +
                 powertrain->engine.inertia *
                     (car->assists.auto_clutch.launch - state->powertrain.engine_speed) /
                     (4 * response_time);
        work->active.traction = true;
    } else if (powertrain->gearbox.type == GEARBOX_AUTOMATIC && state->powertrain.lock_up == 0) {
        // A converter's torque follows the engine's speed, and so lags behind the throttle.
        passed += converter_lead * (passed - state->powertrain.clutch_torque);
    } else {
        passed -= powertrain->engine.inertia * fabs(drive->ratio) * too_fast / response_time;
    }
    double asked = fabs(drive->engine_torque) - drive->idle_torque;
    double allowed = passed + drive->engine_friction - drive->idle_torque;
    work->active.traction |= powertrain_cut(clamp(allowed / (asked + 1e-9), 0, 1), drive);
}
