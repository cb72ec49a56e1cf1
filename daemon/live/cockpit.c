#include "live/cockpit.h"

#include "clock.h"
#include "cueing/stick.h"

#include <math.h>

static const int64_t reader_timeout = 250 * MILLISECOND; // a reader this quiet is stuck
static const float clutch_in_use = 0.3F;

#define BIT(name) (UINT64_C(1) << ACTION_##name)
static const uint64_t lever_bits = (UINT64_C(1) << ACTIONS) - BIT(REVERSE);
static const uint64_t steering_bits = BIT(STEER) | BIT(STEER_LEFT) | BIT(STEER_RIGHT);

// The rig's own choice comes first, then any rim, then a stick.
static int steering_rank(const Sample *sample) {
    return 2 * sample->profile->named + (sample->profile->parameters.steering == STEERING_RIM);
}

// Moves the point at which the clutch grips to where this pedal's owner wants it.
static float bite_at(float travel, double wanted, double cars) {
    if (wanted == 0)
        return travel;
    return (float)(travel < wanted ? travel * cars / wanted
                                   : mix(cars, 1, (travel - wanted) / (1 - wanted)));
}

static void take_sample(Cockpit *cockpit, int port, const Sample *sample, double bite,
                        Hands *hands) {
    uint64_t actions = cockpit->seen[port].actions;
    hands->available |= actions;
    hands->held |= sample->held & actions;
    for (uint64_t left = actions; left; left &= left - 1) {
        Action action = (Action)__builtin_ctzll(left);
        int presses = (uint8_t)(sample->presses[action] - cockpit->seen[port].presses[action]);
        cockpit->seen[port].presses[action] = sample->presses[action];
        hands->pressed |= presses ? action_bit(action) : 0;
        hands->controls.shift += action == ACTION_SHIFT_UP     ? presses
                                 : action == ACTION_SHIFT_DOWN ? -presses
                                                               : 0;
        if (action == ACTION_STEER || action >= AXIS_ACTION_COUNT ||
            (action == ACTION_THROTTLE && cockpit->seen[port].after_loss && !sample->lifted))
            continue;
        float travel = sample->axis[action], *control = &hands->controls.value[action];
        travel = action == ACTION_CLUTCH ? bite_at(travel, sample->profile->parameters.bite, bite)
                                         : travel;
        *control = fmaxf(*control, travel);
    }
    if ((actions & BIT(STEER)) &&
        (!hands->steering || steering_rank(sample) > steering_rank(hands->steering))) {
        hands->steering = sample;
        hands->steering_port = port;
        hands->attachment = cockpit->seen[port].attachment;
    }
}
_Static_assert((int)ACTION_THROTTLE == CONTROL_THROTTLE &&
                   (int)ACTION_HANDBRAKE == CONTROL_HANDBRAKE,
               "pedals are in the same order as actions and as controls");

static void take_port(Cockpit *cockpit, int port, const PortReport *report, int64_t now,
                      double bite, Hands *hands) {
    const Sample *sample = &report->sample;
    bool present = sample->profile && now - report->stamp < reader_timeout;
    bool replaced = report->attachment != cockpit->seen[port].attachment;
    if (cockpit->seen[port].present && cockpit->seen[port].actions && (!present || replaced))
        cockpit->throttle_held = cockpit->any_lost = true;
    if (replaced) {
        memset(cockpit->seen[port].presses, 0, sizeof sample->presses);
        cockpit->seen[port].after_loss = cockpit->any_lost;
    }
    cockpit->seen[port].attachment = report->attachment;
    cockpit->seen[port].present = present;
    if (!present)
        return;
    // A stop is never shut out, and a lever's gears go together.
    uint64_t reserved = cockpit->named_actions & ~BIT(ESTOP);
    reserved |= reserved & lever_bits ? lever_bits : 0;
    cockpit->seen[port].actions = sample->bound & ~(sample->profile->named ? 0 : reserved);
    take_sample(cockpit, port, sample, bite, hands);
}

static void take_steering(Cockpit *cockpit, const VehicleParameters *vehicle, double speed,
                          double dt, Hands *hands) {
    const Sample *steering = hands->steering;
    if (steering && steering->profile->parameters.steering == STEERING_RIM) {
        cockpit->stick_rim = steering->axis[ACTION_STEER] * steering->reach;
    } else {
        double keys = !!(hands->held & BIT(STEER_LEFT)) - !!(hands->held & BIT(STEER_RIGHT));
        double stick = clamp(keys + (steering ? steering->axis[ACTION_STEER] : 0), -1, 1);
        cockpit->stick_rim = stick_steer(vehicle, stick, speed, cockpit->stick_rim, dt);
    }
    hands->controls.steer = (float)cockpit->stick_rim;
}

