// Sends the states that the tick has left. In real time it is a thread, which follows the tick on
// its processor: waking another takes longer than the tick and the sending together.
#pragma once

#include "live/links.h"

#include <msgpack.h>
#include <pthread.h>

typedef struct {
    Links *links;
    void *socket;
    msgpack_sbuffer buffer;
    pthread_t thread;
    atomic_bool closing;
    bool stuck; // it could not be joined, and still has the socket

    int priority, cpu; // of its place behind the tick; a priority of 0 if it has none
    bool follows;
    int64_t returns; // when it may take that place again
} Publisher;

// In lock-step, where there is no thread.
void publisher_send(Publisher *publisher);

void publisher_start(Publisher *publisher);

// Offers it the place behind a tick that has this real-time priority, and this processor or -1.
void publisher_follow(Publisher *publisher, int tick_priority, int cpu);

// Call it often, from an ordinary thread. Where the tick leaves it too little time, the publisher
// gives up its place for a while, so that states flow and the processor is not kept busy.
void publisher_watch(Publisher *publisher, int state_rate, int64_t now);

// After the tick has ended, so that its last state goes out too.
void publisher_join(Publisher *publisher);
