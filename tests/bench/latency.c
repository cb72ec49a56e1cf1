// From an input event to the force that answers it, through the daemon's threads and through the
// same hand-overs done bare: a pipe wakes a reader, which leaves a value; an eventfd wakes a
// writer.
#include "../unit/pipe_rig.h"
#include "../unit/support.h"
#include "clock.h"
#include "live/realtime.h"
#include "quantile.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SAMPLES = 3000, PRIORITY = 70 };
static _Atomic int64_t answered;
static _Atomic int awaited_sign;

// The rim's move makes the column's damping push back, in the very next force.
static void on_level(int level) {
    if (level * awaited_sign > 0 && !answered)
        answered = clock_now();
}

typedef struct {
    int input[2], to_writer;
    _Atomic int64_t read_at, waited;
} Bare;

static void await(int fd) {
    char bytes[64];
    poll(&(struct pollfd){fd, POLLIN, 0}, 1, -1);
    if (read(fd, bytes, sizeof bytes) <= 0)
        pthread_exit(NULL);
}

static void *bare_reader(void *context) {
    Bare *bare = context;
    for (;;) {
        await(bare->input[0]);
        bare->read_at = clock_now();
    }
    return NULL;
}

static void *bare_writer(void *context) {
    Bare *bare = context;
    for (;;) {
        await(bare->to_writer);
        answered = clock_now();
    }
    return NULL;
}

// Its wait for the deadline is the "one tick" of the target, so only its lateness counts here.
static void *bare_tick(void *context) {
    Bare *bare = context;
    for (int64_t deadline = clock_now();; deadline += MILLISECOND) {
        clock_sleep_until(deadline);
        int64_t read_at = atomic_exchange(&bare->read_at, 0);
        if (read_at) {
            bare->waited = deadline > read_at ? deadline - read_at : 0;
            eventfd_write(bare->to_writer, 1);
        }
    }
    return NULL;
}

static int64_t wait_for_answer(int64_t sent, uint64_t *seed) {
    // At any phase of the tick, and long enough for the last answer to die away.
    clock_sleep_until(sent + 6 * MILLISECOND + (int64_t)random_between(seed, 0, 1e6));
    for (int tries = 0; !answered && tries < 1000; tries++)
        poll(NULL, 0, 1);
    return answered ? answered - sent : SECOND;
}

static void time_bare(double *taken) {
    static Bare bare;
    uint64_t seed = 1;
    bare.to_writer = eventfd(0, 0);
    if (pipe(bare.input) != 0)
        abort();
    pthread_t thread[] = {thread_start("tick", bare_tick, &bare),
                          thread_start("reader", bare_reader, &bare),
                          thread_start("writer", bare_writer, &bare)};
    for (int i = 0; i < 3; i++)
        realtime_schedule(thread[i], PRIORITY - (i > 0));
    realtime_pin(thread[0], -1);
    for (int i = 0; i < SAMPLES; i++) {
        answered = 0;
        int64_t sent = clock_now();
        if (write(bare.input[1], (char[48]){0}, 48) != 48)
            abort();
        int64_t whole = wait_for_answer(sent, &seed);
        taken[i] = (double)(whole - bare.waited) / 1e3;
    }
    for (int i = 0; i < 3; i++) {
        pthread_cancel(thread[i]);
        pthread_join(thread[i], NULL);
    }
}

static bool time_daemon(double *taken) {
    static PipeRig rig;
    PipeDevice wheel = {.priority = PRIORITY - 1, .on_level = on_level};
    uint64_t seed = 1;
    pipe_rig_start(&rig, SETUP("discover=false", "devices.wheel={usb_id: 1209:0001, drive: belt, "
                                                 "steer: ABS_X, brake: ABS_Y, update_rate: 1000}"));
    bool realtime = realtime_schedule(rig.loop.thread, PRIORITY);
    realtime_pin(rig.loop.thread, -1);
    pipe_plug(&wheel, &rig, 0);
    pipe_send(&wheel, ABS_Y, 65535);
    poll(NULL, 0, 2500);
    for (int i = 0; i < SAMPLES; i++) {
        awaited_sign = i % 2 ? -1 : 1;
        answered = 0;
        int64_t sent = clock_now();
        pipe_send(&wheel, ABS_X, i % 2 ? 32764 : 32771);
        taken[i] = (double)wait_for_answer(sent, &seed) / 1e3;
    }
    pipe_unplug(&wheel);
    pipe_rig_stop(&rig);
    return realtime;
}

int main(void) {
    static double ours[SAMPLES], bare[SAMPLES];
    time_bare(bare);
    bool realtime = time_daemon(ours);
    double p99 = quantile(ours, SAMPLES, 0.99), bare_p99 = quantile(bare, SAMPLES, 0.99);
    double limit = 1000 + 1.5 * bare_p99;
    printf("Input to force at 1 kHz%s: p50 %.0f µs, p99 %.0f µs; at most %.0f µs\n",
           realtime ? "" : " (not real-time)", quantile(ours, SAMPLES, 0.5), p99, limit);
    printf("The hand-overs done bare: p50 %.0f µs, p99 %.0f µs\n", quantile(bare, SAMPLES, 0.5),
           bare_p99);
    return p99 > limit;
}
