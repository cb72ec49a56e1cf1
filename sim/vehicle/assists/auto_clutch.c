// The two assists that work the clutch.
#include "vehicle/car.h"

#include <stdlib.h>

// Grips with engine speed, like a centrifugal clutch, so it cannot stall the engine. While it slips
// in a start, more throttle makes it wait for more revs.
void auto_clutch(const Car *car, CarState *state, CarWork *work) {
    const Powertrain *powertrain = &car->powertrain;
    PowertrainWork *drive = &work->powertrain;
    int type = powertrain->gearbox.type;
    if (type == GEARBOX_AUTOMATIC || type == GEARBOX_DIRECT || !clutch_is_automatic(car, state))
        return;
    double speed = state->powertrain.engine_speed, shaft = drive->ratio * drive->axle_speed;
    double first = 1.1 * powertrain->engine.idle, span = 0.8 * powertrain->engine.idle;
    if (abs(state->powertrain.gear) == 1 && speed > shaft + 1)
        first = mix(first, greater(car->assists.auto_clutch.launch - span / 2, first),
                    work->controls.throttle * work->controls.throttle);
    double engagement = drive->running ? ramp(greater(speed, shaft), first, first + span) : 0;
    work->active.auto_clutch =
        clutch_limit(&powertrain->clutch, engagement * powertrain->clutch.capacity, drive) ||
        state->powertrain.shifting;
}

void anti_stall(const Car *car, CarState *state, CarWork *work) {
    const Powertrain *powertrain = &car->powertrain;
    if (!car->assists.anti_stall.enabled || !work->powertrain.running ||
        clutch_is_automatic(car, state) || state->powertrain.gear == 0)
        return;
    double idle = powertrain->engine.idle;
    double open = greater(car->assists.anti_stall.speed * idle, 1.1 * powertrain->engine.stall);
    double engagement = ramp(state->powertrain.engine_speed, open, idle);
    work->active.anti_stall = clutch_limit(
        &powertrain->clutch, engagement * powertrain->clutch.capacity, &work->powertrain);
}
