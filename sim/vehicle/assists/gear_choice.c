// Which gear is wanted: by the lever, the paddles, the selector, or automatic shifting.
#include "vehicle/car.h"

#include <math.h>

static const double dwell = 0.8;                           // s in a gear before it is left
static const double rousing_time = 0.3, calming_time = 12; // s for urgency to go all the way
static const double paddle_hold = 8;                       // s
static const double reversing_speed = 2;                   // m/s: reverse is refused above this

static double revs_in(const Powertrain *powertrain, int gear, double road_speed) {
    return gearbox_ratio(&powertrain->gearbox, gear) * road_speed / powertrain->rolling_radius;
}

// One gear up or down at most. It goes by road speed, so wheelspin and locked wheels do not shift.
static int next_gear(const Car *car, int gear, double road_speed, double urgency) {
    const Powertrain *powertrain = &car->powertrain;
    const EngineParameters *engine = &powertrain->engine;
    const AutoShiftParameters *points = &car->assists.auto_shift;
    double up =
        mix(engine->idle, engine->limit, mix(points->gentle, points->urgent, urgency * urgency));
    double labouring = mix(engine->idle, engine->limit, 0.08);
    if (gear < powertrain->gearbox.ratios.count && revs_in(powertrain, gear, road_speed) > up &&
        revs_in(powertrain, gear + 1, road_speed) > labouring)
        return gear + 1;
    if (gear > 1 && revs_in(powertrain, gear - 1, road_speed) < 0.72 * up)
        return gear - 1;
    return gear;
}

static int settled_gear(const Car *car, double road_speed, double urgency) {
    int gear = 1;
    for (int i = 1; i < car->powertrain.gearbox.ratios.count; i++)
        gear = next_gear(car, gear, road_speed, urgency);
    return gear;
}

// Reverse waits in neutral for the car to slow. A forward gear may always catch a car rolling back.
static int reverse_if_slow(int from, double road_speed) {
    return from < 0 || road_speed <= reversing_speed ? -1 : 0;
}

// Electronics refuse a downshift that would over-rev the engine. Out of neutral, they take the
// lowest gear that does not.
static int harmless_gear(const Powertrain *powertrain, int asked, int from, double road_speed) {
    int gear = asked;
    while (gear < powertrain->gearbox.ratios.count &&
           revs_in(powertrain, gear, road_speed) > powertrain->engine.limit)
        gear++;
    if (gear == asked || from <= 0)
        return gear;
    return asked > from ? asked : from;
}

// Without a selector it is in drive; but an automatic would creep off, so it waits in park.
static Selector selected(const Car *car, const Controls *controls, bool has_moved_off) {
    if (controls_given(controls, CONTROL_SELECTOR))
        return (Selector)controls->selector;
    return car->powertrain.gearbox.type == GEARBOX_AUTOMATIC && !has_moved_off ? SELECTOR_PARK
                                                                               : SELECTOR_DRIVE;
}

int starting_gear(const Car *car, const Controls *controls, double road_speed) {
    if (controls_given(controls, CONTROL_GEAR))
        return (int)controls->gear;
    Selector range = selected(car, controls, road_speed != 0 || controls->throttle > 0);
    if (range != SELECTOR_DRIVE)
        return range == SELECTOR_REVERSE ? -1 : 0;
    if (car->assists.auto_shift.mode == AUTOMATIC_NEVER && road_speed == 0)
        return 0;
    return road_speed < 0 ? -1 : settled_gear(car, road_speed, controls->throttle);
}

static int automatic_gear(const Car *car, Selector range, const CarState *state,
                          const CarWork *work) {
    const PowertrainState *box = &state->powertrain;
    double road_speed = work->powertrain.road_speed, urgency = state->assists.urgency;
    if (range != SELECTOR_DRIVE)
        return range == SELECTOR_REVERSE ? reverse_if_slow(box->wanted_gear, road_speed) : 0;
    if (box->shifting)
        return box->wanted_gear;
    if (box->gear > 0)
        return box->shift_clock > dwell ? next_gear(car, box->gear, road_speed, urgency)
                                        : box->gear;
    // A car that was started rolling backwards stays in reverse, unless the driver selects D.
    if (box->gear < 0 && !state->assists.in_drive && road_speed < -reversing_speed)
        return -1;
    return settled_gear(car, road_speed, urgency);
}

static void note_driver(const Controls *controls, const PowertrainWork *work,
                        AssistState *assists) {
    assists->uses_clutch |= controls_given(controls, CONTROL_CLUTCH);
    bool in_drive =
        controls_given(controls, CONTROL_SELECTOR) && controls->selector == SELECTOR_DRIVE;
    if (in_drive && !assists->in_drive) {
        assists->uses_gears = false;
        assists->paddle_hold = 0;
    }
    assists->in_drive = in_drive;
    assists->uses_gears |= controls_given(controls, CONTROL_GEAR) || controls->shift != 0;
    assists->has_moved_off |= controls->throttle > 0 || fabs(work->road_speed) > 0.3;
    assists->paddle_hold =
        controls->shift != 0 ? paddle_hold : greater(assists->paddle_hold - work->dt, 0);
    // Lifting off or braking for a bend is no reason to shift up.
    double calming = controls->brake > 0 ? 0 : work->dt / calming_time;
    assists->urgency = clamp(controls->throttle, assists->urgency - calming,
                             assists->urgency + work->dt / rousing_time);
}

void gear_choice(const Car *car, CarState *state, CarWork *work) {
    const Controls *controls = &work->controls;
    const GearboxParameters *gearbox = &car->powertrain.gearbox;
    PowertrainState *box = &state->powertrain;
    AssistState *assists = &state->assists;
    note_driver(controls, &work->powertrain, assists);

    int mode = car->assists.auto_shift.mode, asked = box->wanted_gear + controls->shift;
    bool lever = controls_given(controls, CONTROL_GEAR);
    Selector range = selected(car, controls, assists->has_moved_off);
    // A gear that the paddles chose to stand or reverse in stays until they leave it.
    bool paddled = assists->paddle_hold > 0 || (assists->uses_gears && box->wanted_gear <= 0);
    bool ranged = controls_given(controls, CONTROL_SELECTOR) &&
                  (range != SELECTOR_DRIVE || box->wanted_gear <= 0);
    bool automatic = !lever && (ranged || (is_automatic(mode, assists->uses_gears) && !paddled));
    work->active.auto_shift = automatic;
    work->powertrain.by_hand =
        lever && gearbox->type == GEARBOX_MANUAL && !clutch_is_automatic(car, state);
    box->wants_park = automatic && range == SELECTOR_PARK;

    asked = (int)clamp(lever ? (int)controls->gear : asked, -1, gearbox->ratios.count);
    double road_speed = work->powertrain.road_speed;
    if (automatic)
        box->wanted_gear = automatic_gear(car, range, state, work);
    else if (asked < 0)
        box->wanted_gear = reverse_if_slow(box->wanted_gear, road_speed);
    else if (asked == box->wanted_gear || (lever && gearbox->type == GEARBOX_MANUAL))
        box->wanted_gear = asked;
    else
        box->wanted_gear = harmless_gear(&car->powertrain, asked, box->wanted_gear, road_speed);
}
