// Gets from the engaged gear to the wanted one, in the way of each kind of gearbox.
#include "vehicle/powertrain.h"

#include <math.h>

// An interrupted shift's phases end at these shares of its time: drive off, revs matched.
static const double opened = 0.2, matched = 0.6;
static const double match_gain = 0.03; // throttle for each rad/s that the engine is too slow
static const double synchro_reach = 250 * RPM; // the difference that goes in without the clutch
static const double parking_speed = 1;         // m/s: above this, the pawl only rattles

double gearbox_ratio(const GearboxParameters *gearbox, int gear) {
    if (gearbox->type == GEARBOX_DIRECT)
        return gearbox->final_drive * gearbox->ratios.at[0];
    if (gear == 0)
        return 0;
    return gearbox->final_drive * (gear < 0 ? -gearbox->reverse : gearbox->ratios.at[gear - 1]);
}

static double lacking_speed(const Powertrain *powertrain, int gear, const PowertrainState *state,
                            const PowertrainWork *work) {
    return gearbox_ratio(&powertrain->gearbox, gear) * work->axle_speed - state->engine_speed;
}

// The lever leaves a gear at any time. It enters one only with the clutch down or the revs matched.
static void shift_by_hand(const Powertrain *powertrain, const Controls *controls,
                          PowertrainState *state, PowertrainWork *work) {
    state->shifting = false;
    if (state->gear == state->wanted_gear)
        return;
    bool declutched = controls->clutch > 0.85 * powertrain->clutch.bite;
    work->grinding =
        state->wanted_gear != 0 && !declutched &&
        fabs(lacking_speed(powertrain, state->wanted_gear, state, work)) > synchro_reach;
    state->gear = work->grinding ? 0 : state->wanted_gear;
}

// Drive off, next gear, match the revs, drive on.
static void shift_interrupted(const Powertrain *powertrain, PowertrainState *state,
                              PowertrainWork *work) {
    const GearboxParameters *gearbox = &powertrain->gearbox;
    double phase = state->shift_clock / gearbox->shift_time, engagement = ramp(phase, opened, 0);
    if (phase < opened) {
        work->throttle *= engagement;
    } else {
        // A sequential box has to pass through every gear on the way.
        if (state->gear == state->leaving_gear)
            state->gear = gearbox->type == GEARBOX_SEQUENTIAL
                              ? (int)clamp(state->wanted_gear, state->gear - 1, state->gear + 1)
                              : state->wanted_gear;
        engagement = ramp(phase, matched, 1);
        double blip = clamp(match_gain * lacking_speed(powertrain, state->gear, state, work), 0, 1);
        work->throttle = mix(blip, work->throttle, engagement);
    }
    work->shift_limit = engagement * powertrain->clutch.capacity;
    state->shifting = phase < 1;
}

// Two clutches hand over without a gap. The engine is given the torque that takes it to the new
// speed in the time left, and the gear whose clutch slips the right way carries the rest.
static void shift_under_load(const Powertrain *powertrain, PowertrainState *state,
                             PowertrainWork *work) {
    double left = powertrain->gearbox.shift_time - state->shift_clock;
    state->shifting = left > work->dt && state->wanted_gear > 0;
    if (!state->shifting) {
        state->gear = state->wanted_gear;
        return;
    }
    double lacking = greater(lacking_speed(powertrain, state->wanted_gear, state, work),
                             powertrain->engine.idle - state->engine_speed);
    double speeding = powertrain->engine.inertia * lacking / left;
    double torque = clamp(work->throttle * work->full_torque + speeding, 0, work->full_torque);
    double passed = torque - work->engine_friction - speeding;
    bool upward = state->wanted_gear > state->leaving_gear;
    state->gear = (passed > 0) == upward ? state->wanted_gear : state->leaving_gear;
    work->throttle = torque / (work->full_torque + 1e-9);
    work->shift_limit = fabs(passed);
}

static void shift_by_itself(const Powertrain *powertrain, PowertrainState *state,
                            PowertrainWork *work) {
    if (!state->shifting && state->gear != state->wanted_gear) {
        state->shifting = true;
        state->shift_clock = 0;
        state->leaving_gear = state->gear;
    }
    if (!state->shifting)
        return;
    if (!gearbox_has_pedal(&powertrain->gearbox) && state->leaving_gear > 0)
        shift_under_load(powertrain, state, work);
    else
        shift_interrupted(powertrain, state, work);
}

void gearbox_shift(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                   PowertrainWork *work) {
    work->throttle = work->demand = curve_at(&powertrain->engine.pedal, controls->throttle);
    work->shift_limit = INFINITY;
    work->grinding = false;
    state->shift_clock += work->dt;
    state->in_park =
        state->wants_park && (state->in_park || fabs(work->road_speed) < parking_speed);
    if (is_electric(powertrain))
        state->gear = state->wanted_gear;
    else if (work->by_hand)
        shift_by_hand(powertrain, controls, state, work);
    else
        shift_by_itself(powertrain, state, work);
    work->ratio = gearbox_ratio(&powertrain->gearbox, state->gear);
}
