#include "evdev/profile.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>

PARAMETER_TABLE(ProfileParameters, PROFILE_PARAMETERS, "device")

static const double unknown_strength_share = 0.2;

static bool read_code(unsigned type, const char *key, const Text *text, int *code,
                      Problem *problem) {
    *code = UNBOUND;
    if (!*text->chars)
        return true;
    Text name = *text;
    for (char *letter = name.chars; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    char *end = NULL;
    long number = strtol(name.chars, &end, 10);
    if (*end)
        number = libevdev_event_code_from_name(type, name.chars);
    if (number < 0 || number > libevdev_event_type_get_max(type))
        return problem_blame(problem, key,
                             "%s is '%s', which is no evdev %s; `evtest` lists a "
                             "device's",
                             key, text->chars, type == EV_ABS ? "axis" : "button");
    *code = (int)number;
    return true;
}

static bool read_usb_id(const char *text, Profile *profile, Problem *problem) {
    const char *hex = "0123456789abcdefABCDEF";
    if (strlen(text) != 9 || strspn(text, hex) != 4 || text[4] != ':' || strspn(text + 5, hex) != 4)
        return problem_blame(problem, "usb_id", "usb_id is '%s'; write it like 046d:c24f", text);
    profile->vendor = (unsigned)strtoul(text, NULL, 16);
    profile->product = (unsigned)strtoul(text + 5, NULL, 16);
    return true;
}

bool profile_build(const ProfileParameters *parameters, Profile *profile, Problem *problem) {
    profile->parameters = *parameters;
    if (parameters->gears.count > MOST_GEARS)
        return problem_blame(problem, "gears", "give at most %d gears", MOST_GEARS);
    for (int i = 0; i < MOST_GEARS; i++)
        profile->button[BUTTON_FIRST_GEAR + i] =
            i < parameters->gears.count ? (int)parameters->gears.at[i] : UNBOUND;
#define AXIS(role, key) read_code(EV_ABS, #key, &parameters->key, &profile->axis[role], problem)
#define BUTTON(role, key) read_code(EV_KEY, #key, &parameters->key, &profile->button[role], problem)
    return read_usb_id(parameters->usb_id.chars, profile, problem) && AXIS(AXIS_STEER, steer) &&
           AXIS(AXIS_THROTTLE, throttle) && AXIS(AXIS_BRAKE, brake) && AXIS(AXIS_CLUTCH, clutch) &&
           BUTTON(BUTTON_SHIFT_UP, shift_up) && BUTTON(BUTTON_SHIFT_DOWN, shift_down) &&
           BUTTON(BUTTON_RESET, reset) && BUTTON(BUTTON_PAUSE, pause) && BUTTON(BUTTON_ARM, arm) &&
           BUTTON(BUTTON_HANDBRAKE, handbrake) && BUTTON(BUTTON_STARTER, starter) &&
           BUTTON(BUTTON_REVERSE, reverse);
}

double profile_ceiling(const Profile *profile, double ceiling) {
    const ProfileParameters *base = &profile->parameters;
    if (base->drive == BASE_UNKNOWN || base->drive == BASE_DIRECT)
        return 0;
    return base->peak_torque > 0 && base->peak_torque < ceiling ? base->peak_torque : ceiling;
}

double profile_level(const Profile *profile, double ceiling, double torque) {
    double peak = profile->parameters.peak_torque;
    return peak > 0 ? torque / peak : unknown_strength_share * torque / ceiling;
}
