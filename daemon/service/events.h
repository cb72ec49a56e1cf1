// An event is the change of a watched signal, and carries the signals that say what happened.
#pragma once

#include "signals.h"

#include <jansson.h>

typedef struct {
    const char *name;
    SignalId signal;
    SignalId detail; // a second signal that it carries; the same as the first if there is none
    bool logged;
    const char *meaning;
} EventInfo;

enum { EVENT_COUNT = 9 };
extern const EventInfo event_table[EVENT_COUNT];

// A scalar signal for people: a state as its word.
json_t *signal_json(const Signals *signals, SignalId id);

// The event's own keys.
json_t *event_details(const EventInfo *event, const Signals *signals);
