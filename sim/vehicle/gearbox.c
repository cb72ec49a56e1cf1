// Chooses the gear, and works throttle and clutch through a shift for a driver who does not.
#include "vehicle/powertrain.h"

#include <math.h>

// A shift's phases end at these shares of its time: the clutch opens, the revs are matched.
static const double opened = 0.2, matched = 0.6;
static const double match_gain = 0.03; // throttle for each rad/s that the engine is too slow
static const double dwell = 0.8;       // s in a gear before the automatic leaves it
static const double rousing_time = 0.3, calming_time = 12; // s for urgency to go all the way
static const double reversing_speed = 2; // m/s: above this, the paddles will not change direction

double gearbox_ratio(const GearboxParameters *gearbox, int gear) {
    if (gear == 0)
        return 0;
    return gearbox->final_drive * (gear < 0 ? -gearbox->reverse : gearbox->ratios.at[gear - 1]);
}

static double revs_in(const Powertrain *powertrain, int gear, double road_speed) {
    return gearbox_ratio(&powertrain->gearbox, gear) * road_speed / powertrain->rolling_radius;
}

// One gear up or down at most. It goes by road speed, so wheelspin and locked wheels do not shift.
static int next_gear(const Powertrain *powertrain, int gear, double road_speed, double throttle) {
    const EngineParameters *engine = &powertrain->engine;
    double up = mix(engine->idle, engine->limit, mix(0.35, 0.93, throttle * throttle));
    double labouring = mix(engine->idle, engine->limit, 0.08);
    if (gear < powertrain->gearbox.ratios.count && revs_in(powertrain, gear, road_speed) > up &&
        revs_in(powertrain, gear + 1, road_speed) > labouring)
        return gear + 1;
    if (gear > 1 && revs_in(powertrain, gear - 1, road_speed) < 0.72 * up)
        return gear - 1;
    return gear;
}

int gearbox_gear_for(const Powertrain *powertrain, double road_speed, double throttle) {
    int gear = 1;
    for (int i = 1; i < powertrain->gearbox.ratios.count; i++)
        gear = next_gear(powertrain, gear, road_speed, throttle);
    return gear;
}

// Paddles refuse a gear that would over-rev the engine or drive against the car's motion.
static int paddled_gear(const Powertrain *powertrain, int gear, int pulls, double road_speed) {
    int next = (int)clamp(gear + pulls, -1, powertrain->gearbox.ratios.count);
    bool over_revs = pulls < 0 && revs_in(powertrain, next, road_speed) > powertrain->engine.limit;
    bool opposes = next * road_speed < 0 && fabs(road_speed) > reversing_speed;
    return over_revs || opposes ? gear : next;
}

static void choose(const Powertrain *powertrain, const Controls *controls, double road_speed,
                   PowertrainState *state) {
    state->manual_clutch |= controls_given(controls, CONTROL_CLUTCH);
    state->manual_shifting |= controls_given(controls, CONTROL_GEAR) || controls->shift != 0;
    if (controls_given(controls, CONTROL_GEAR))
        state->wanted_gear = (int)lesser(controls->gear, powertrain->gearbox.ratios.count);
    else if (controls->shift != 0)
        state->wanted_gear =
            paddled_gear(powertrain, state->wanted_gear, controls->shift, road_speed);
    else if (state->manual_shifting || state->shifting)
        return;
    else if (state->gear <= 0 && road_speed > -reversing_speed)
        state->wanted_gear = gearbox_gear_for(powertrain, road_speed, controls->throttle);
    else if (state->gear > 0 && state->shift_clock > dwell)
        state->wanted_gear = next_gear(powertrain, state->gear, road_speed, state->urgency);
}

// Runs the shift sequence, and engages the wanted gear once the clutch is open.
static void sequence(const Powertrain *powertrain, PowertrainState *state, PowertrainWork *work) {
    const GearboxParameters *gearbox = &powertrain->gearbox;
    double phase = state->shift_clock / gearbox->shift_time;
    if (phase < opened) {
        work->shift_engagement = ramp(phase, opened, 0);
        work->throttle *= work->shift_engagement;
        return;
    }
    if (state->gear != state->wanted_gear) {
        state->gear = state->wanted_gear;
        state->shift_clock = opened * gearbox->shift_time;
        phase = opened;
    }
    double lacking = gearbox_ratio(gearbox, state->gear) * work->axle_speed - state->engine_speed;
    work->shift_engagement = ramp(phase, matched, 1);
    work->throttle = mix(clamp(match_gain * lacking, 0, 1), work->throttle, work->shift_engagement);
    state->shifting = phase < 1;
}

void gearbox_shift(const Powertrain *powertrain, const Controls *controls, PowertrainState *state,
                   PowertrainWork *work) {
    // Lifting off or braking for a bend is no reason to shift up.
    double calming = controls->brake > 0 ? 0 : work->dt / calming_time;
    double throttle = state->shifting ? 0 : controls->throttle;
    state->urgency =
        clamp(throttle, state->urgency - calming, state->urgency + work->dt / rousing_time);
    choose(powertrain, controls, work->road_speed, state);
    work->throttle = controls->throttle;
    work->shift_engagement = 1;
    state->shift_clock += work->dt;
    if (state->manual_clutch && controls_given(controls, CONTROL_GEAR)) {
        state->gear = state->wanted_gear;
        state->shifting = false;
    } else if (state->shifting) {
        sequence(powertrain, state, work);
    } else if (state->gear != state->wanted_gear) {
        state->shifting = true;
        state->shift_clock = 0;
    }
    work->ratio = gearbox_ratio(&powertrain->gearbox, state->gear);
}
