#include "can/bus.h"

#include "can/load.h"
#include "can/socket.h"
#include "clock.h"
#include "live/realtime.h"
#include "service/log.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static const int64_t longest_sleep = 4 * MILLISECOND; // under half the least `remote_timeout`
static const int64_t breath = MILLISECOND / 4;        // before a full bus is tried again
static const int64_t stale_after = 100 * MILLISECOND, blocked_after = 100 * MILLISECOND;
static const int64_t retry_after = 250 * MILLISECOND;
enum { MOST_READS = 64 }; // in one pass, so that a flood holds nothing else up

static int64_t earlier(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static void report(CanBus *bus, BusState state, int error) {
    if (bus->state == (int)state && bus->error == error)
        return;
    bus->error = error;
    bus->state = (int)state;
    log_line("CAN %s: %s", bus->interface.chars, can_explain(state, error));
}

static void lose_socket(CanBus *bus, int error, int64_t now) {
    if (bus->socket >= 0)
        close(bus->socket);
    bus->socket = -1;
    bus->retry = now + retry_after;
    bus->refused_since = 0;
    error = error == ENXIO ? ENODEV : error;
    report(bus, error == ENODEV ? BUS_ABSENT : error == ENETDOWN ? BUS_DOWN : BUS_FAILED, error);
}

static void open_socket(CanBus *bus, int64_t now) {
    int error = can_socket_open(bus->interface.chars, &bus->plan, &bus->socket);
    if (error)
        lose_socket(bus, error, now);
    for (int i = 0; i < bus->plan.routes; i++)
        bus->channel[i].due = now;
}

static void take_frame(CanBus *bus, const struct canfd_frame *frame, int64_t now) {
    for (int i = 0; i < bus->plan.routes; i++) {
        const CanRoute *route = &bus->plan.route[i];
        CanChannel *channel = &bus->channel[i];
        if (route->direction != CAN_RECEIVE || traffic_id(route) != frame->can_id)
            continue;
        Problem why;
        uint32_t held = channel->reception.controls.given;
        CanVerdict verdict = traffic_accept(route, frame, now, &channel->reception, &why);
        if (channel->verdicts[verdict]++ == 0 && verdict > FRAME_FIRST)
            log_line("CAN %s: refused %s: %s; `status` counts any more", bus->interface.chars,
                     route->message->name, why.text);
        channel->frames++;
        if (channel->reception.controls.given & ~held)
            channel->timed_out = false;
    }
}

// Returns true if more is waiting. After a stall, what waits is of unknown age, and is dropped.
static bool receive(CanBus *bus, int64_t now, bool stalled) {
    for (int i = 0; i < MOST_READS; i++) {
        struct canfd_frame frame;
        int error = can_socket_receive(bus->socket, &frame);
        if (error && error != EAGAIN)
            lose_socket(bus, error, now);
        if (error)
            return false;
        if (!stalled)
            take_frame(bus, &frame, now);
    }
    return true;
}

static void hand_over(CanBus *bus, int64_t now) {
    RemoteInput input = {.stamp = now};
    for (int i = 0; i < bus->plan.routes; i++) {
        const CanRoute *route = &bus->plan.route[i];
        CanChannel *channel = &bus->channel[i];
        if (route->direction != CAN_RECEIVE)
            continue;
        if (traffic_expire(&channel->reception, now)) {
            channel->timed_out = true;
            if (channel->timeouts++ == 0)
                log_line("CAN %s: %s timed out after %g ms, so its controls are dropped; `status` "
                         "counts any more",
                         bus->interface.chars, route->message->name, route->timeout_ms);
        }
        controls_override(&input.controls, &channel->reception.controls);
    }
    mailbox_put(&bus->links->from_can, input);
}

// The most overdue goes first, so that a full bus starves no message. Returns -1 for none.
static int next_to_send(const CanBus *bus) {
    int next = -1;
    for (int i = 0; i < bus->plan.routes; i++)
        if (bus->plan.route[i].direction == CAN_SEND &&
            (next < 0 || bus->channel[i].due < bus->channel[next].due))
            next = i;
    return next;
}

// A frame that the bus refuses is not kept, but made afresh. Returns when there is more to send.
static int64_t transmit(CanBus *bus, const Signals *signals, int64_t now) {
    for (int next = next_to_send(bus); next >= 0; next = next_to_send(bus)) {
        const CanRoute *route = &bus->plan.route[next];
        CanChannel *channel = &bus->channel[next];
        if (channel->due > now)
            return channel->due;
        CanFrame frame;
        traffic_compose(route, signals, (uint64_t)channel->frames, &frame);
        int error = can_socket_send(bus->socket, &frame);
        if (error == EAGAIN) {
            bus->refused_since = bus->refused_since ? bus->refused_since : now;
            return now + (bus->state == BUS_BLOCKED ? longest_sleep : breath);
        }
        if (error) {
            lose_socket(bus, error, now);
            break;
        }
        int64_t cycle = llround(route->cycle_ms * MILLISECOND);
        int64_t missed = (now - channel->due) / cycle;
        channel->frames++;
        channel->missed += missed;
        channel->due += (missed + 1) * cycle;
    }
    return INT64_MAX;
}

// Returns when there is more to do.
static int64_t send_due(CanBus *bus, int64_t now) {
    const Signals *signals = mailbox_get(&bus->links->to_can);
    // Only a change of stamp counts, because in lock-step it is simulated time.
    if (signals->stamp_ns != bus->stamp)
        bus->fresh_at = now;
    bus->stamp = signals->stamp_ns;
    if (bus->fresh_at == 0) // before the first tick
        return INT64_MAX;
    if (now - bus->fresh_at > stale_after) {
        report(bus, BUS_STALE, 0);
        return INT64_MAX;
    }
    int64_t next = transmit(bus, signals, now);
    if (bus->socket < 0)
        return next;
    // A trickle does not end a blockage: only having nothing overdue does.
    int first = next_to_send(bus);
    if (first < 0 || bus->channel[first].due > now)
        bus->refused_since = 0;
    bool blocked = bus->refused_since && now - bus->refused_since > blocked_after;
    report(bus, blocked ? BUS_BLOCKED : BUS_UP, 0);
    return next;
}

static void *run(void *context) {
    CanBus *bus = context;
    int64_t last = clock_now();
    bool stalled = false;
    while (!bus->links->stopping) {
        int64_t now = clock_now(), wake = now + longest_sleep;
        stalled |= now - last > stale_after;
        last = now;
        if (bus->socket < 0 && now >= bus->retry)
            open_socket(bus, now);
        bool flooded = bus->socket >= 0 && receive(bus, now, stalled);
        stalled &= flooded;
        hand_over(bus, now);
        if (bus->socket >= 0)
            wake = earlier(wake, send_due(bus, now));
        // However fast frames come, the thread leaves the processor between passes.
        clock_sleep_until(earlier(clock_now() + breath, flooded ? INT64_MAX : wake));
        int64_t left = wake - clock_now();
        if (left > 0)
            ppoll(&(struct pollfd){bus->socket, POLLIN, 0}, 1, &(struct timespec){0, left}, NULL);
    }
    if (bus->socket >= 0)
        close(bus->socket);
    return NULL;
}

bool can_load(CanBus *bus, const Document *rig, Problem *problem) {
    const Rig *values = rig->values;
    if (!can_plan_load(rig, &bus->plan, problem))
        return false;
    bus->interface = values->can.interface;
    bus->priority = values->realtime.priority - 2; // below the tick and the force writers
    bus->channel = calloc((size_t)bus->plan.routes + 1, sizeof *bus->channel);
    if (!bus->channel)
        abort();
    return true;
}

void can_free(CanBus *bus) {
    plan_free(&bus->plan);
    free(bus->channel);
    bus->channel = NULL;
}

void can_start(CanBus *bus, Links *links) {
    if (!*bus->interface.chars)
        return;
    bus->links = links;
    bus->socket = -1;
    open_socket(bus, clock_now()); // here, so that the first `status` is already true
    if (bus->socket >= 0)
        report(bus, BUS_UP, 0);
    bus->thread = thread_start("can", run, bus);
    if (bus->priority > 0)
        realtime_schedule(bus->thread, bus->priority);
}

bool can_join(CanBus *bus) {
    return !bus->links || thread_join_within(bus->thread, 1);
}
