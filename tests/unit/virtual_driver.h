// A kernel driver and the motor behind it, with the habits that the real ones' source shows. Time
// is in milliseconds, and moves only when the test says so.
#pragma once

#include "input/backend.h"

#include <stdint.h>

typedef struct {
    int command_ms;      // what each command takes on the wire
    int queue_depth;     // beyond which new commands vanish silently; 0 for endless
    bool newest_wins;    // an update replaces one that is still waiting
    bool update_renews;  // the effect's length starts again with an update
    bool close_race;     // ff-memless: a stop or close between an update and its timer does nothing
    bool only_changes;   // pidff: an update to the level that it last took is not sent
    bool zero_is_silent; // a length of 0 plays nothing
    bool has_damper, has_rumble;
} Habits;

typedef struct {
    enum { DRIVER_UPDATE, DRIVER_PLAY, DRIVER_STOP } kind;
    struct ff_effect effect;
} DriverCommand;

enum { DRIVER_SLOTS = 4, DRIVER_QUEUE = 8192 };

typedef struct {
    Habits habits;
    int64_t now, busy_until;
    DriverCommand queue[DRIVER_QUEUE];
    int head, waiting;
    struct {
        bool used;
        struct ff_effect taken, playing; // by the kernel, and by the device
        int64_t ends;
    } slot[DRIVER_SLOTS];
    bool in_gap, stranded;

    // For the tests.
    int most_waiting, dropped, commands;
    int bad_lengths, bad_directions;
    int calls_until_killed; // if positive, the process dies after that many more
    bool killed;
} VirtualDriver;

Device virtual_device(VirtualDriver *driver);
void driver_advance(VirtualDriver *driver);

// What the kernel does when the process is gone.
void driver_close(VirtualDriver *driver);

// Shares of full scale. The damper's is for one turn a second.
double driver_level(const VirtualDriver *driver, double rim_rate);
double driver_rumble(const VirtualDriver *driver);
int driver_effects(const VirtualDriver *driver);
