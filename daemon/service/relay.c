#include "service/relay.h"

#include "live/realtime.h"

#include <errno.h>
#include <stdio.h>
#include <zmq.h>

enum { PATIENCE_S = 2 };

// An empty message ends it.
static void *run(void *context) {
    const Relay *relay = context;
    zmq_msg_t message;
    zmq_msg_init(&message);
    for (;;) {
        int size = zmq_msg_recv(&message, relay->outlet, 0);
        if (size > 0)
            zmq_msg_send(&message, relay->socket, ZMQ_DONTWAIT);
        else if (size == 0 || zmq_errno() != EINTR)
            break;
    }
    zmq_msg_close(&message);
    return NULL;
}

bool relay_open(Relay *relay, void *context, void *socket, Problem *problem) {
    *relay =
        (Relay){zmq_socket(context, ZMQ_PAIR), zmq_socket(context, ZMQ_PAIR), .socket = socket};
    char address[48];
    snprintf(address, sizeof address, "inproc://relay-%p", socket);
    // It holds as many messages as a subscriber's queue. The two marks add up.
    int unread = 0;
    zmq_getsockopt(socket, ZMQ_SNDHWM, &unread, &(size_t){sizeof unread});
    zmq_setsockopt(relay->inlet, ZMQ_SNDHWM, &unread, sizeof unread);
    zmq_setsockopt(relay->outlet, ZMQ_RCVHWM, &(int){1}, sizeof(int));
    if (zmq_bind(relay->outlet, address) != 0 || zmq_connect(relay->inlet, address) != 0)
        return problem_set(problem, "cannot open a socket: %s", zmq_strerror(zmq_errno()));
    relay->thread = thread_start("relay", run, relay);
    relay->running = true;
    return true;
}

bool relay_close(Relay *relay) {
    if (relay->running) {
        zmq_setsockopt(relay->inlet, ZMQ_SNDTIMEO, &(int){1000 * PATIENCE_S}, sizeof(int));
        if (zmq_send(relay->inlet, "", 0, 0) < 0 || !thread_join_within(relay->thread, PATIENCE_S))
            return false;
    }
    zmq_close(relay->inlet); // it refuses NULL
    zmq_close(relay->outlet);
    return true;
}
