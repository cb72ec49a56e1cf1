#include "service/service.h"

#include "clock.h"
#include "service/events.h"
#include "service/log.h"
#include "stop_signals.h"
#include "zmq/state_message.h"

#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>
#include <zmq.h>

enum { LONGEST_WAIT_MS = 100 };

bool service_open(Service *service, Problem *problem) {
    if (!sockets_open(&service->sockets, &service->setup->rig->sockets, problem))
        return document_locate(&service->setup->document, problem);
    service->publisher =
        (Publisher){.links = service->links, .socket = service->sockets.state.socket};
    const Sockets *sockets = &service->sockets;
    return relay_open(&service->events, sockets->context, sockets->events.socket, problem) &&
           relay_open(&service->scene, sockets->context, sockets->scene.socket, problem) &&
           waiter_open(&service->waiter, service->sockets.control.socket, service->links->wake,
                       stop_signals(), problem) &&
           sender_open(&service->sender, service->setup, &service->sockets,
                       &service->links->outlets, problem);
}

void service_publish_event(Service *service, const char *name, const Signals *signals,
                           json_t *details) {
    event_publish(service->events.inlet, name, ++service->sequence, signals, details);
}

// Beside an ipc:// control socket, which is in memory. Returns false for any other.
static bool latch_path(const Service *service, char path[PATH_MAX]) {
    const char *socket = place_path(service->sockets.control.endpoint);
    return socket && snprintf(path, PATH_MAX, "%s.disarmed", socket) > 0;
}

bool service_was_disarmed(const Service *service) {
    char path[PATH_MAX];
    return latch_path(service, path) && access(path, F_OK) == 0;
}

static void store_latch(const Service *service, bool disarmed) {
    char path[PATH_MAX];
    if (latch_path(service, path))
        (void)(disarmed ? mknod(path, S_IFREG | 0640, 0) : unlink(path));
}

static void log_roster(Service *service) {
    const Roster *roster = mailbox_get(&service->links->roster);
    if (roster->revision == service->roster.revision)
        return;
    for (int i = 0; i < roster->count; i++) {
        bool known = false;
        for (int k = 0; k < service->roster.count; k++)
            known |= strcmp(roster->line[i], service->roster.line[k]) == 0;
        if (!known)
            log_line("device: %s", roster->line[i]);
    }
    service->roster = *roster;
    service_publish_event(service, "devices", mailbox_get(&service->links->newest),
                          json_pack("{so}", "devices", report_devices(service)));
}

static void log_controller(Service *service) {
    const char *note = mailbox_get(&service->links->controller_note)->note;
    if (strcmp(note, service->controller.note) == 0)
        return;
    service->controller = *mailbox_get(&service->links->controller_note);
    log_line("controller: %s", service->controller.note);
}

static void publish_changes(Service *service) {
    Change change;
    while (ring_pop(&service->links->changes, &change)) {
        service->sequence += change.lost;
        if (change.event < 0) {
            event_publish_incident(service->events.inlet, ++service->sequence, &change.signals,
                                   incident_json(&change.incident));
            continue;
        }
        const EventInfo *event = &event_table[change.event];
        json_t *details = event_details(event, &change.signals);
        if (event->logged) {
            char *text = json_dumps(details, 0);
            log_line("%s %s", event->name, text);
            free(text);
        }
        if (event->signal == SIGNAL_safety)
            store_latch(service, change.signals.safety > SAFETY_ARMED);
        service_publish_event(service, event->name, &change.signals, details);
    }
}

// Says so when the disk fails, and at the 1st, 2nd, 4th ... gap.
static void watch_recorder(Service *service) {
    RecorderHealth now = recorder_health(service->recorder), *last = &service->reported;
    if (now.error == last->error && (now.gaps == 0 || now.gaps < 2 * last->gaps))
        return;
    *last = now;
    log_line("%s: %s", now.path,
             now.error ? strerror(now.error) : "the disk is too slow, so the recording has a gap");
    service_publish_event(service, "recording", mailbox_get(&service->links->newest),
                          report_recording(service->recorder));
}

