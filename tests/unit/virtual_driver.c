#include "virtual_driver.h"

#include <math.h>
#include <string.h>

static void carry_out(VirtualDriver *driver, const DriverCommand *command) {
    __typeof__(driver->slot[0]) *slot = &driver->slot[command->effect.id];
    int length = command->effect.replay.length;
    int64_t ends = length ? driver->now + length : driver->habits.zero_is_silent ? 0 : INT64_MAX;
    if (command->kind == DRIVER_UPDATE) {
        slot->playing = command->effect;
        slot->ends = driver->habits.update_renews && slot->ends > driver->now ? ends : slot->ends;
    } else {
        slot->ends = command->kind == DRIVER_PLAY ? ends : 0;
        driver->stranded &= command->kind != DRIVER_PLAY;
    }
}

static void enqueue(VirtualDriver *driver, int kind, int id) {
    DriverCommand command = {kind, driver->slot[id].taken};
    driver->commands++;
    for (int i = 0; driver->habits.newest_wins && i < driver->waiting; i++) {
        DriverCommand *earlier = &driver->queue[(driver->head + i) % DRIVER_QUEUE];
        if (earlier->kind == command.kind && earlier->effect.id == id) {
            *earlier = command;
            return;
        }
    }
    if (driver->waiting ==
        (driver->habits.queue_depth ? driver->habits.queue_depth : DRIVER_QUEUE)) {
        driver->dropped++;
        return;
    }
    driver->queue[(driver->head + driver->waiting++) % DRIVER_QUEUE] = command;
    driver->most_waiting =
        driver->waiting > driver->most_waiting ? driver->waiting : driver->most_waiting;
}

static bool survives(VirtualDriver *driver) {
    if (!driver->killed && driver->calls_until_killed > 0 && --driver->calls_until_killed == 0)
        driver_close(driver);
    return !driver->killed;
}

static bool upload(void *self, struct ff_effect *effect) {
    VirtualDriver *driver = self;
    if (!survives(driver) || (effect->type == FF_DAMPER && !driver->habits.has_damper) ||
        (effect->type == FF_RUMBLE) != driver->habits.has_rumble)
        return false;
    bool fresh = effect->id < 0;
    for (int id = 0; effect->id < 0 && id < DRIVER_SLOTS; id++)
        effect->id = (int16_t)(driver->slot[id].used ? -1 : id);
    if (effect->id < 0)
        return false;
    driver->bad_lengths += effect->replay.length < 1 || effect->replay.length > 32767;
    driver->bad_directions += effect->direction != 0x4000;
    bool same = effect->type == FF_CONSTANT &&
                driver->slot[effect->id].taken.u.constant.level == effect->u.constant.level;
    driver->slot[effect->id].used = true;
    driver->slot[effect->id].taken = *effect;
    if (fresh)
        carry_out(driver,
                  &(DriverCommand){DRIVER_UPDATE, *effect}); // creating waits for the device
    else if (driver->habits.close_race)
        driver->in_gap = true;
    else if (!same || !driver->habits.only_changes)
        enqueue(driver, DRIVER_UPDATE, effect->id);
    return true;
}

static bool send_event(void *self, int code, int value) {
    VirtualDriver *driver = self;
    if (!survives(driver) || code >= DRIVER_SLOTS)
        return !driver->killed;
    if (driver->in_gap && value == 0) {
        driver->in_gap = false;
        driver->stranded = driver->slot[code].ends > driver->now;
        return true;
    }
    if (driver->habits.close_race && value)
        carry_out(driver, &(DriverCommand){DRIVER_UPDATE, driver->slot[code].taken});
    driver->in_gap = false;
    enqueue(driver, value ? DRIVER_PLAY : DRIVER_STOP, code);
    return true;
}

static void erase(void *self, int id) {
    ((VirtualDriver *)self)->slot[id].used = false;
}

Device virtual_device(VirtualDriver *driver) {
    static const DeviceCalls calls = {.upload = upload, .send = send_event, .erase = erase};
    return (Device){&calls, driver, -1};
}

void driver_advance(VirtualDriver *driver) {
    driver->now++;
    if (driver->in_gap && driver->now % 4 == 0) {
        carry_out(driver, &(DriverCommand){DRIVER_UPDATE, driver->slot[0].taken});
        driver->in_gap = false;
    }
    while (driver->waiting > 0 && driver->now >= driver->busy_until) {
        carry_out(driver, &driver->queue[driver->head]);
        driver->head = (driver->head + 1) % DRIVER_QUEUE;
        driver->waiting--;
        driver->busy_until =
            driver->now +
            (driver->habits.newest_wins && driver->waiting ? 0 : driver->habits.command_ms);
    }
}

void driver_close(VirtualDriver *driver) {
    driver->calls_until_killed = 0;
    for (int id = 0; id < DRIVER_SLOTS; id++) {
        if (driver->slot[id].used) {
            send_event(driver, id, 0);
            erase(driver, id);
        }
    }
    driver->killed = true;
}

// Most drivers multiply by the sine of the direction, dampers included.
double driver_level(const VirtualDriver *driver, double rim_rate) {
    double level = 0;
    for (int id = 0; id < DRIVER_SLOTS; id++) {
        const struct ff_effect *effect = &driver->slot[id].playing;
        const struct ff_condition_effect *damper = effect->u.condition;
        double way = driver->slot[id].ends > driver->now || driver->stranded
                         ? sin(effect->direction * M_PI / 0x8000)
                         : 0;
        double most = damper->left_saturation / 65535.0;
        if (effect->type == FF_CONSTANT)
            level += way * effect->u.constant.level / 32767;
        if (effect->type == FF_DAMPER)
            level -=
                way * fmax(-most, fmin(most, damper->left_coeff / 32767.0 * rim_rate / (2 * M_PI)));
    }
    return level;
}

double driver_rumble(const VirtualDriver *driver) {
    const struct ff_rumble_effect *rumble = &driver->slot[0].playing.u.rumble;
    return driver->slot[0].ends > driver->now
               ? (rumble->strong_magnitude + rumble->weak_magnitude) / 65535.0
               : 0;
}

int driver_effects(const VirtualDriver *driver) {
    int count = 0;
    for (int id = 0; id < DRIVER_SLOTS; id++)
        count += driver->slot[id].used;
    return count;
}
