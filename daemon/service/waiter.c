#include "service/waiter.h"

#include <errno.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>
#include <zmq.h>

enum { CONTROL, WAKE, SIGNALS, SOURCES };

static bool watch(const Waiter *waiter, int descriptor, uint32_t source, uint32_t events) {
    return epoll_ctl(waiter->epoll, EPOLL_CTL_ADD, descriptor,
                     &(struct epoll_event){events, {.u32 = source}}) == 0;
}

bool waiter_open(Waiter *waiter, void *control, int wake, int signals, Problem *problem) {
    *waiter = (Waiter){epoll_create1(EPOLL_CLOEXEC), control};
    int requests = -1;
    zmq_getsockopt(control, ZMQ_FD, &requests, &(size_t){sizeof requests});
    return (waiter->epoll >= 0 && watch(waiter, requests, CONTROL, EPOLLIN) &&
            watch(waiter, wake, WAKE, EPOLLIN | EPOLLET) &&
            watch(waiter, signals, SIGNALS, EPOLLIN)) ||
           problem_set(problem, "cannot wait for commands: %s", strerror(errno));
}

void waiter_close(const Waiter *waiter) {
    if (waiter->control)
        close(waiter->epoll);
}

bool waiter_has_request(const Waiter *waiter) {
    int events = 0;
    zmq_getsockopt(waiter->control, ZMQ_EVENTS, &events, &(size_t){sizeof events});
    return events & ZMQ_POLLIN;
}

Wakening waiter_wait(const Waiter *waiter, int milliseconds) {
    struct epoll_event event[SOURCES];
    Wakening wakening = {0};
    for (int i = epoll_wait(waiter->epoll, event, SOURCES, milliseconds); i-- > 0;) {
        wakening.request |= event[i].data.u32 == CONTROL;
        wakening.signal |= event[i].data.u32 == SIGNALS;
    }
    return wakening;
}
