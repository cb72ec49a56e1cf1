// What the service thread sleeps on. This takes one system call a tick, and zmq_poll seven.
#pragma once

#include "problem.h"

typedef struct {
    int epoll;
    void *control; // NULL until it is open
} Waiter;

typedef struct {
    bool request, signal; // one may have come
} Wakening;

// `wake` is an eventfd, which is never read.
bool waiter_open(Waiter *waiter, void *control, int wake, int signals, Problem *problem);
void waiter_close(const Waiter *waiter);

// Any use of the control socket can swallow its descriptor's signal, so call this after one.
bool waiter_has_request(const Waiter *waiter);

Wakening waiter_wait(const Waiter *waiter, int milliseconds);
