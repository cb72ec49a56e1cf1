#include "evdev/device.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// A number from the sysfs folder of an event node, or -1.
static long attribute(const char *folder, const char *name, int base) {
    char path[256], text[32] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return -1;
    bool read = fgets(text, sizeof text, file) != NULL;
    fclose(file);
    return read ? strtol(text, NULL, base) : -1;
}

static bool has_axes(const Device *device, Problem *problem) {
    for (AxisRole role = 0; role < AXES; role++) {
        int code = device->profile->axis[role];
        if (code != UNBOUND && !libevdev_has_event_code(device->evdev, EV_ABS, (unsigned)code))
            return problem_set(problem, "it lacks axis %d of its profile", code);
    }
    return true;
}

// With fuzz, the kernel hides and smooths small movements: up to ±1.7° of the rim.
static void clear_filters(const Device *device) {
    for (AxisRole role = 0; role < AXES; role++) {
        unsigned code = (unsigned)device->profile->axis[role];
        const struct input_absinfo *range = libevdev_get_abs_info(device->evdev, code);
        if (range && (range->fuzz || range->flat)) {
            struct input_absinfo plain = *range;
            plain.fuzz = plain.flat = 0;
            libevdev_kernel_set_abs_info(device->evdev, code, &plain);
        }
    }
}

static bool open_node(const char *folder, Device *device, Problem *problem) {
    // The driver then rests the throttle axis half-way, which would read as half throttle.
    if (attribute(folder, "device/device/combine_pedals", 10) > 0)
        return problem_set(problem, "its pedals are combined; write 0 to combine_pedals in sysfs");
    device->fd = open(device->node, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (device->fd < 0)
        return problem_set(problem, "%s%s", strerror(errno),
                           errno == EACCES ? "; docs/service.md says who may open a wheel" : "");
    if (flock(device->fd, LOCK_EX | LOCK_NB) != 0)
        return problem_set(problem, "another Trackrod is using it");
    int error = libevdev_new_from_fd(device->fd, &device->evdev);
    if (error < 0)
        return problem_set(problem, "%s", strerror(-error));
    if (!has_axes(device, problem))
        return false;
    clear_filters(device);
    long range = attribute(folder, "device/device/range", 10);
    device->rotation = range > 0 ? (double)range * DEGREE : device->profile->parameters.rotation;
    return true;
}

static const Profile *profile_for(const char *folder, const Profile *profiles, int count) {
    long vendor = attribute(folder, "device/id/vendor", 16);
    long product = attribute(folder, "device/id/product", 16);
    for (int i = 0; i < count; i++)
        if (profiles[i].vendor == vendor && profiles[i].product == product)
            return &profiles[i];
    return NULL;
}

DeviceSearch device_open(const Profile *profiles, int count, Device *device, Problem *problem) {
    DeviceSearch result = DEVICE_ABSENT;
    glob_t found = {0};
    glob("/sys/class/input/event*", 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc && result != DEVICE_OPENED; i++) {
        const char *folder = found.gl_pathv[i];
        *device = (Device){.fd = -1, .profile = profile_for(folder, profiles, count)};
        if (!device->profile)
            continue;
        snprintf(device->node, sizeof device->node, "/dev/input%s", strrchr(folder, '/'));
        result = open_node(folder, device, problem) ? DEVICE_OPENED : DEVICE_UNUSABLE;
        if (result == DEVICE_UNUSABLE) {
            problem_prefix(problem,
                           "cannot use the %s at %s: ", device->profile->parameters.name.chars,
                           device->node);
            device_close(device);
        }
    }
    globfree(&found);
    return result;
}

void device_close(Device *device) {
    libevdev_free(device->evdev);
    if (device->fd >= 0)
        close(device->fd);
    device->evdev = NULL;
    device->fd = -1;
}

void device_attach(const Device *device, Mapping *mapping) {
    const Profile *profile = device->profile;
    mapping_attach(mapping, profile, device->rotation);
    for (AxisRole role = 0; role < AXES; role++)
        if (profile->axis[role] != UNBOUND)
            mapping_prime(mapping, role,
                          libevdev_get_abs_info(device->evdev, (unsigned)profile->axis[role]));
    // A lever left in gear counts; a button that happens to be down is not a press.
    for (ButtonRole role = BUTTON_REVERSE; role < BUTTONS; role++) {
        struct input_event held = {
            .type = EV_KEY, .code = (uint16_t)profile->button[role], .value = 1};
        if (profile->button[role] != UNBOUND &&
            libevdev_get_event_value(device->evdev, EV_KEY, held.code))
            mapping_event(mapping, &held);
    }
}

bool device_read(Device *device, Mapping *mapping, void (*report)(void *), void *context) {
    unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
    for (;;) {
        struct input_event event;
        int status = libevdev_next_event(device->evdev, mode, &event);
        if (status == -EAGAIN && mode == LIBEVDEV_READ_FLAG_SYNC) {
            mode = LIBEVDEV_READ_FLAG_NORMAL;
            continue;
        }
        if (status < 0)
            return status == -EAGAIN || status == -EINTR;
        if (status == LIBEVDEV_READ_STATUS_SYNC)
            mode = LIBEVDEV_READ_FLAG_SYNC;
        mapping_event(mapping, &event);
        if (event.type == EV_SYN && event.code == SYN_REPORT)
            report(context);
    }
}
