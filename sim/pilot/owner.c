#include "pilot/owner.h"

#include "scalar.h"

static const double blend_time = 1; // s

bool owner_choose(const Inputs *inputs, double rim, Ownership *ownership) {
    if (inputs->remote_fresh || (inputs->wheel_present && controls_pedal_pressed(&inputs->wheel)))
        ownership->autopilot = false;
    Owner owner = inputs->remote_fresh    ? OWNER_REMOTE
                  : ownership->autopilot  ? OWNER_AUTOPILOT
                  : inputs->wheel_present ? OWNER_WHEEL
                                          : OWNER_NOBODY;
    Owner last = (Owner)ownership->owner;
    if (owner == last)
        return false;
    // A program that takes an idle car gets its steering exactly; the autopilot paces its own.
    bool at_once = owner == OWNER_AUTOPILOT || (owner == OWNER_REMOTE && last == OWNER_NOBODY);
    ownership->blend = at_once ? 0 : 1;
    ownership->blend_steer = rim;
    ownership->owner = (int32_t)owner;
    return true;
}

void owner_blend(double dt, Ownership *ownership, Controls *controls) {
    if (ownership->blend <= 0)
        return;
    ownership->blend = greater(ownership->blend - dt / blend_time, 0);
    controls->steer = (float)mix(controls->steer, ownership->blend_steer, ownership->blend);
}
