// The publisher's place behind the tick, on an injected clock.
#include "support.h"

#include "clock.h"
#include "live/realtime.h"
#include "service/publisher.h"

#include <zmq.h>

enum { RATE = 1000, TICK_PRIORITY = 10 };

static Links links;

static void assert_place(pthread_t thread, int policy, int processors) {
    int got = 0;
    cpu_set_t cpus;
    pthread_getschedparam(thread, &got, &(struct sched_param){0});
    pthread_getaffinity_np(thread, sizeof cpus, &cpus);
    assert_int_equal(got, policy);
    assert_int_equal(CPU_COUNT(&cpus), processors);
}

// Nothing wakes the publisher for these, as if it had no time.
static void leave_states(int count) {
    static const Signals signals;
    for (int i = 0; i < count; i++)
        ring_push(&links.states, &signals);
}

TEST(a_publisher_that_falls_behind_leaves_real_time_for_ten_seconds) {
    if (!realtime_schedule(pthread_self(), TICK_PRIORITY))
        skip();
    realtime_release(pthread_self());
    cpu_set_t all;
    sched_getaffinity(0, sizeof all, &all);
    void *context = zmq_ctx_new();
    Publisher publisher = {&links, zmq_socket(context, ZMQ_PUB), .priority = 0};
    links_open(&links);
    publisher_start(&publisher);
    publisher_follow(&publisher, TICK_PRIORITY, sched_getcpu());

    leave_states(21); // the tick has caught up
    publisher_watch(&publisher, RATE, SECOND);
    assert_place(publisher.thread, SCHED_FIFO, 1);
    leave_states(19);
    publisher_watch(&publisher, RATE, 2 * SECOND);
    assert_place(publisher.thread, SCHED_OTHER, CPU_COUNT(&all));
    publisher_send(&publisher);
    publisher_watch(&publisher, RATE, 11 * SECOND);
    assert_place(publisher.thread, SCHED_OTHER, CPU_COUNT(&all));
    publisher_watch(&publisher, RATE, 12 * SECOND);
    assert_place(publisher.thread, SCHED_FIFO, 1);

    publisher_join(&publisher);
    msgpack_sbuffer_destroy(&publisher.buffer);
    zmq_close(publisher.socket);
    zmq_ctx_term(context);
}

RUN_TESTS(T(a_publisher_that_falls_behind_leaves_real_time_for_ten_seconds))
