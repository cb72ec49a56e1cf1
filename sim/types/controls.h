// What a driver does. One row gives the member, the `--inputs` column and the `input` key.
#pragma once

#include "problem.h"
#include "signals.h"

#include <stdint.h>

enum { MOST_GEARS = 10 };

// name, ID, least, most, stepped (whole numbers, held between rows), unit or words, meaning
// clang-format off
#define CONTROLS(C) \
    C(steer,     STEER,     -30, 30,         false, "rad", "Rim angle, left positive; the car's lock limits it") \
    C(throttle,  THROTTLE,  0,   1,          false, "",    "Accelerator pedal") \
    C(brake,     BRAKE,     0,   1,          false, "",    "Brake pedal") \
    C(clutch,    CLUTCH,    0,   1,          false, "",    "Clutch pedal, 1 pressed; giving it ends the automatic clutch") \
    C(handbrake, HANDBRAKE, 0,   1,          false, "",    "Handbrake lever") \
    C(gear,      GEAR,      -1,  MOST_GEARS, true,  "",    "-1 reverse, 0 neutral, 1 up; giving it ends automatic shifting") \
    C(starter,   STARTER,   0,   1,          true,  "",    "1 cranks the engine") \
    C(ignition,  IGNITION,  0,   1,          true,  "",    "0 switches the engine off; on unless given") \
    C(selector,  SELECTOR,  0,   3,          true,  SELECTOR_WORDS, "Lever of automatic shifting, by letter or number; `gear` outranks it") \
    C(boost,     BOOST,     0,   1,          true,  "",    "1 holds the push-to-pass button") \
    C(cruise,    CRUISE,    0,   150,        false, "m/s", "Cruise control's set speed; 0 is off. Braking cancels it until the value changes") \
    C(headlights, HEADLIGHTS, 0, 2,          true,  HEADLIGHT_WORDS, "Light switch") \
    C(indicator, INDICATOR, -1,  1,          true,  "",    "1 left, -1 right") \
    C(hazard,    HAZARD,    0,   1,          true,  "",    "1 flashes both indicators") \
    WHEEL_CONTROLS(C, wheel_torque,      WHEEL_TORQUE,      -1e5, "Drive torque added at the wheel, until its tread does 150 m/s") \
    WHEEL_CONTROLS(C, wheel_brake,       WHEEL_BRAKE,       0,    "Brake torque added at the wheel") \
    WHEEL_CONTROLS(C, wheel_brake_limit, WHEEL_BRAKE_LIMIT, 0,    "The most that its service brake may hold; no limit unless given")

#define WHEEL_CONTROLS(C, name, ID, least, meaning) \
    C(name##_fl, ID##_FL, least, 1e5, false, "N·m", meaning) \
    C(name##_fr, ID##_FR, least, 1e5, false, "N·m", "The same, front right") \
    C(name##_rl, ID##_RL, least, 1e5, false, "N·m", "Rear left") \
    C(name##_rr, ID##_RR, least, 1e5, false, "N·m", "Rear right")
// clang-format on

#define CONTROL_ID(name, ID, ...) CONTROL_##ID,
typedef enum { CONTROLS(CONTROL_ID) CONTROL_COUNT } ControlId;

_Static_assert(CONTROL_COUNT <= 32, "each has a bit of `given`");

#define CONTROL_MEMBER(name, ...) float name;
typedef struct {
    union {
        struct {
            CONTROLS(CONTROL_MEMBER)
        };
        float value[CONTROL_COUNT];
    };
    uint32_t given; // one bit for each control that this driver uses
    int32_t shift;  // paddle pulls in this tick, up positive
} Controls;

static inline bool controls_given(const Controls *controls, ControlId id) {
    return (controls->given >> id) & 1U;
}

static inline void controls_give(Controls *controls, ControlId id, float value) {
    controls->value[id] = value;
    controls->given |= 1U << id;
}

// Replaces the controls that `over` gives.
static inline void controls_override(Controls *controls, const Controls *over) {
    for (uint32_t left = over->given; left; left &= left - 1)
        controls_give(controls, (ControlId)__builtin_ctz(left), over->value[__builtin_ctz(left)]);
}

static inline bool controls_pedal_pressed(const Controls *controls) {
    const float clearly = 0.1F; // more than a resting foot or a noisy potentiometer
    return controls->throttle > clearly || controls->brake > clearly || controls->clutch > clearly;
}

typedef struct {
    const char *name;
    double least, most;
    bool stepped;
    const char *unit;
    const char *meaning;
} ControlInfo;

extern const ControlInfo control_table[CONTROL_COUNT];

// The words that stand for its values from 0 up, or NULL.
const char *control_words(ControlId id);

static inline const char *control_unit(ControlId id) {
    return control_words(id) ? "" : control_table[id].unit;
}

// Returns CONTROL_COUNT for a name that is not a control.
ControlId control_find(const char *name);

// Gives the control a user's value, if a car with `gears` forward gears can take it.
bool controls_accept(Controls *controls, ControlId id, double value, int gears, Problem *problem);

// Gives it the nearest value that it can take.
void controls_force(Controls *controls, ControlId id, double value);