// Lever, paddles and selector take turns: whichever was used last has the gearbox. Each gear of a
// lever is a held button, and neutral is none.
static void take_gears(Cockpit *cockpit, Hands *hands) {
    uint64_t in_gear = hands->held & lever_bits;
    int first = in_gear ? __builtin_ctzll(in_gear) : 0;
    float lever = !in_gear                  ? 0
                  : first == ACTION_REVERSE ? -1
                                            : (float)(first - ACTION_FIRST_GEAR + 1);
    bool selects = hands->pressed & (BIT(PARK) | BIT(AUTOMATIC));
    bool moved = lever != cockpit->lever && (hands->available & lever_bits);
    if (moved || selects || hands->controls.shift != 0 || !(hands->available & lever_bits))
        cockpit->lever_used = moved;
    if (moved || selects || hands->controls.shift != 0)
        cockpit->selector_used = selects;
    if (selects)
        cockpit->selector = hands->pressed & BIT(PARK) ? SELECTOR_PARK : SELECTOR_DRIVE;
    cockpit->lever = lever;
    if (cockpit->lever_used)
        controls_give(&hands->controls, CONTROL_GEAR, lever);
    if (cockpit->selector_used)
        controls_give(&hands->controls, CONTROL_SELECTOR, (float)cockpit->selector);
    cockpit->clutch_used = (hands->available & BIT(CLUTCH)) &&
                           (cockpit->clutch_used || hands->controls.clutch > clutch_in_use);
    hands->controls.given |= (uint32_t)cockpit->clutch_used << CONTROL_CLUTCH;
    hands->controls.clutch = cockpit->clutch_used ? hands->controls.clutch : 0;
}

static float toggled(float now, float on, bool pressed) {
    return !pressed ? now : now == on ? 0 : on;
}

static void take_switches(Cockpit *cockpit, const Signals *signals, Hands *hands) {
    Controls *controls = &hands->controls;
    uint64_t pressed = hands->pressed;
    if (pressed & BIT(CRUISE))
        cockpit->cruise = cockpit->cruise > 0 ? 0 : signals->speed;
    if (cockpit->throttle_held || controls->brake > PEDAL_RELEASED || signals->owner != OWNER_WHEEL)
        cockpit->cruise = 0;
    if (pressed & BIT(HEADLIGHTS))
        cockpit->headlights = cockpit->headlights < 2 ? cockpit->headlights + 1 : 0;
    cockpit->indicator = toggled(cockpit->indicator, 1, pressed & BIT(INDICATOR_LEFT));
    cockpit->indicator = toggled(cockpit->indicator, -1, pressed & BIT(INDICATOR_RIGHT));
    cockpit->hazard = toggled(cockpit->hazard, 1, pressed & BIT(HAZARD));
    controls->cruise = cockpit->cruise;
    controls->headlights = cockpit->headlights;
    controls->indicator = cockpit->indicator;
    controls->hazard = cockpit->hazard;
    controls->starter = hands->held & BIT(STARTER) ? 1.0F : 0.0F;
    controls->boost = hands->held & BIT(BOOST) ? 1.0F : 0.0F;
}

// After a loss the throttle stays shut until steering and brake are there and the foot has lifted.
static void guard_throttle(Cockpit *cockpit, Hands *hands) {
    uint64_t there = hands->available | (hands->available & steering_bits ? BIT(STEER) : 0);
    cockpit->expected |= (there | cockpit->named_actions) & (BIT(STEER) | BIT(BRAKE) | BIT(ESTOP));
    uint64_t missing = cockpit->expected & ~there;
    hands->stop_missing = missing & BIT(ESTOP);
    cockpit->throttle_held =
        missing || (cockpit->throttle_held && hands->controls.throttle > PEDAL_RELEASED);
    if (cockpit->throttle_held)
        hands->controls.throttle = 0;
    hands->present = there & (BIT(STEER) | BIT(THROTTLE) | BIT(BRAKE));
}

void cockpit_read(Cockpit *cockpit, Links *links, const VehicleParameters *vehicle,
                  const Signals *signals, int64_t now, double dt, Hands *hands) {
    *hands = (Hands){.steering_port = -1};
    for (int port = 0; port < MOST_PORTS; port++)
        take_port(cockpit, port, mailbox_get(&links->port[port].input), now, vehicle->clutch.bite,
                  hands);
    cockpit->cruise = cockpit->throttle_held ? 0 : cockpit->cruise;
    take_steering(cockpit, vehicle, signals->speed, dt, hands);
    take_gears(cockpit, hands);
    guard_throttle(cockpit, hands);
    take_switches(cockpit, signals, hands);
}

void cockpit_reset(Cockpit *cockpit) {
    cockpit->clutch_used = cockpit->selector_used = false;
    cockpit->lever_used = cockpit->lever != 0;
    cockpit->cruise = 0;
}
