// What crosses between the tick and the other threads. Newest values go in mailboxes; whatever
// must not be missed or reordered goes in rings. Each has one writer and one reader.
#pragma once

#include "input/force.h"
#include "input/mapping.h"
#include "live/histogram.h"
#include "live/mailbox.h"
#include "live/outlets.h"
#include "live/ring.h"
#include "motion/exchange.h"
#include "motion/ride.h"
#include "setup.h"

#include <semaphore.h>
#include <sys/eventfd.h>

enum { MOST_PORTS = 8, ROSTER_LINES = 16 };

typedef struct {
    Sample sample;
    uint32_t attachment; // rises with each device that the port takes
    int64_t stamp;       // the reader renews it even while the device is silent
} PortReport;

// Between the tick and one device's threads.
typedef struct {
    MAILBOX(PortReport) input;
    MAILBOX(ForceDemand) force;
    int wake;            // an eventfd that the writer sleeps on
    uint32_t attachment; // the reader's
    atomic_bool force_ready, has_damper;
} PortLinks;

typedef struct {
    Controls controls;
    int64_t stamp; // 0 before the first
} RemoteInput;

typedef enum {
    COMMAND_RESET,
    COMMAND_PAUSE,
    COMMAND_RESUME,
    COMMAND_ARM,
    COMMAND_DISARM,
    COMMAND_DISARM_WHEEL,
    COMMAND_DISARM_PLATFORM,
    COMMAND_ARM_PLATFORM,
    COMMAND_PARK,
    COMMAND_JOG,
    COMMAND_ESTOP,
    COMMAND_AUTOPILOT,
    COMMAND_SWAP,
    COMMAND_EDIT,
    COMMAND_SNAPSHOT,
} CommandKind;

// The tick sends each one back when it is done, in the same order.
typedef struct {
    CommandKind kind;
    bool flag;           // AUTOPILOT: on. SWAP: a new world. ARM_PLATFORM, PARK: seen to be parked
    const Setup *setup;  // SWAP
    const char *refusal; // filled in by the tick; NULL if it was carried out
    const Edit *edit;    // EDIT; for SWAP, one that needs the new setup, or NULL
    Session *snapshot;   // SNAPSHOT: where it goes
    Jog jog;             // JOG
    int32_t last_id;     // filled in by the tick: the number of the newest car
} Command;

// A watched signal has changed, or something has happened to a car.
typedef struct {
    int event;    // in the event table; -1 for an incident
    int64_t lost; // changes before this one that found no room
    Signals signals;
    Incident incident;
} Change;

// A line for people about each device.
typedef struct {
    unsigned revision;
    int count;
    char line[ROSTER_LINES][512];
} Roster;

typedef struct {
    Histogram lateness, step;
    _Atomic int64_t cycles; // rises while paused too
    _Atomic int64_t overruns, skipped, unpublished;
} Timing;

enum { MOST_COMMANDS = 64 };

typedef struct {
    PortLinks port[MOST_PORTS];
    MAILBOX(Roster) roster;           // finder -> service
    MAILBOX(RemoteInput) remote;      // service -> tick
    MAILBOX(RemoteInput) override;    // service -> tick
    MAILBOX(RemoteInput) from_can;    // CAN -> tick; an override too
    MAILBOX(Signals) to_can;          // tick -> CAN
    MAILBOX(Signals) newest;          // tick -> service
    MAILBOX(Signals) truth;           // tick -> service; the same without injected faults
    MAILBOX(Scene) scene;             // tick -> service
    _Atomic int64_t scenes;           // how many have been put there
    MAILBOX(PlatformDemand) platform; // tick -> controller's thread
    MAILBOX(ControllerReport) controller, controller_note; // from there -> tick, and service
    RING(Command, MOST_COMMANDS) commands;                 // service -> tick
    RING(Command, MOST_COMMANDS) done;                     // tick -> service
    RING(Signals, 1024) states;                            // tick -> publisher
    RING(Change, 256) changes;                             // tick -> service
    Outlets outlets;                                       // tick -> service
    Timing timing;                                         // tick -> service
    atomic_bool estop;  // service -> tick and writer; it waits behind nothing
    atomic_bool ending; // the tick is to park the platform, and then to set `stopping`
    atomic_bool stopping;
    int wake;         // an eventfd that the service thread sleeps on
    sem_t state_left; // the publisher sleeps on this
} Links;

static inline void links_wake_service(const Links *links) {
    eventfd_write(links->wake, 1);
}

static inline void links_open(Links *links) {
    sem_init(&links->state_left, 0, 0);
    links->wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    for (int i = 0; i < MOST_PORTS; i++)
        links->port[i].wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
}
