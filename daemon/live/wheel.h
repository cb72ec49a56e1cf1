// The wheel's two threads. The reader looks for a wheel, reads it until it goes, and looks again.
// While it has one, the writer passes on the tick's newest force at the device's own pace.
#pragma once

#include "evdev/device.h"
#include "live/links.h"
#include "profiles.h"

#include <pthread.h>

typedef struct {
    Links *links;
    const Profiles *profiles;
    int priority; // of both threads, where permitted
    pthread_t reader;
    Device device;
    Mapping mapping;
    atomic_bool attached;
    Note last_note;
} Wheel;

// It runs until the links say `stopping`, and ends the force before it does.
void wheel_start(Wheel *wheel, Links *links, const Profiles *profiles, int priority);

// Returns false if a thread is stuck on the device and may still use the wheel and its links.
bool wheel_join(Wheel *wheel);
