#include "evdev/device.h"

#include "input/mapping.h"
#include "sdl/module.h"

#include <errno.h>
#include <fcntl.h>
#include <libevdev/libevdev.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <unistd.h>

typedef struct {
    int fd;
    struct libevdev *evdev;
} Evdev;

static void describe(void *self, InputSink *sink, void *context) {
    const struct libevdev *evdev = ((Evdev *)self)->evdev;
    for (unsigned code = 0; code < KEY_CNT; code++) {
        if (code < ABS_CNT && libevdev_has_event_code(evdev, EV_ABS, code))
            sink(context, EV_ABS, (int)code, libevdev_get_abs_info(evdev, code));
        if (code < REL_CNT && libevdev_has_event_code(evdev, EV_REL, code))
            sink(context, EV_REL, (int)code,
                 &(struct input_absinfo){MOUSE_TRAVEL / 2, .maximum = MOUSE_TRAVEL});
        if (libevdev_has_event_code(evdev, EV_KEY, code))
            sink(context, EV_KEY, (int)code,
                 &(struct input_absinfo){libevdev_get_event_value(evdev, EV_KEY, code),
                                         .maximum = 1});
    }
}

// It blocks only to resynchronise after the kernel has dropped events.
static bool read_events(void *self, EventSink *sink, void *context) {
    unsigned mode = LIBEVDEV_READ_FLAG_NORMAL;
    for (;;) {
        struct input_event event;
        int status = libevdev_next_event(((Evdev *)self)->evdev, mode, &event);
        if (status == -EAGAIN && mode == LIBEVDEV_READ_FLAG_SYNC) {
            mode = LIBEVDEV_READ_FLAG_NORMAL;
            continue;
        }
        if (status < 0)
            return status == -EAGAIN || status == -EINTR;
        if (status == LIBEVDEV_READ_STATUS_SYNC)
            mode = LIBEVDEV_READ_FLAG_SYNC;
        sink(context, &event);
    }
}

static bool upload(void *self, struct ff_effect *effect) {
    return ioctl(((Evdev *)self)->fd, EVIOCSFF, effect) == 0;
}

static bool send_event(void *self, int code, int value) {
    struct input_event event = {.type = EV_FF, .code = (uint16_t)code, .value = value};
    return write(((Evdev *)self)->fd, &event, sizeof event) == sizeof event;
}

static void erase(void *self, int id) {
    ioctl(((Evdev *)self)->fd, EVIOCRMFF, id);
}

static void close_node(void *self) {
    Evdev *device = self;
    libevdev_free(device->evdev);
    if (device->fd >= 0)
        close(device->fd);
    free(device);
}

// With fuzz, the kernel hides and smooths small movements: up to ±1.7° of the rim.
static void clear_filters(struct libevdev *evdev) {
    for (unsigned code = 0; code < ABS_HAT0X; code++) {
        const struct input_absinfo *range = libevdev_get_abs_info(evdev, code);
        if (range && (range->fuzz || range->flat)) {
            struct input_absinfo plain = *range;
            plain.fuzz = plain.flat = 0;
            libevdev_kernel_set_abs_info(evdev, code, &plain);
        }
    }
}

static bool open_node(const Node *node, Evdev *device, Problem *problem) {
    device->fd = open(node->path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (device->fd < 0) {
        node_explain(node, errno, problem);
        return false;
    }
    if (flock(device->fd, LOCK_EX | LOCK_NB) != 0)
        return problem_set(problem, "another Trackrod is using it");
    int error = libevdev_new_from_fd(device->fd, &device->evdev);
    if (error < 0)
        return problem_set(problem, "%s", strerror(-error));
    // The path may have gone to another device, a keyboard even, since it was listed.
    if ((uint32_t)(libevdev_get_id_vendor(device->evdev)) << 16 != (node->id & 0xFFFF0000) ||
        (uint32_t)libevdev_get_id_product(device->evdev) != (node->id & 0xFFFF))
        return problem_set(problem, "it was unplugged");
    return true;
}

bool device_open(const Node *node, Backend backend, Device *device, Problem *problem) {
    static const DeviceCalls calls = {describe, read_events, upload, send_event, erase, close_node};
    Evdev *evdev = calloc(1, sizeof *evdev);
    if (!evdev)
        return problem_set(problem, "out of memory");
    bool ok = open_node(node, evdev, problem);
    *device = (Device){&calls, evdev, evdev->fd};
    // A gamepad's sticks are noisy, and need the kernel's filter.
    if (ok && backend != BACKEND_GAMEPAD)
        clear_filters(evdev->evdev);
    if (ok && (backend == BACKEND_EVDEV ||
               sdl_wrap(device, node->path, backend == BACKEND_GAMEPAD, problem)))
        return true;
    close_node(evdev);
    return false;
}

double device_rotation(const Node *node) {
    // Fanatec's two "automatic" values are no angle.
    long range = node_setting(node, "range");
    return range > 0 && range != 1090 && range != 2530 ? (double)range * DEGREE : 0;
}
