// Finds, opens and reads a wheel's event node. Any of these calls but device_read can block.
#pragma once

#include "evdev/mapping.h"

typedef struct {
    int fd;
    struct libevdev *evdev;
    const Profile *profile;
    char node[64];
    double rotation;
} Device;

typedef enum { DEVICE_OPENED, DEVICE_ABSENT, DEVICE_UNUSABLE } DeviceSearch;

// Opens the first attached wheel that has a profile. It matches by identity in sysfs, so no other
// input device is ever opened. An unusable one sets the problem.
DeviceSearch device_open(const Profile *profiles, int count, Device *device, Problem *problem);
void device_close(Device *device);

// Starts the mapping from the device's present state.
void device_attach(const Device *device, Mapping *mapping);

// Feeds the mapping all waiting events, and calls `report` after each complete frame. Returns false
// once the device is gone. It blocks only to resynchronise after the kernel has dropped events.
bool device_read(Device *device, Mapping *mapping, void (*report)(void *), void *context);
