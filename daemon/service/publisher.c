#include "service/publisher.h"

#include "live/realtime.h"
#include "zmq/state_message.h"

#include <zmq.h>

// A PUB socket drops what a slow subscriber cannot take, and never waits for it.
void publisher_send(Publisher *publisher) {
    Signals signals;
    while (ring_pop(&publisher->links->states, &signals)) {
        state_message_pack(&signals, &publisher->buffer);
        zmq_send(publisher->socket, publisher->buffer.data, publisher->buffer.size, ZMQ_DONTWAIT);
    }
}

static void *run(void *context) {
    Publisher *publisher = context;
    for (bool closing = false; !closing;) {
        sem_wait(&publisher->links->state_left);
        closing = publisher->closing;
        publisher_send(publisher);
    }
    return NULL;
}

void publisher_start(Publisher *publisher) {
    publisher->thread = thread_start("publisher", run, publisher);
}

void publisher_join(Publisher *publisher) {
    publisher->closing = true;
    sem_post(&publisher->links->state_left);
    pthread_join(publisher->thread, NULL);
}
