// The service thread: ZeroMQ, the log and the systemd watchdog. It never blocks but to wait for
// work, because the emergency stop comes through it.
#pragma once

#include "can/bus.h"
#include "live/tick.h"
#include "send/sender.h"
#include "service/publisher.h"
#include "service/relay.h"
#include "service/reload.h"
#include "service/sockets.h"
#include "service/waiter.h"
#include "zmq/request.h"
#include "zmq/state_message.h"

// Requests that await their answer, oldest first.
typedef struct {
    Request request[MOST_COMMANDS];
    Edit edit[MOST_COMMANDS]; // that the tick is reading for each
    Job job[MOST_COMMANDS];   // what the worker is to do for each
    int first, count;
} Waiting;

// What the remote client last gave. In lock-step it holds, so it belongs in a snapshot.
typedef struct {
    RemoteInput input, override;
} Held;

enum { MOST_SNAPSHOTS = 64 };

typedef struct {
    char name[64];
    Held held;
    Session session;
} Snapshot;

typedef struct {
    bool fifo, memory_locked;
    int cpu; // -1 if not pinned
} Privileges;

typedef struct {
    Links *links;
    Setup *setup; // the one that the tick is using
    Privileges privileges;
    Roster roster;
    ControllerReport controller;
    CanBus can;
    Tick *lockstep; // the tick, if this thread runs it
    Recorder *recorder;
    RecorderHealth reported;
    Held held;
    Snapshot *snapshot[MOST_SNAPSHOTS];
    msgpack_sbuffer buffer;

    Sockets sockets;
    Waiter waiter;
    Publisher publisher;
    Relay events, scene;
    Sender sender;
    int64_t sequence, scenes;
    Scene stepped_scene; // in lock-step

    Waiting on_tick;   // in the order of the command ring
    Waiting on_reload; // the first is being built, or swapped in
    Reload reload;
    enum { RELOAD_IDLE, RELOAD_BUILDING, RELOAD_SWAPPING } reload_phase;
} Service;

// Binds the sockets. Problems are located in the setup's document.
bool service_open(Service *service, Problem *problem);

// True if the last daemon on this control socket died while disarmed or faulted. A restart by the
// watchdog must not let the next pedal press arm the wheel.
bool service_was_disarmed(const Service *service);

// Serves until the links say `stopping`, or a signal arrives.
void service_run(Service *service);

// As soon as the tick has ended: its last events.
void service_finish(Service *service);

// After the tick has ended. Returns false if a thread is stuck and may still use the service.
bool service_close(Service *service);

// Takes `details` over.
void service_publish_event(Service *service, const char *name, const Signals *signals,
                           json_t *details);

// Sends the scene, feeds and events that the tick has left.
void service_publish(Service *service);

// In lock-step, commands act strictly in the order they came, so none is read while one waits.
static inline bool control_is_listening(const Service *service) {
    return !service->lockstep || service->on_reload.count == 0;
}

static inline bool control_owes_replies(const Service *service) {
    return service->on_tick.count + service->on_reload.count > 0;
}

// Answers a new request, and those whose work is done.
void control_receive(Service *service);
void control_complete(Service *service);
void control_abandon(Service *service);

// Replies, less their `ok`.
json_t *report_status(Service *service);
json_t *report_devices(const Service *service);
json_t *report_recording(const Recorder *recorder);
json_t *report_schema(int actuators);
