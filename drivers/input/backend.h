// What a backend makes of an open device. Events and effects are evdev's structs throughout.
#pragma once

#include <linux/input.h>
#include <stdbool.h>

typedef void EventSink(void *context, const struct input_event *event);
typedef void InputSink(void *context, int type, int code, const struct input_absinfo *state);

// Any of these can block. The first two are called from one thread, and the rest from another.
typedef struct {
    // Gives each axis and button, as it stands.
    void (*describe)(void *self, InputSink *sink, void *context);
    // Gives all waiting events, with a SYN_REPORT after each frame. False once the device is gone.
    bool (*read)(void *self, EventSink *sink, void *context);

    // An effect with an id of -1 is new, and is given one.
    bool (*upload)(void *self, struct ff_effect *effect);
    // An EV_FF event: an effect's id with 1 to play or 0 to stop, or FF_GAIN or FF_AUTOCENTER.
    bool (*send)(void *self, int code, int value);
    void (*erase)(void *self, int id);

    void (*close)(void *self);
} DeviceCalls;

typedef struct {
    const DeviceCalls *calls;
    void *self;
    int fd; // readable when there are events
} Device;
