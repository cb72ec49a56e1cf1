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
} Publisher;

// In lock-step, where there is no thread.
void publisher_send(Publisher *publisher);

void publisher_start(Publisher *publisher);

// After the tick has ended, so that its last state goes out too.
void publisher_join(Publisher *publisher);
