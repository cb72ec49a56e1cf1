#include "service/waiter.h"

#include <sys/epoll.h>
#include <unistd.h>
#include <zmq.h>

enum { CONTROL, WAKE, SIGNALS, SOURCES };

Waiter waiter_open(void *control, int wake, int signals) {
    Waiter waiter = {epoll_create1(EPOLL_CLOEXEC), control};
    int descriptor[SOURCES] = {[WAKE] = wake, [SIGNALS] = signals};
    zmq_getsockopt(control, ZMQ_FD, &descriptor[CONTROL], &(size_t){sizeof(int)});
    for (uint32_t i = 0; i < SOURCES; i++)
        epoll_ctl(waiter.epoll, EPOLL_CTL_ADD, descriptor[i],
                  &(struct epoll_event){i == WAKE ? EPOLLIN | EPOLLET : EPOLLIN, {.u32 = i}});
    return waiter;
}

void waiter_close(const Waiter *waiter) {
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
