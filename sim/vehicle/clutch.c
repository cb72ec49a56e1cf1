#include "vehicle/powertrain.h"

#include <math.h>
#include <stdlib.h>

static const double free_play = 0.05; // pedal travel before the clutch begins to open

// Grips with engine speed, like a centrifugal clutch, so it cannot stall the engine. While it slips
// in a start, more throttle makes it wait for more revs.
static double automatic_engagement(const Powertrain *powertrain, const Controls *controls,
                                   const PowertrainState *state, const PowertrainWork *work) {
    if (!work->running)
        return 0;
    double idle = powertrain->engine.idle, shaft = work->ratio * work->axle_speed;
    double first = 1.1 * idle, span = 0.8 * idle;
    if (abs(state->gear) == 1 && state->engine_speed > shaft + 1)
        first =
            mix(first, greater(powertrain->clutch.launch - span / 2, first), controls->throttle);
    return ramp(greater(state->engine_speed, shaft), first, first + span);
}

void clutch_press(const Powertrain *powertrain, const Controls *controls,
                  const PowertrainState *state, PowertrainWork *work) {
    const ClutchParameters *clutch = &powertrain->clutch;
    // The torque rises with the square of the travel from the bite point, as over a cushion spring.
    double engagement = ramp(controls->clutch, clutch->bite, free_play);
    engagement *= engagement;
    work->clutch_pedal = controls->clutch;

    double allowed = work->shift_engagement;
    if (!state->manual_clutch)
        allowed = lesser(allowed, automatic_engagement(powertrain, controls, state, work));
    if (allowed < engagement) {
        engagement = allowed;
        work->clutch_pedal = allowed > 0 ? mix(clutch->bite, free_play, sqrt(allowed)) : 1;
    }
    work->clutch_capacity = state->gear == 0 ? 0 : clutch->capacity * engagement;
}
