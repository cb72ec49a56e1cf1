// The torque rises with the square of the travel from the bite point, as over a cushion spring.
#include "vehicle/powertrain.h"

#include <math.h>

static const double free_play = 0.05;  // pedal travel before the clutch begins to open
static const double unbreakable = 1e6; // N·m

bool clutch_limit(const ClutchParameters *clutch, double capacity, PowertrainWork *work) {
    if (capacity >= work->clutch_capacity)
        return false;
    work->clutch_capacity = capacity;
    work->clutch_pedal =
        capacity > 0 ? mix(clutch->bite, free_play, sqrt(capacity / clutch->capacity)) : 1;
    return true;
}

void clutch_press(const Powertrain *powertrain, const Controls *controls, PowertrainWork *work) {
    const ClutchParameters *clutch = &powertrain->clutch;
    work->clutch_pedal = gearbox_has_pedal(&powertrain->gearbox) ? controls->clutch : 0;
    double engagement = ramp(work->clutch_pedal, clutch->bite, free_play);
    work->clutch_capacity =
        is_electric(powertrain) ? unbreakable : clutch->capacity * engagement * engagement;
    clutch_limit(clutch, work->shift_limit, work);
}
