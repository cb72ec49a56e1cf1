// Makes one driver's controls out of all the attached devices.
#pragma once

#include "live/links.h"

typedef struct {
    // What the rig file binds. A device that was only discovered does not compete for these.
    uint64_t named_actions;

    struct {
        uint32_t attachment;
        bool present;
        bool after_loss; // so its throttle counts only once it has been seen lifted
        uint64_t actions;
        uint8_t presses[ACTIONS];
    } seen[MOST_PORTS];

    uint64_t expected;  // steering, brake and stop, once a device has provided them
    bool throttle_held; // at zero, since a device was lost
    bool any_lost;
    bool clutch_used, lever_used, selector_used;
    Selector selector;
    float lever, cruise, headlights, indicator, hazard;
    double stick_rim;
} Cockpit;

// What the devices say in one tick.
typedef struct {
    bool present; // something to drive with
    Controls controls;
    uint64_t pressed, held, available;
    bool stop_missing; // an emergency stop is expected, and its device is not there

    int steering_port; // -1 if none
    uint32_t attachment;
    const Sample *steering;
} Hands;

void cockpit_read(Cockpit *cockpit, Links *links, const VehicleParameters *vehicle,
                  const Signals *signals, int64_t now, double dt, Hands *hands);

// After a reset, the automatics are back until the driver next uses lever or clutch.
void cockpit_reset(Cockpit *cockpit);
