#include "service/events.h"

// clang-format off
const EventInfo event_table[] = {
    {"reset",  SIGNAL_epoch,           SIGNAL_epoch,           true,  "The car is back at the start"},
    {"pause",  SIGNAL_paused,          SIGNAL_paused,          true,  "Paused or resumed"},
    {"owner",  SIGNAL_owner,           SIGNAL_owner,           true,  "Someone else drives"},
    {"safety", SIGNAL_safety,          SIGNAL_fault,           true,  "Armed, disarmed or faulted"},
    {"wheel",  SIGNAL_wheel_connected, SIGNAL_wheel_connected, false, "The wheel came or went"},
    {"engine", SIGNAL_engine_running,  SIGNAL_engine_running,  false, "The engine started or stopped"},
    {"gear",   SIGNAL_gear,            SIGNAL_gear,            false, "Another gear is engaged"},
    {"lap",    SIGNAL_lap,             SIGNAL_last_lap_time,   false, "A lap is complete, or a reset has cleared the count"},
    {"track",  SIGNAL_on_track,        SIGNAL_on_track,        false, "The car left or rejoined the track"},
};
// clang-format on

json_t *signal_json(const Signals *signals, SignalId id) {
    const SignalInfo *info = &signal_table[id];
    if (signal_is_real(info))
        return json_real(signal_real(signals, info, 0));
    int64_t whole = signal_whole(signals, info, 0);
    if (info->type != SIGNAL_STATE)
        return info->type == SIGNAL_BOOL ? json_boolean(whole) : json_integer(whole);
    int length = 0;
    const char *word = word_at(info->unit, (int)whole, &length);
    return json_stringn(word, (size_t)length);
}

json_t *event_details(const EventInfo *event, const Signals *signals) {
    return json_pack("{soso}", signal_table[event->signal].name,
                     signal_json(signals, event->signal), signal_table[event->detail].name,
                     signal_json(signals, event->detail));
}
