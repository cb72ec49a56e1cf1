// Requests to a daemon in lock-step, over sockets within the process. Each must get one sound
// reply, and one that is refused must change nothing.
#include "fuzz.h"
#include "service/verbs.h"
#include "zmq/codec.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>
#include <zmq.h>

enum { MOST_TICKS = 120, MOST_REQUESTS = 16 };

typedef struct {
    Links links;
    Service service;
    Tick tick;
    uint8_t before[sizeof(State)];
} Daemon;

static Setup *setup;
static Sockets sockets;
static void *client;

static void prepare(void) {
    Document document;
    Problem problem;
    document_init(&document, Rig_table());
    // Slow ticks and a quick platform, so that it can be live before the last tick.
    if (!document_set(&document, "track", "ferry", "", &problem) ||
        !document_set(&document, "rate", "100", "", &problem) ||
        !document_set(&document, "platform", "{extends: seat-mover, rise_time: 1}", "", &problem) ||
        !(setup = setup_build(&document, &problem)))
        abort();
    sockets.context = zmq_ctx_new();
    sockets.control.socket = zmq_socket(sockets.context, ZMQ_ROUTER);
    sockets.state.socket = zmq_socket(sockets.context, ZMQ_PUB);
    sockets.events.socket = sockets.scene.socket = sockets.state.socket;
    client = zmq_socket(sockets.context, ZMQ_DEALER);
    zmq_bind(sockets.control.socket, "inproc://control");
    zmq_connect(client, "inproc://control");
}

static void serve(Service *service) {
    zmq_poll(&(zmq_pollitem_t){sockets.control.socket, 0, ZMQ_POLLIN, 0}, 1, -1);
    control_receive(service);
    for (control_complete(service); !control_is_listening(service); control_complete(service)) {
        poll(&(struct pollfd){service->links->wake, POLLIN, 0}, 1, -1);
        eventfd_read(service->links->wake, &(eventfd_t){0});
    }
    service_publish(service);
}

static bool was_done(void) {
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    msgpack_zone *zone = msgpack_zone_new(MSGPACK_ZONE_CHUNK_SIZE);
    msgpack_object reply;
    if (zmq_poll(&(zmq_pollitem_t){client, 0, ZMQ_POLLIN, 0}, 1, 0) != 1 ||
        zmq_msg_recv(&frame, client, 0) < 0 ||
        !codec_unpack(zmq_msg_data(&frame), zmq_msg_size(&frame), zone, &reply) ||
        reply.via.map.size < 1 || reply.via.map.ptr->val.type != MSGPACK_OBJECT_BOOLEAN)
        abort();
    bool done = reply.via.map.ptr->val.via.boolean;
    msgpack_zone_free(zone);
    zmq_msg_close(&frame);
    return done;
}

static bool ask(Daemon *daemon, Bytes request) {
    const uint8_t *state = (const uint8_t *)&daemon->tick.session.state;
    daemon->tick.session.state.incidents = 0; // they are published, and even a refusal drops them
    memcpy(daemon->before, state, sizeof(State));
    zmq_send(client, request.at, request.size, 0);
    serve(&daemon->service);
    bool done = was_done();
    if (!done && !daemon->tick.broken && memcmp(daemon->before, state, sizeof(State)) != 0)
        abort();
    return done;
}

bool fuzz_control(Bytes input) {
    static Daemon daemon;
    if (!setup)
        prepare();
    memset(&daemon, 0, sizeof daemon);
    Service *service = &daemon.service;
    service->links = &daemon.links;
    service->setup = (Setup *)setup_hold(setup);
    service->sockets = sockets;
    service->publisher = (Publisher){.links = &daemon.links, .socket = sockets.state.socket};
    service->events.inlet = sockets.events.socket;
    service->scene.inlet = sockets.scene.socket;
    service->lockstep = &daemon.tick;
    daemon.links.wake = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    sender_open(&service->sender, setup, &sockets, &daemon.links.outlets, &(Problem){0});
    tick_init(&daemon.tick, &daemon.links, setup, &(Profiles){0});
    daemon.tick.lockstep = daemon.tick.standing = true;
    daemon.tick.last_tick = MOST_TICKS;
    bool all_done = true;
    for (int i = 0; i < MOST_REQUESTS && input.size > 0 && !daemon.links.stopping; i++)
        all_done &= ask(&daemon, take_part(&input));
    control_abandon(service);
    sender_close(&service->sender);
    msgpack_sbuffer_destroy(&service->buffer);
    msgpack_sbuffer_destroy(&service->publisher.buffer);
    setup_free(service->setup);
    close(daemon.links.wake);
    return all_done;
}
