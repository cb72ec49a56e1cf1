#include "input/force.h"

#include <math.h>
#include <string.h>

// A positive level in this direction turns left. Several drivers multiply by the direction's sine,
// for dampers too, so the sign goes in the level and the direction never changes.
enum { LEFTWARD_DIRECTION = 0x4000, FULL_SIGNED = 0x7FFF, FULL_UNSIGNED = 0xFFFF };

static const int64_t millisecond = 1000000;
static const int64_t stalest = 40 * millisecond;
static const int64_t renewal =
    (EFFECT_LENGTH_MS / 3 - 4) * millisecond; // early, as calls come in steps

static long scaled(double share, double least, long full) {
    return isfinite(share) ? lrint(fmax(least, fmin(share, 1)) * (double)full) : 0;
}

// Returns false if the effect then does nothing.
static bool fill(LaneId lane, const ForceDemand *demand, struct ff_effect *effect) {
    if (lane == LANE_CONSTANT) {
        effect->u.constant.level = (int16_t)scaled(demand->level, -1, FULL_SIGNED);
        return effect->u.constant.level != 0;
    }
    if (lane == LANE_RUMBLE) {
        effect->u.rumble.strong_magnitude = (uint16_t)scaled(demand->strong, 0, FULL_UNSIGNED);
        effect->u.rumble.weak_magnitude = (uint16_t)scaled(demand->weak, 0, FULL_UNSIGNED);
        return effect->u.rumble.strong_magnitude || effect->u.rumble.weak_magnitude;
    }
    struct ff_condition_effect *damper = effect->u.condition;
    // Some bases take a saturation of 0 for no limit at all.
    damper->left_saturation = damper->right_saturation =
        (uint16_t)scaled(demand->damper_limit, 0.002, FULL_UNSIGNED);
    damper->left_coeff = damper->right_coeff = (int16_t)scaled(demand->damper, 0, FULL_SIGNED);
    return damper->left_coeff != 0;
}

static bool play(const Force *force, const Lane *lane, int count) {
    return force->device.calls->send(force->device.self, lane->effect.id, count);
}

static bool open_lane(Force *force, LaneId id, uint16_t type) {
    struct ff_effect effect = {
        .type = type, .id = -1, .direction = LEFTWARD_DIRECTION, .replay.length = EFFECT_LENGTH_MS};
    fill(id, &(ForceDemand){0}, &effect);
    if (!force->device.calls->upload(force->device.self, &effect))
        return false;
    force->lane[id].effect = effect;
    return true;
}

bool force_start(Force *force, Device device, const DeviceParameters *habits) {
    *force = (Force){.device = device, .habits = habits};
    for (LaneId id = 0; id < LANES; id++)
        force->lane[id].effect.id = -1;
    if (habits->steering == STEERING_STICK)
        return open_lane(force, LANE_RUMBLE, FF_RUMBLE);
    if (!open_lane(force, LANE_CONSTANT, FF_CONSTANT))
        return false;
    play(force, &force->lane[LANE_CONSTANT], 1);
    device.calls->send(device.self, FF_AUTOCENTER, 0);
    device.calls->send(device.self, FF_GAIN, FULL_UNSIGNED);
    if (habits->own_damper)
        open_lane(force, LANE_DAMPER, FF_DAMPER);
    return true;
}

// On most drivers an update does not renew an effect; only playing it does. A silent effect is left
// to run out, because a full USB queue may have dropped its zero, and playing it would then renew
// the old force for ever. Returns true if it played.
static bool write_lane(Force *force, LaneId id, const ForceDemand *demand, bool may_renew,
                       int64_t now) {
    Lane *lane = &force->lane[id];
    if (!force_has(force, id))
        return false;
    struct ff_effect wanted = lane->effect;
    bool sounds = fill(id, demand, &wanted);
    if (sounds && !may_renew && now - lane->played > EFFECT_LENGTH_MS * millisecond)
        return false; // it is not running, so it can start a turn later
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): a copy
    bool changed = memcmp(&wanted.u, &lane->effect.u, sizeof wanted.u) != 0;
    if (changed && !force->device.calls->upload(force->device.self, &wanted))
        return play(force, lane, 0);
    lane->effect = wanted;
    // ff-memless strands the old force if the device is closed between an update and its timer.
    bool closes_gap = changed && force->habits->play_each_update;
    if (!closes_gap && !(sounds && now - lane->played >= (may_renew ? renewal : 2 * renewal)))
        return false;
    lane->played = now;
    return play(force, lane, 1);
}

static void write_lanes(Force *force, const ForceDemand *demand, int64_t now) {
    // One renewal a turn where possible, to keep a slow driver's queue short.
    bool played = false;
    for (LaneId id = 0; id < LANES; id++)
        played |= write_lane(force, id, demand, !played || force->habits->play_each_update, now);
    force->live = demand->live;
}

void force_cut(Force *force) {
    if (force->live)
        write_lanes(force, &(ForceDemand){0}, 0);
}

int64_t force_serve(Force *force, const ForceDemand *demand, int64_t now) {
    if (!demand->live || now - demand->stamp > stalest) {
        force_cut(force);
        return now + stalest;
    }
    if (demand->stamp != force->stamp) {
        if (now < force->allowed)
            return force->allowed;
        write_lanes(force, demand, now);
        force->stamp = demand->stamp;
        // The tick sets the pace. This only keeps a burst of late ticks out of the driver's queue,
        // and is a little faster so that one delay does not last.
        int64_t period = 980 * millisecond / force->habits->update_rate;
        force->allowed =
            force->allowed + period > now + period / 2 ? force->allowed + period : now + period / 2;
    }
    return demand->stamp + stalest + 1;
}

void force_end(Force *force) {
    for (LaneId id = 0; id < LANES; id++) {
        if (force_has(force, id)) {
            play(force, &force->lane[id], 0);
            force->device.calls->erase(force->device.self, force->lane[id].effect.id);
        }
    }
}
