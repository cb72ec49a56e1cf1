// The service thread's side of the rig's `telemetry` and `streams`.
#pragma once

#include "send/feeds.h"
#include "service/relay.h"
#include "service/sockets.h"

#include <msgpack.h>

typedef struct {
    SendLists lists;
    Outlets *outlets;
    Feeds feeds;
    Listener stream[MOST_OUTLETS];
    Relay relay[MOST_OUTLETS];
    msgpack_sbuffer buffer;
} Sender;

// Before the tick starts. The problem is located. Close it in any case, before the sockets.
bool sender_open(Sender *sender, const Setup *setup, Sockets *sockets, Outlets *outlets,
                 Problem *problem);
bool sender_close(Sender *sender); // false if a relay is stuck

// Sends what the tick has left.
void sender_publish(Sender *sender);

// Adds its keys to the reply to `status`.
void sender_report(Sender *sender, json_t *status);
