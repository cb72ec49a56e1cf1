// The CAN thread: it sends the newest signals on each message's cycle, and hands received controls
// to the tick. Nothing waits for it, and it waits for nothing but its next deadline.
#pragma once

#include "can/traffic.h"
#include "live/links.h"

#include <pthread.h>

typedef enum { BUS_OFF, BUS_UP, BUS_ABSENT, BUS_DOWN, BUS_BLOCKED, BUS_STALE, BUS_FAILED } BusState;

// One for each route. Only the atomic members are for other threads.
typedef struct {
    int64_t due;
    CanReception reception;
    _Atomic int64_t frames; // sent, or received
    _Atomic int64_t missed, timeouts, verdicts[FRAME_VERDICTS];
    atomic_bool timed_out;
} CanChannel;

// All zeros is a bus that is off.
typedef struct {
    CanPlan plan;
    CanChannel *channel;
    Text interface;
    int priority;
    Links *links;
    pthread_t thread;
    int socket;              // -1 while there is none
    int64_t retry;           // when to open one again
    int64_t refused_since;   // 0 while the bus takes frames
    int64_t stamp, fresh_at; // of the newest signals, and when they came
    atomic_int state;        // a BusState
    atomic_int error;        // the errno value behind it
} CanBus;

// Reads the files that the rig names. After a failure there is nothing to free.
bool can_load(CanBus *bus, const Document *rig, Problem *problem);
void can_free(CanBus *bus);

// The thread ends when the links say `stopping`. Joining returns false if it is stuck.
void can_start(CanBus *bus, Links *links);
bool can_join(CanBus *bus);

// These are for any thread.
json_t *can_status(const CanBus *bus);
const char *can_explain(BusState state, int error);
