// How one model of wheel is wired. Device differences are data: see config/devices.
#pragma once

#include "controls.h"
#include "parameter.h"

typedef enum { BASE_UNKNOWN, BASE_GEARED, BASE_BELT, BASE_DIRECT } BaseDrive;
typedef enum { REST_AT_MAXIMUM, REST_AT_MINIMUM } PedalRest;

// clang-format off
#define PROFILE_PARAMETERS(P, G) \
    P(TEXT,   name,           ONE,      REQUIRED, 0, 0,    "Shown in `status`") \
    P(TEXT,   usb_id,         ONE,      REQUIRED, 0, 0,    "Vendor and product, as `lsusb` prints them") \
    P(CHOICE, drive,          ONE,      "unknown|geared|belt|direct", 0, 0, "An unknown or direct-drive base gets no force, as its sign is unconfirmed") \
    P(REAL,   peak_torque,    NM_NAMED, "0",      0,  100,  "At full scale; 0 if unknown, which limits the base to a fifth of full scale") \
    P(REAL,   rotation,       DEG,      "900",    40, 3000, "From stop to stop, unless the kernel driver reports it") \
    P(WHOLE,  update_rate,    HZ,       "125",    50, 1000, "Force updates that the kernel driver takes without a backlog") \
    P(TEXT,   steer,          ONE,      "ABS_X",  0, 0,     "Axis, by evdev name or number; it rises to the right") \
    P(TEXT,   throttle,       ONE,      "",       0, 0,     "Axis") \
    P(TEXT,   brake,          ONE,      "",       0, 0,     "Axis") \
    P(TEXT,   clutch,         ONE,      "",       0, 0,     "Axis") \
    P(CHOICE, pedals_rest_at, ONE,      "maximum|minimum", 0, 0, "What a released pedal reads") \
    P(TEXT,   shift_up,       ONE,      "",       0, 0,     "Button, by evdev name or number") \
    P(TEXT,   shift_down,     ONE,      "",       0, 0,     "Button") \
    P(LIST,   gears,          ONE,      "[]",     1, 767,   "Button numbers of an H-shifter's gears, first gear first") \
    P(TEXT,   reverse,        ONE,      "",       0, 0,     "Button of the H-shifter's reverse") \
    P(TEXT,   handbrake,      ONE,      "",       0, 0,     "Button") \
    P(TEXT,   starter,        ONE,      "",       0, 0,     "Button") \
    P(TEXT,   reset,          ONE,      "",       0, 0,     "Button: back to the start") \
    P(TEXT,   pause,          ONE,      "",       0, 0,     "Button: pauses and resumes") \
    P(TEXT,   arm,            ONE,      "",       0, 0,     "Button: arms the force, and clears a fault")
// clang-format on
PARAMETER_STRUCT(ProfileParameters, PROFILE_PARAMETERS)

typedef enum { AXIS_STEER, AXIS_THROTTLE, AXIS_BRAKE, AXIS_CLUTCH, AXES } AxisRole;

typedef enum {
    BUTTON_SHIFT_UP,
    BUTTON_SHIFT_DOWN,
    BUTTON_RESET,
    BUTTON_PAUSE,
    BUTTON_ARM,
    BUTTON_HANDBRAKE,
    BUTTON_STARTER,
    BUTTON_REVERSE,
    BUTTON_FIRST_GEAR,
    BUTTONS = BUTTON_FIRST_GEAR + MOST_GEARS
} ButtonRole;

enum { UNBOUND = -1 };

typedef struct {
    ProfileParameters parameters;
    unsigned vendor, product;
    int axis[AXES], button[BUTTONS]; // evdev codes
} Profile;

bool profile_build(const ProfileParameters *parameters, Profile *profile, Problem *problem);

// The most torque that the base may be asked for, under the rig's `ceiling`. 0 means no force.
double profile_ceiling(const Profile *profile, double ceiling);

// A torque as a share of the base's full scale.
double profile_level(const Profile *profile, double ceiling, double torque);
