#include "service/publisher.h"

#include "live/realtime.h"
#include "live/schedule.h"
#include "zmq/state_message.h"

#include <zmq.h>

// More than the tick's own catching up leaves behind.
static const int64_t longest_backlog = MOST_CATCH_UP * 3 / 2;
static const int64_t absence = 10 * SECOND;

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

void publisher_follow(Publisher *publisher, int tick_priority, int cpu) {
    publisher->priority = tick_priority > 2 ? tick_priority - 2 : 0; // below the devices' threads
    publisher->cpu = cpu;
}

void publisher_watch(Publisher *publisher, int state_rate, int64_t now) {
    if ((int64_t)ring_used(&publisher->links->states) > 1 + state_rate * longest_backlog / SECOND)
        publisher->returns = now + absence;
    bool follows = publisher->priority > 0 && now >= publisher->returns;
    if (follows == publisher->follows)
        return;
    publisher->follows = follows;
    // At ordinary priority it must be free to find an idle processor.
    if (!follows)
        realtime_release(publisher->thread);
    else if (realtime_schedule(publisher->thread, publisher->priority) && publisher->cpu >= 0)
        realtime_pin(publisher->thread, publisher->cpu);
}

void publisher_join(Publisher *publisher) {
    realtime_release(publisher->thread); // nobody watches it any more
    publisher->closing = true;
    sem_post(&publisher->links->state_left);
    publisher->stuck = !thread_join_within(publisher->thread, 2);
}
