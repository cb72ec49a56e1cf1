#include "input/mapping.h"

#include "curve.h"

#include <math.h>

static const double end_zone = 0.01; // of a pedal's travel: worn ones miss their ends by this
static const double press_at = 0.6, release_at = 0.4; // for an axis used as a button

void mapping_start(Mapping *mapping, const Profile *profile, double rotation) {
    *mapping = (Mapping){.sample = {.profile = profile, .reach = rotation / 2}};
}

static double part(double x, double from, double to) {
    return fmin(fmax((x - from) / (to - from), 0), 1);
}

static float shape(const AxisParameters *axis, Action action, double share) {
    share = part(share, axis->from, axis->to);
    if (action != ACTION_STEER)
        return (float)curve_at(&axis->curve,
                               part(share, fmax(axis->dead_zone, end_zone), 1 - end_zone));
    double left = 1 - 2 * share;
    return (float)copysign(curve_at(&axis->curve, part(fabs(left), axis->dead_zone, 1)), left);
}

static double travel(const Mapping *mapping, Action action) {
    const Binding *binding = &mapping->sample.profile->binding[action];
    double share = part(mapping->input[action].value, mapping->input[action].minimum,
                        mapping->input[action].maximum);
    return part(share, binding->from, binding->to);
}

static void move(Mapping *mapping, Action action, int value, bool counts) {
    Sample *sample = &mapping->sample;
    mapping->input[action].value = value;
    double share = travel(mapping, action);
    if (action < AXIS_ACTION_COUNT) {
        sample->axis[action] = shape(profile_axis(sample->profile, action), action, share);
        sample->rim_known |= action == ACTION_STEER;
        return;
    }
    bool was_held = sample->held & action_bit(action),
         held = share > (was_held ? release_at : press_at);
    sample->presses[action] = (uint8_t)(sample->presses[action] + (counts && held && !was_held));
    sample->held = held ? sample->held | action_bit(action) : sample->held & ~action_bit(action);
}

// A report gives a device's whole state, so after one the throttle's value is true, event or not.
static void note_lift(Mapping *mapping) {
    Sample *sample = &mapping->sample;
    if (!sample->lifted && (sample->bound & action_bit(ACTION_THROTTLE)))
        sample->lifted = shape(profile_axis(sample->profile, ACTION_THROTTLE), ACTION_THROTTLE,
                               travel(mapping, ACTION_THROTTLE)) <= PEDAL_RELEASED;
}

// Axes read 0 until the device's first report, and on an inverted pedal 0 is flat to the floor. So
// a pedal counts as released until it reports, and any other axis as unknown while it reads its
// least.
void mapping_declare(Mapping *mapping, int type, int code, const struct input_absinfo *state) {
    for (Action action = 0; action < ACTIONS; action++) {
        const Binding *binding = &mapping->sample.profile->binding[action];
        if (binding->type != type || binding->code != code || state->maximum <= state->minimum)
            continue;
        mapping->sample.bound |= action_bit(action);
        mapping->input[action].minimum = state->minimum;
        mapping->input[action].maximum = state->maximum;
        mapping->input[action].value = state->value;
        bool pedal = action > ACTION_STEER && action < AXIS_ACTION_COUNT;
        bool reported = type != EV_ABS || (state->value > state->minimum &&
                                           (state->value != 0 || action == ACTION_STEER));
        if (!pedal && reported)
            move(mapping, action, state->value, false);
        if (action == ACTION_THROTTLE && type == EV_KEY) // a key's state is always known
            note_lift(mapping);
    }
}

void mapping_event(Mapping *mapping, const struct input_event *event) {
    if (event->type == EV_SYN && event->code == SYN_REPORT)
        note_lift(mapping);
    for (uint64_t left = mapping->sample.bound; left; left &= left - 1) {
        Action action = (Action)__builtin_ctzll(left);
        const Binding *binding = &mapping->sample.profile->binding[action];
        if (binding->type != event->type || binding->code != event->code)
            continue;
        int value = event->value;
        if (event->type == EV_REL)
            value = (int)fmin(fmax((double)mapping->input[action].value + value, 0), MOUSE_TRAVEL);
        move(mapping, action, value, true);
        if (action == ACTION_THROTTLE)
            note_lift(mapping);
    }
}

uint64_t mapping_missing(const Mapping *mapping) {
    return profile_actions(mapping->sample.profile) & ~mapping->sample.bound;
}
