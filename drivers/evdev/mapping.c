#include "evdev/mapping.h"

#include <string.h>

static const double dead_zone = 0.01; // of a pedal's travel, at either end
static const float clutch_in_use = 0.3F;

void mapping_attach(Mapping *mapping, const Profile *profile, double rotation) {
    Mapping fresh = {.sample = {.profile = profile, .reach = rotation / 2}};
    memcpy(fresh.sample.presses, mapping->sample.presses, sizeof fresh.sample.presses);
    *mapping = fresh;
}

static double within_unit(double x) {
    return x < 0 ? 0 : x > 1 ? 1 : x;
}

static void move_axis(Mapping *mapping, AxisRole role, int value) {
    const struct input_absinfo *range = &mapping->range[role];
    WheelSample *sample = &mapping->sample;
    double span = (double)range->maximum - range->minimum;
    if (span <= 0)
        return;
    double share = within_unit(((double)value - range->minimum) / span);
    if (role == AXIS_STEER) {
        sample->controls.steer = (float)((1 - 2 * share) * sample->reach);
        sample->rim_known = true;
        return;
    }
    if (sample->profile->parameters.pedals_rest_at == REST_AT_MAXIMUM)
        share = 1 - share;
    float pedal = (float)within_unit((share - dead_zone) / (1 - 2 * dead_zone));
    if (role == AXIS_THROTTLE)
        sample->controls.throttle = pedal;
    else if (role == AXIS_BRAKE)
        sample->controls.brake = pedal;
    else if (pedal > clutch_in_use || controls_given(&sample->controls, CONTROL_CLUTCH))
        controls_give(&sample->controls, CONTROL_CLUTCH, pedal);
}

// Axes read 0 until the device's first report, and on an inverted pedal 0 is flat to the floor. So
// a pedal counts as released until it reports, and the rim as unknown while it reads 0.
void mapping_prime(Mapping *mapping, AxisRole role, const struct input_absinfo *range) {
    mapping->range[role] = *range;
    if (role == AXIS_STEER && range->value != 0)
        move_axis(mapping, role, range->value);
}

// Each gear of an H-shifter is a held button, and neutral is none.
static float lever_gear(const Mapping *mapping) {
    for (int role = BUTTON_REVERSE; role < BUTTONS; role++)
        if (mapping->held[role])
            return role == BUTTON_REVERSE ? -1 : (float)(role - BUTTON_FIRST_GEAR + 1);
    return 0;
}

static void press(Mapping *mapping, ButtonRole role, bool down) {
    Controls *controls = &mapping->sample.controls;
    bool pressed = down && !mapping->held[role];
    mapping->held[role] = down;
    if (role >= BUTTON_REVERSE)
        controls_give(controls, CONTROL_GEAR, lever_gear(mapping));
    else if (role == BUTTON_HANDBRAKE)
        controls->handbrake = down ? 1 : 0;
    else if (role == BUTTON_STARTER)
        controls->starter = down ? 1 : 0;
    else if (pressed)
        mapping->sample.presses[role]++;
    // Paddles and lever take turns: whichever was used last has the gearbox.
    if (pressed && (role == BUTTON_SHIFT_UP || role == BUTTON_SHIFT_DOWN))
        controls->given &= ~(1U << CONTROL_GEAR);
}

void mapping_event(Mapping *mapping, const struct input_event *event) {
    const Profile *profile = mapping->sample.profile;
    for (AxisRole role = 0; event->type == EV_ABS && role < AXES; role++)
        if (profile->axis[role] == event->code)
            move_axis(mapping, role, event->value);
    for (ButtonRole role = 0; event->type == EV_KEY && role < BUTTONS; role++)
        if (profile->button[role] == event->code)
            press(mapping, role, event->value != 0);
}
