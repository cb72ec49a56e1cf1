#include "live/realtime.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <time.h>

enum { STACK_SIZE = 2 << 20, FAVOURED_NICE = -10 };

pthread_t thread_start(const char *name, void *(*run)(void *), void *context) {
    pthread_attr_t attributes;
    pthread_t thread = 0;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    int error = pthread_create(&thread, &attributes, run, context);
    pthread_attr_destroy(&attributes);
    if (error) {
        fprintf(stderr, "trackrod: cannot start the %s thread: %s\n", name, strerror(error));
        _Exit(1);
    }
    pthread_setname_np(thread, name);
    return thread;
}

bool thread_join_within(pthread_t thread, int seconds) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += seconds;
    return pthread_timedjoin_np(thread, NULL, &deadline) == 0;
}

bool realtime_schedule(pthread_t thread, int priority) {
    return pthread_setschedparam(thread, SCHED_FIFO, &(struct sched_param){priority}) == 0;
}

void realtime_favour(void) {
    if (getpriority(PRIO_PROCESS, 0) > FAVOURED_NICE)
        setpriority(PRIO_PROCESS, 0, FAVOURED_NICE);
}

// What is mapped now is faulted in. Later mappings lock only the pages they use, or every thread's
// stack and heap would count in full.
bool realtime_lock_memory(void) {
    if (mlockall(MCL_CURRENT) != 0)
        return false;
    // Under a finite limit, later allocations would fail: better not to lock at all.
    const size_t plenty = (size_t)1 << 30;
    void *trial = mlockall(MCL_FUTURE | MCL_ONFAULT) == 0
                      ? mmap(NULL, plenty, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                      : MAP_FAILED;
    if (trial == MAP_FAILED) {
        munlockall();
        return false;
    }
    munmap(trial, plenty);
    return true;
}

int realtime_pin(pthread_t thread, int cpu) {
    cpu_set_t cpus;
    if (cpu < 0 && sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        for (cpu = CPU_SETSIZE - 1; cpu > 0 && !CPU_ISSET((size_t)cpu, &cpus); cpu--)
            continue;
    CPU_ZERO(&cpus);
    CPU_SET((size_t)cpu, &cpus);
    return pthread_setaffinity_np(thread, sizeof cpus, &cpus) == 0 ? cpu : -1;
}

void realtime_release(pthread_t thread) {
    cpu_set_t cpus;
    pthread_setschedparam(thread, SCHED_OTHER, &(struct sched_param){0});
    if (sched_getaffinity(0, sizeof cpus, &cpus) == 0)
        pthread_setaffinity_np(thread, sizeof cpus, &cpus);
}
