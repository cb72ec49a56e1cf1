// A device's parameters, checked and ready for use.
#pragma once

#include "controls.h"
#include "input/parameters.h"

#include <linux/input.h>

#define ACTION_ID(unused, name, ID, meaning) ACTION_##ID,
typedef enum {
    AXIS_ACTIONS(ACTION_ID, ) BUTTON_ACTIONS(ACTION_ID, ) ACTION_FIRST_GEAR,
    ACTIONS = ACTION_FIRST_GEAR + MOST_GEARS,
    AXIS_ACTION_COUNT = ACTION_HANDBRAKE + 1
} Action;

static inline uint64_t action_bit(Action action) {
    return UINT64_C(1) << action;
}

// One axis or button, in evdev's terms whatever the backend.
typedef struct {
    uint16_t type, code; // type 0 if unbound
    float from, to;      // where in the input's range the action is 0, and 1
} Binding;

enum { MOST_IDS = 8 };

typedef struct {
    DeviceParameters parameters;
    Text source;           // the name of its file, or its place in the rig
    bool named;            // by the rig, rather than found among the profiles
    uint32_t id[MOST_IDS]; // vendor, then product
    int ids;
    Binding binding[ACTIONS];
    uint64_t unconfirmed; // actions left unbound for that reason
} Profile;

bool profile_build(const DeviceParameters *parameters, Profile *profile, Problem *problem);

const AxisParameters *profile_axis(const Profile *profile, Action action);
uint64_t profile_actions(const Profile *profile); // those that it binds
const char *action_name(Action action);

// Reads an input such as -ABS_Z, ABS_HAT0X+, KEY_W or 300.
bool binding_parse(Backend backend, const char *text, Binding *binding, Problem *problem);

// The most torque that the base may be asked for, under the rig's `ceiling`. 0 means no force.
double profile_ceiling(const Profile *profile, double ceiling);

// The torque that counts as the base's full scale.
double profile_full_scale(const Profile *profile, double ceiling);
