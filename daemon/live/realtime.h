// Threads, and the privileges that keep them on time.
#pragma once

#include <pthread.h>
#include <stdbool.h>

// With a small stack, as all of it may be locked in memory. It inherits the caller's scheduling.
pthread_t thread_start(const char *name, void *(*run)(void *), void *context);

// Returns false if the thread is stuck in the kernel, as one can be on a dead device.
bool thread_join_within(pthread_t thread, int seconds);

// Each returns false where the system does not permit it.
bool realtime_schedule(pthread_t thread, int priority);
bool realtime_lock_memory(void);

// Puts the caller, and the threads that it starts afterwards, ahead of ordinary programs. Unlike
// real-time priority this starves none of them, however much work a client asks for.
void realtime_favour(void);

// `cpu` is -1 for the last one allowed. Returns the processor, or -1 if it is not available.
int realtime_pin(pthread_t thread, int cpu);

// Back to ordinary priority, on the processors that the caller may use.
void realtime_release(pthread_t thread);
