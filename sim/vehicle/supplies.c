// Takes what the engine or motor really did, after the assists, out of the tank or battery.
#include "vehicle/powertrain.h"

#include <math.h>

static const double petrol_heat = 43e6; // J/kg

void supplies_draw(const Powertrain *powertrain, PowertrainState *state, PowertrainWork *work) {
    double power = work->engine_torque * state->engine_speed;
    work->fuel_flow = work->battery_power = 0;
    if (is_electric(powertrain)) {
        double efficiency = powertrain->battery.efficiency;
        power += work->resisted * state->engine_speed * work->regeneration /
                 (work->regeneration + work->engine_friction + 1e-9);
        work->battery_power = power > 0 ? power / efficiency : power * efficiency;
        state->battery_used += work->battery_power * work->dt;
    } else if (work->running) {
        // Willans's line: fuel goes with the work on the pistons, friction included.
        work->fuel_flow = fabs(power) / (powertrain->fuel.efficiency * petrol_heat);
        state->fuel_used += work->fuel_flow * work->dt;
    }
}
