#include "events.h"

// clang-format off
const EventInfo event_table[] = {
    {"reset",  SIGNAL_epoch,           SIGNAL_epoch,           true,  "The car was put somewhere else"},
    {"pause",  SIGNAL_paused,          SIGNAL_paused,          true,  "Paused or resumed"},
    {"owner",  SIGNAL_owner,           SIGNAL_owner,           true,  "Someone else drives"},
    {"safety", SIGNAL_safety,          SIGNAL_fault,           true,  "Armed, disarmed or faulted"},
    {"platform", SIGNAL_platform,      SIGNAL_platform_fault,  true,  "The platform is in another state"},
    {"wheel",  SIGNAL_wheel_connected, SIGNAL_wheel_connected, false, "The wheel came or went"},
    {"engine", SIGNAL_engine_running,  SIGNAL_engine_running,  false, "The engine started or stopped"},
    {"gear",   SIGNAL_gear,            SIGNAL_gear,            false, "Another gear is engaged"},
    {"lap",    SIGNAL_lap,             SIGNAL_last_lap_time,   false, "A lap is complete, or a reset has cleared the count"},
    {"sector", SIGNAL_sector,          SIGNAL_last_sector_time, false, "The car is in another sector"},
    {"cars",   SIGNAL_cars,            SIGNAL_cars,            false, "A car came or went"},
    {"drive",  SIGNAL_car,             SIGNAL_car,             true,  "The rig drives another car"},
    {"track",  SIGNAL_on_track,        SIGNAL_on_track,        false, "The car left or rejoined the track"},
    {"injection", SIGNAL_faults_active, SIGNAL_faults_active,  true,  "An injected fault began or ended"},
};
// clang-format on

static bool has_changed(int id, const Signals *before, const Signals *now) {
    return signal_whole(before, &signal_table[id], 0) != signal_whole(now, &signal_table[id], 0);
}

// A detail that is a state of its own, such as a fault, counts too.
bool event_happened(const EventInfo *event, const Signals *before, const Signals *now) {
    return has_changed(event->signal, before, now) ||
           (signal_table[event->detail].type == SIGNAL_STATE &&
            has_changed(event->detail, before, now));
}
