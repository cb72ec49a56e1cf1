#include "live/loop.h"

#include "live/realtime.h"
#include "live/schedule.h"

#include <sys/prctl.h>

// Faults the stack in now rather than in the first deep call.
__attribute__((noinline)) static void touch_stack(void) {
    volatile char stack[128 << 10];
    for (size_t i = 0; i < sizeof stack; i += 1024)
        stack[i] = 0;
}

// Returns the time, which is never before the deadline.
static int64_t wake_at(int64_t deadline, int64_t *lead) {
    clock_sleep_until(deadline - *lead);
    int64_t now = clock_now();
    *lead = lead_after(*lead, now - deadline);
    while (now < deadline)
        now = clock_now();
    return now;
}

static void *run(void *context) {
    Loop *loop = context;
    Links *links = loop->tick.links;
    Timing *timing = &links->timing;
    touch_stack();
    prctl(PR_SET_TIMERSLACK, 1); // without SCHED_FIFO, timers are otherwise 50 µs late
    Schedule schedule = {.origin = clock_now(), .rate = loop->tick.setup->rig->rate};
    int64_t lead = 0;
    while (!links->stopping) {
        int64_t deadline = schedule_deadline(&schedule);
        int64_t began = wake_at(deadline, &lead);
        if (tick_run(&loop->tick, began))
            links_wake_service(links);
        if (ring_used(&links->states) > 0)
            sem_post(&links->state_left);
        int64_t ended = clock_now();

        histogram_add(&timing->lateness, began - deadline);
        histogram_add(&timing->step, ended - began);
        count_up(&timing->cycles, 1);
        count_up(&timing->overruns, ended - deadline > SECOND / schedule.rate);
        count_up(&timing->skipped, schedule_next(&schedule, ended));
    }
    haptics_cut(&loop->tick.haptics, links);
    links_wake_service(links);
    return NULL;
}

void loop_start(Loop *loop) {
    loop->thread = thread_start("tick", run, loop);
}

void loop_join(Loop *loop) {
    pthread_join(loop->thread, NULL);
}
