#include "devices/port.h"

#include "clock.h"
#include "live/realtime.h"

#include <poll.h>

enum { HEARTBEAT_MS = 40, FORCE_RETRY_MS = 100, FORCE_TRIES = 30 };

typedef struct {
    Links *links;
    PortLinks *port;
    Device device;
    Mapping *mapping;
    const DeviceParameters *habits;
    atomic_bool attached;
} Port;

static bool wanted(const Port *port) {
    return port->attached && !port->links->stopping;
}

static void wait_for_tick(const Port *port, int64_t until) {
    int64_t left = until - clock_now();
    struct pollfd wake = {port->port->wake, POLLIN, 0};
    eventfd_t count = 0;
    if (left > 0 && ppoll(&wake, 1, &(struct timespec){left / SECOND, left % SECOND}, NULL) > 0)
        eventfd_read(wake.fd, &count);
}

static void *write_force(void *context) {
    Port *port = context;
    Force force;
    for (int tries = 1; !force_start(&force, port->device, port->habits); tries++) {
        if (!wanted(port) || tries == FORCE_TRIES)
            return NULL;
        poll(NULL, 0, FORCE_RETRY_MS);
    }
    port->port->has_damper = force_has(&force, LANE_DAMPER);
    port->port->force_ready = true;
    while (wanted(port)) {
        ForceDemand demand = *mailbox_get(&port->port->force);
        demand.live &= !port->links->estop;
        wait_for_tick(port, force_serve(&force, &demand, clock_now()));
    }
    port->port->force_ready = false;
    force_cut(&force);
    poll(NULL, 0, port->attached ? FORCE_STOP_MS : 0);
    force_end(&force);
    return NULL;
}

static void report(const Port *port, const Sample *sample) {
    mailbox_put(&port->port->input, (PortReport){*sample, port->port->attachment, clock_now()});
}

static void take_event(void *context, const struct input_event *event) {
    Port *port = context;
    mapping_event(port->mapping, event);
    if (event->type == EV_SYN && event->code == SYN_REPORT)
        report(port, &port->mapping->sample);
}

static void declare(void *mapping, int type, int code, const struct input_absinfo *state) {
    mapping_declare(mapping, type, code, state);
}

void port_describe(Device device, Mapping *mapping) {
    device.calls->describe(device.self, declare, mapping);
}

void port_serve(Links *links, PortLinks *port_links, Device device, Mapping *mapping) {
    Port port = {links, port_links, device, mapping, &mapping->sample.profile->parameters, true};
    port_links->attachment++;
    // A wheel whose pedals alone are used keeps its own centring.
    bool steers = mapping->sample.bound & action_bit(ACTION_STEER);
    pthread_t writer = steers ? thread_start("device-force", write_force, &port) : 0;
    struct pollfd readable = {device.fd, POLLIN, 0};
    // An idle device sends nothing, so silence is normal and the heartbeat is the reader's own.
    while (wanted(&port) && !(readable.revents & (POLLHUP | POLLERR | POLLNVAL)) &&
           device.calls->read(device.self, take_event, &port)) {
        report(&port, &mapping->sample);
        poll(&readable, 1, HEARTBEAT_MS);
    }
    // At a shutdown the device is not lost, and must not raise that fault.
    if (!links->stopping)
        report(&port, &(Sample){0});
    port.attached = links->stopping;
    eventfd_write(port_links->wake, 1);
    if (steers)
        pthread_join(writer, NULL);
}
