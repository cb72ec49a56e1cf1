#include "live/wheel.h"

#include "clock.h"
#include "evdev/force.h"
#include "live/realtime.h"

#include <poll.h>
#include <stdio.h>

static const int64_t stalest_force = 40 * MILLISECOND;
static const int64_t search_interval = 200 * MILLISECOND;
static const int64_t force_retry = 100 * MILLISECOND;
enum { HEARTBEAT_MS = 40 };

static bool wanted(const Wheel *wheel) {
    return wheel->attached && !wheel->links->stopping;
}

// Only a fresh tick renews the force.
static double fresh_level(Links *links) {
    const ForceDemand *demand = mailbox_get(&links->force);
    return links->estop || clock_now() - demand->stamp > stalest_force ? 0 : demand->level;
}

static void *write_force(void *context) {
    Wheel *wheel = context;
    Force force;
    while (!force_start(&force, wheel->device.fd)) {
        if (!wanted(wheel))
            return NULL;
        clock_sleep_until(clock_now() + force_retry);
    }
    int64_t period = SECOND / wheel->device.profile->parameters.update_rate;
    while (wanted(wheel)) {
        // From now rather than from the last deadline: catching up would flood the driver's queue.
        int64_t began = clock_now();
        wheel->links->force_ready = force_renew(&force, fresh_level(wheel->links));
        clock_sleep_until(began + period);
    }
    wheel->links->force_ready = false;
    force_stop(&force);
    return NULL;
}

static void note(Wheel *wheel, const char *text) {
    if (strcmp(text, wheel->last_note.text) == 0)
        return;
    snprintf(wheel->last_note.text, sizeof wheel->last_note.text, "%s", text);
    ring_push(&wheel->links->wheel_notes, &wheel->last_note);
    links_wake_service(wheel->links);
}

static void report(void *context) {
    Wheel *wheel = context;
    mailbox_put(&wheel->links->wheel, (WheelReport){wheel->mapping.sample, clock_now()});
}

static void note_attached(Wheel *wheel) {
    const Device *device = &wheel->device;
    Problem words;
    problem_set(&words, "%s at %s, %.0f° of rotation%s", device->profile->parameters.name.chars,
                device->node, device->rotation / DEGREE,
                profile_ceiling(device->profile, 1) > 0 ? ""
                                                        : "; no force, as its sign is unconfirmed");
    note(wheel, words.text);
}

static void drive(Wheel *wheel) {
    note_attached(wheel);
    device_attach(&wheel->device, &wheel->mapping);
    wheel->attached = true;
    pthread_t writer = thread_start("wheel-force", write_force, wheel);
    struct pollfd readable = {wheel->device.fd, POLLIN, 0};
    // An idle wheel sends nothing, so silence is normal and the heartbeat is the reader's own.
    while (wanted(wheel) && !(readable.revents & (POLLHUP | POLLERR | POLLNVAL)) &&
           device_read(&wheel->device, &wheel->mapping, report, wheel)) {
        report(wheel);
        poll(&readable, 1, HEARTBEAT_MS);
    }
    mapping_attach(&wheel->mapping, NULL, 0);
    report(wheel);
    wheel->attached = false;
    pthread_join(writer, NULL);
    device_close(&wheel->device);
}

static void *read_wheel(void *context) {
    Wheel *wheel = context;
    if (wheel->priority > 0)
        realtime_schedule(pthread_self(), wheel->priority);
    if (wheel->profiles->count == 0)
        note(wheel, "none is used");
    while (!wheel->links->stopping && wheel->profiles->count > 0) {
        Problem problem;
        DeviceSearch search =
            device_open(wheel->profiles->profile, wheel->profiles->count, &wheel->device, &problem);
        if (search == DEVICE_OPENED)
            drive(wheel);
        else
            note(wheel,
                 search == DEVICE_ABSENT ? "none attached; plug one in at any time" : problem.text);
        for (int64_t until = clock_now() + search_interval;
             clock_now() < until && !wheel->links->stopping;)
            poll(NULL, 0, HEARTBEAT_MS);
    }
    return NULL;
}

void wheel_start(Wheel *wheel, Links *links, const Profiles *profiles, int priority) {
    *wheel = (Wheel){.links = links, .profiles = profiles, .priority = priority};
    wheel->reader = thread_start("wheel-input", read_wheel, wheel);
}

bool wheel_join(Wheel *wheel) {
    return thread_join_within(wheel->reader, 2);
}