void service_publish(Service *service) {
    msgpack_sbuffer *buffer = &service->buffer;
    sender_publish(&service->sender);
    if (service->lockstep)
        publisher_send(&service->publisher);
    if (service->scenes != service->links->scenes) {
        service->scenes = service->links->scenes;
        msgpack_sbuffer_clear(buffer);
        scene_message_append(mailbox_get(&service->links->scene), buffer);
        zmq_send(service->scene.inlet, buffer->data, buffer->size, ZMQ_DONTWAIT);
    }
    publish_changes(service);
    log_roster(service);
    log_controller(service);
    if (service->recorder)
        watch_recorder(service);
}

typedef struct {
    int64_t interval, due; // 0 without a watchdog
    int64_t cycles, last_cycle;
    bool ready;
} Supervisor;

// systemd hears from the daemon only while ticks advance.
static void notify(Supervisor *supervisor, const Timing *timing) {
    int64_t cycles = timing->cycles;
    if (cycles == supervisor->cycles)
        return;
    supervisor->cycles = cycles;
    supervisor->last_cycle = clock_now();
    if (!supervisor->ready)
        sd_notify(0, "READY=1");
    supervisor->ready = true;
    if (supervisor->interval > 0 && clock_now() >= supervisor->due) {
        sd_notify(0, "WATCHDOG=1");
        supervisor->due = clock_now() + supervisor->interval;
    }
}

// The first signal asks the tick to park the platform. A second, or a tick that does not answer,
// ends the daemon at once; the controller's thread still brakes.
static void hear_stop(Service *service, bool signalled, Supervisor *supervisor) {
    Links *links = service->links;
    if (signalled) {
        struct signalfd_siginfo which;
        bool at_once = read(stop_signals(), &which, sizeof which) < 0 || links->ending ||
                       service->lockstep || !has_platform(service->setup->model);
        links->stopping = links->stopping || at_once;
        links->ending = true;
        supervisor->last_cycle = clock_now(); // the whole process may just have been suspended
        if (!at_once && mailbox_get(&links->truth)->platform == PLATFORM_LIVE)
            log_line("parking the platform first; a second signal halts it where it is");
    }
    if (links->ending && clock_now() - supervisor->last_cycle > SECOND)
        links->stopping = true;
}

void service_run(Service *service) {
    Links *links = service->links;
    uint64_t watchdog_us = 0;
    sd_watchdog_enabled(0, &watchdog_us);
    Supervisor supervisor = {.interval = (int64_t)watchdog_us * 1000 / 4};
    const Waiter *waiter = &service->waiter;
    // One request a round, so that no flood of them holds an event or a feed back.
    for (bool talked = true; !links->stopping;) {
        bool asked = talked && waiter_has_request(waiter) && control_is_listening(service);
        Wakening wakening = waiter_wait(waiter, asked ? 0 : LONGEST_WAIT_MS);
        asked |= wakening.request;
        service_publish(service);
        if (asked && control_is_listening(service))
            control_receive(service);
        talked = asked || control_owes_replies(service);
        control_complete(service);
        if (service->lockstep) {
            service_publish(service);
            count_up(&links->timing.cycles, 1);
        }
        const Rig *rig = service->setup->rig;
        publisher_watch(&service->publisher,
                        rig->state_rate < rig->rate ? rig->state_rate : rig->rate, clock_now());
        notify(&supervisor, &links->timing);
        hear_stop(service, wakening.signal, &supervisor);
    }
    sd_notify(0, "STOPPING=1");
    service_publish(service);
    feeds_close(&service->sender.feeds); // now, as devices and the disk can take seconds
}

void service_finish(Service *service) {
    publish_changes(service);
    store_latch(service, false);
}

bool service_close(Service *service) {
    control_abandon(service);
    bool idle = service->reload_phase != RELOAD_BUILDING || reload_join(&service->reload);
    if (idle && service->reload_phase != RELOAD_IDLE)
        setup_free(service->reload.result);
    waiter_close(&service->waiter);
    if (!relay_close(&service->events) || !relay_close(&service->scene) ||
        !sender_close(&service->sender) || service->publisher.stuck) {
        log_line("a subscriber floods a socket with subscriptions; ending without it");
        listener_close(&service->sockets.control);
        return false;
    }
    sockets_close(&service->sockets);
    msgpack_sbuffer_destroy(&service->buffer);
    msgpack_sbuffer_destroy(&service->publisher.buffer);
    if (idle)
        msgpack_sbuffer_destroy(&service->reload.reply);
    return idle;
}
