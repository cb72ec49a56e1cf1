// A thread that sends on a PUB socket for the service thread. ZeroMQ takes in subscriptions in the
// thread that sends, for as long as they keep coming, and the emergency stop must not wait for
// that.
#pragma once

#include "problem.h"

#include <pthread.h>

typedef struct {
    void *inlet; // send on this with ZMQ_DONTWAIT: one frame, and never an empty one
    void *outlet, *socket;
    pthread_t thread;
    bool running;
} Relay;

// The socket is the relay's until it is closed. Close it in any case.
bool relay_open(Relay *relay, void *context, void *socket, Problem *problem);

// What it has been given goes out first. Returns false if it is stuck, and still has the socket.
bool relay_close(Relay *relay);
