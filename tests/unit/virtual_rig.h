// The daemon's tick, mappings and force writers between virtual devices, on an injected clock.
#pragma once

#include "support.h"
#include "virtual_driver.h"

#include "live/tick.h"

// A wheel base with pedals, as a rig file names it and as it behaves.
typedef struct {
    const char *name, *setting;
    Habits habits;
    double peak, inertia, friction, damping; // N·m, kg·m², N·m, N·m·s/rad
    bool has_end_stops;
} Base;

enum { BASE_LG4FF, BASE_NEW_LG4FF, BASE_HIDPP, BASE_TMFF2, BASE_FANATEC, BASE_PIDFF, BASES };
extern const Base bases[BASES];

enum { RIG_DEVICES = 3, MOST_DELAY_MS = 16 };

typedef struct {
    bool attached, reader_stuck;
    Mapping mapping;
    Force force;
    bool has_force;
    VirtualDriver driver;
} VirtualDevice;

typedef struct {
    Links links;
    Tick tick;
    Setup *setup;
    Profiles profiles;
    VirtualDevice device[RIG_DEVICES]; // the rig's named ones, in order; the first has the rim
    int64_t now;
    bool tick_hung, process_stopped;

    Base base;
    bool held, reversed; // by a hand; the motor's sign
    int delay_ms;        // from the driver to the rim
    double rim, rim_rate, torque, delayed[MOST_DELAY_MS];
    double most_torque, most_change;
} VirtualRig;

// The base and all other named devices are plugged in, and have not yet reported.
#define RIG(base, ...) \
    rig_with(base, (const char *[]){(base)->setting, "discover=false", __VA_ARGS__, NULL})
VirtualRig *rig_with(const Base *base, const char **settings);
void rig_free(VirtualRig *rig);

// Every axis runs from 0 to 255 but ABS_X, which runs to 65535. Buttons above `last_button` lack.
void rig_plug(VirtualRig *rig, int index, int last_button);
void rig_unplug(VirtualRig *rig, int index);

void rig_run(VirtualRig *rig, int milliseconds);
void rig_send(VirtualRig *rig, int device, int type, int code, int value);
void rig_click(VirtualRig *rig, int device, int button);
const char *rig_command(VirtualRig *rig, CommandKind kind);

// Works whatever the first device that binds the pedal has bound to it.
void rig_pedal(VirtualRig *rig, Action pedal, double travel);

// A hand takes the rim there, at a pace that raises no alarm.
void rig_turn(VirtualRig *rig, double degrees_left);

// Sets the car going, as if it had been driven there, and arms.
void rig_cruise(VirtualRig *rig, double speed);

// In a steady right-hand bend with the force faded in.
VirtualRig *rig_cornering(VirtualRig *rig);

static inline const Signals *rig_signals(const VirtualRig *rig) {
    return &rig->tick.session.truth;
}

// Runs until the torque has been zero for a while, and returns how many milliseconds it lasted.
int rig_force_lasts(VirtualRig *rig);
