#include "input/profile.h"

#include "curve.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

PARAMETER_TABLE(AxisParameters, AXIS_PARAMETERS, NULL)
PARAMETER_TABLE(DeviceParameters, DEVICE_PARAMETERS, "device")

static const double unknown_strength_share = 0.2;

#define ACTION_INFO(unused, name, ID, meaning) {#name, offsetof(DeviceParameters, name)},
static const struct {
    const char *name;
    size_t offset; // of its Text, which also begins an AxisParameters
} actions[ACTION_FIRST_GEAR] = {AXIS_ACTIONS(ACTION_INFO, ) BUTTON_ACTIONS(ACTION_INFO, )};

const char *action_name(Action action) {
    return action < ACTION_FIRST_GEAR ? actions[action].name : "gears";
}

const AxisParameters *profile_axis(const Profile *profile, Action action) {
    return (const void *)((const char *)&profile->parameters + actions[action].offset);
}

uint64_t profile_actions(const Profile *profile) {
    uint64_t bound = 0;
    for (Action action = 0; action < ACTIONS; action++)
        bound |= profile->binding[action].type ? action_bit(action) : 0;
    return bound;
}

static bool bind_action(Profile *profile, Action action, const char *text, Problem *problem) {
    if (!*text || binding_parse((Backend)profile->parameters.backend, text,
                                &profile->binding[action], problem))
        return true;
    problem_prefix(problem, "%s: ", action_name(action));
    return problem_also_blame(problem, action_name(action));
}

static bool check_axis(Profile *profile, Action action, Problem *problem) {
    const AxisParameters *axis = profile_axis(profile, action);
    const char *name = action_name(action);
    if (axis->to - axis->from < 0.02)
        return problem_blame(
            problem, name,
            "%s: `to` must be above `from`; to invert an input, put - before its name", name);
    if (curve_at(&axis->curve, 0) != 0)
        return problem_blame(problem, name, "%s: the curve must begin at [0, 0]", name);
    if (!axis->confirmed && profile->binding[action].type) {
        profile->unconfirmed |= action_bit(action);
        profile->binding[action].type = 0;
    }
    return true;
}

static bool read_gears(Profile *profile, Problem *problem) {
    Text list = profile->parameters.gears;
    char *rest = NULL;
    Action action = ACTION_FIRST_GEAR;
    for (char *word = strtok_r(list.chars, " ,", &rest); word; word = strtok_r(NULL, " ,", &rest)) {
        if (action == ACTIONS)
            return problem_blame(problem, "gears", "give at most %d gears", MOST_GEARS);
        if (!bind_action(profile, action++, word, problem))
            return false;
    }
    return true;
}

static bool read_ids(Profile *profile, Problem *problem) {
    const char *hex = "0123456789abcdefABCDEF";
    Text list = profile->parameters.usb_id;
    char *rest = NULL;
    for (char *id = strtok_r(list.chars, " ,", &rest); id; id = strtok_r(NULL, " ,", &rest)) {
        if (profile->ids == MOST_IDS || strlen(id) != 9 || strspn(id, hex) != 4 || id[4] != ':' ||
            strspn(id + 5, hex) != 4)
            return problem_blame(problem, "usb_id",
                                 "usb_id has '%s'; write up to %d like 046d:c24f", id, MOST_IDS);
        profile->id[profile->ids++] =
            (uint32_t)(strtoul(id, NULL, 16) << 16 | strtoul(id + 5, NULL, 16));
    }
    return true;
}

// With one input for both, every press of the brake would open the throttle.
static bool check_pedals_differ(const Profile *profile, Problem *problem) {
    const Binding *throttle = &profile->binding[ACTION_THROTTLE],
                  *brake = &profile->binding[ACTION_BRAKE];
    bool combined = throttle->from == brake->from && throttle->to != brake->to;
    if (throttle->type && throttle->type == brake->type && throttle->code == brake->code &&
        !combined)
        return problem_blame(problem, "throttle brake",
                             "throttle and brake have the same input; for "
                             "combined pedals write its halves, such as ABS_Y- and ABS_Y+");
    return true;
}

bool profile_build(const DeviceParameters *parameters, Profile *profile, Problem *problem) {
    *profile = (Profile){.parameters = *parameters};
    for (Action action = 0; action < ACTION_FIRST_GEAR; action++)
        if (!bind_action(profile, action, (const char *)parameters + actions[action].offset,
                         problem) ||
            (action < AXIS_ACTION_COUNT && !check_axis(profile, action, problem)))
            return false;
    return read_gears(profile, problem) && read_ids(profile, problem) &&
           check_pedals_differ(profile, problem);
}

double profile_ceiling(const Profile *profile, double ceiling) {
    const DeviceParameters *base = &profile->parameters;
    bool gentle = base->drive == BASE_GEARED || base->drive == BASE_BELT;
    if (base->steering != STEERING_RIM || (base->force_sign == SIGN_UNCONFIRMED && !gentle))
        return 0;
    return base->peak_torque > 0 && base->peak_torque < ceiling ? base->peak_torque : ceiling;
}

// A base of unknown strength is taken to be five times the default ceiling, so that a lower ceiling
// lowers its force and a higher one cannot raise it.
double profile_full_scale(const Profile *profile, double ceiling) {
    const double default_ceiling = 5;
    double peak = profile->parameters.peak_torque;
    return peak > 0
               ? peak
               : (ceiling > default_ceiling ? ceiling : default_ceiling) / unknown_strength_share;
}
