// The floor under the daemon: a loop with the tick's priority and processor that only sleeps, and
// perhaps publishes the state message on its standard input. It prints its endpoint, and when a
// signal ends it, its lateness.
#include "clock.h"
#include "live/histogram.h"
#include "live/realtime.h"
#include "live/schedule.h"
#include "stamp.h"

#include <endian.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <zmq.h>

static volatile sig_atomic_t stopping;

static void stop(int number) {
    stopping = number;
}

static void *open_publisher(void) {
    void *socket = zmq_socket(zmq_ctx_new(), ZMQ_PUB);
    char endpoint[64];
    if (zmq_bind(socket, "tcp://127.0.0.1:*") != 0)
        err(1, "bind");
    zmq_getsockopt(socket, ZMQ_LAST_ENDPOINT, endpoint, &(size_t){sizeof endpoint});
    puts(endpoint);
    fflush(stdout);
    return socket;
}

int main(int count, char **argument) {
    enum { PRIORITY = 70 };
    static Histogram lateness;
    static char message[1 << 14];
    long rate = count == 2 ? strtol(argument[1], NULL, 10) : 0;
    if (rate < 100 || rate > 10000)
        errx(2, "usage: bench_bare_loop HZ <MESSAGE");
    size_t size = fread(message, 1, sizeof message, stdin);
    char *stamp = size ? stamp_in(message, size) : NULL;
    void *socket = size ? open_publisher() : NULL;
    signal(SIGTERM, stop);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    prctl(PR_SET_TIMERSLACK, 1);
    realtime_lock_memory();
    realtime_schedule(pthread_self(), PRIORITY);
    realtime_pin(pthread_self(), -1);
    Schedule schedule = {.origin = clock_now(), .rate = (int)rate};
    // What the tick beside it may skip: it can be a period out of phase, and wakes second.
    int64_t excusable = 0, margin = 2 * SECOND / rate;
    while (!stopping) {
        int64_t deadline = schedule_deadline(&schedule);
        clock_sleep_until(deadline);
        int64_t began = clock_now();
        if (socket) {
            memcpy(stamp, &(uint64_t){htobe64((uint64_t)began)}, sizeof began);
            zmq_send(socket, message, size, ZMQ_DONTWAIT);
        }
        histogram_add(&lateness, began - deadline);
        int64_t skipped = schedule_next(&schedule, began);
        excusable += skipped + (began - deadline > MOST_CATCH_UP - margin ? 2 : 0);
    }
    printf("{\"p50\": %ld, \"p99\": %ld, \"p999\": %ld, \"max\": %ld, \"excusable\": %ld}\n",
           histogram_quantile(&lateness, 0.5), histogram_quantile(&lateness, 0.99),
           histogram_quantile(&lateness, 0.999), lateness.most, excusable);
    return 0;
}
