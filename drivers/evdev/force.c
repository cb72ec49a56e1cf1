#include "evdev/force.h"

#include <math.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

// A positive level in this direction turns left. Several drivers multiply by the direction's sine,
// so the sign goes in the level and the direction never changes.
enum { LEFTWARD_DIRECTION = 0x4000, FULL_LEVEL = 32767, FULL_GAIN = 0xFFFF };

static bool send_event(const Force *force, int code, int value) {
    struct input_event event = {.type = EV_FF, .code = (uint16_t)code, .value = value};
    return write(force->fd, &event, sizeof event) == sizeof event;
}

bool force_start(Force *force, int fd) {
    *force = (Force){fd,
                     {.type = FF_CONSTANT,
                      .id = -1,
                      .direction = LEFTWARD_DIRECTION,
                      .replay.length = EFFECT_LENGTH_MS}};
    return ioctl(fd, EVIOCSFF, &force->effect) == 0 && send_event(force, force->effect.id, 1) &&
           send_event(force, FF_AUTOCENTER, 0) && send_event(force, FF_GAIN, FULL_GAIN);
}

// It plays straight after each update. On most drivers an update does not renew the effect, and
// ff-memless strands the old force if the device is closed between an update and its next timer.
bool force_renew(Force *force, double level) {
    int16_t wanted = (int16_t)(isfinite(level) ? lrint(fmax(-1, fmin(1, level)) * FULL_LEVEL) : 0);
    if (wanted != force->effect.u.constant.level) {
        struct ff_effect update = force->effect;
        update.u.constant.level = wanted;
        if (ioctl(force->fd, EVIOCSFF, &update) != 0) {
            send_event(force, force->effect.id, 0); // never renew a level that is out of date
            return false;
        }
        force->effect = update;
    }
    return send_event(force, force->effect.id, 1);
}

// The pause lets the zero reach the motor before the stop can cancel it.
void force_stop(Force *force) {
    force_renew(force, 0);
    nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    send_event(force, force->effect.id, 0);
    ioctl(force->fd, EVIOCRMFF, force->effect.id);
}
