// Everything that crosses between the daemon's threads. Newest values go in mailboxes; whatever
// must not be missed or reordered goes in rings. Each has one writer and one reader.
#pragma once

#include "evdev/mapping.h"
#include "live/histogram.h"
#include "live/mailbox.h"
#include "live/ring.h"
#include "setup.h"

#include <sys/eventfd.h>

typedef struct {
    WheelSample sample;
    int64_t stamp; // the reader renews it even while the wheel is silent
} WheelReport;

typedef struct {
    Controls controls;
    int64_t stamp; // 0 before the first
} RemoteInput;

typedef struct {
    double level; // of full scale, left positive
    int64_t stamp;
} ForceDemand;

typedef enum {
    COMMAND_RESET,
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_ARM,
    COMMAND_DISARM,
    COMMAND_ESTOP,
    COMMAND_AUTOPILOT,
    COMMAND_SWAP,
} CommandKind;

// The tick sends each one back when it is done, in the same order.
typedef struct {
    CommandKind kind;
    bool flag;           // AUTOPILOT: on. SWAP: the car must go back to the start
    const Setup *setup;  // SWAP
    const char *refusal; // filled in by the tick; NULL if it was carried out
} Command;

// A watched signal has changed.
typedef struct {
    int event;    // in the event table
    int64_t lost; // changes before this one that found the ring full
    Signals signals;
} Change;

typedef struct {
    char text[PROBLEM_SIZE];
} Note;

typedef struct {
    Histogram lateness, step;
    _Atomic int64_t cycles; // rises while paused too
    _Atomic int64_t overruns, skipped, unpublished;
} Timing;

enum { MOST_COMMANDS = 64 };

typedef struct {
    MAILBOX(WheelReport) wheel;            // reader -> tick
    MAILBOX(ForceDemand) force;            // tick -> writer
    MAILBOX(RemoteInput) remote;           // service -> tick
    MAILBOX(Signals) newest;               // tick -> service
    RING(Command, MOST_COMMANDS) commands; // service -> tick
    RING(Command, MOST_COMMANDS) done;     // tick -> service
    RING(Signals, 1024) states;            // tick -> service
    RING(Change, 128) changes;             // tick -> service
    RING(Note, 8) wheel_notes;             // reader -> service
    Timing timing;                         // tick -> service
    atomic_bool estop;                     // service -> tick and writer; it waits behind nothing
    atomic_bool force_ready;               // writer -> tick
    atomic_bool stopping;
    int wake; // an eventfd that the service thread sleeps on
} Links;

static inline void links_wake_service(const Links *links) {
    eventfd_write(links->wake, 1);
}
