// Opens an event node, through the backend that its profile asks for.
#pragma once

#include "evdev/nodes.h"
#include "input/backend.h"

// It keeps other Trackrods off the node, and clears the kernel's smoothing of its axes. It can
// block.
bool device_open(const Node *node, Backend backend, Device *device, Problem *problem);

static inline void device_close(const Device *device) {
    device->calls->close(device->self);
}

// Of the rim from stop to stop, as the kernel driver reports it; or 0.
double device_rotation(const Node *node);
