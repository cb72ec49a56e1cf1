#include "live/haptics.h"

static const double rate_smoothing = 0.002; // s
static const double damper_share = 0.15;    // of the ceiling, set aside for the base's own damper
// What a damper's full coefficient means is up to each base. This takes it for full scale at one
// turn a second, which is unconfirmed; the saturation bounds the error.
static const double damper_speed = 2 * PI;

static void demand(Links *links, int port, ForceDemand force) {
    mailbox_put(&links->port[port].force, force);
    eventfd_write(links->port[port].wake, 1);
}

void haptics_cut(Haptics *haptics, Links *links) {
    if (haptics->live)
        demand(links, haptics->port, (ForceDemand){0});
    *haptics = (Haptics){0};
}

static ForceDemand turn_rim(Haptics *haptics, const Rig *rig, const Hands *hands, bool has_damper,
                            FeedbackInput input, double dt) {
    const FeedbackParameters *feedback = &rig->feedback;
    const Sample *wheel = hands->steering;
    double ceiling = profile_ceiling(wheel->profile, rig->max_torque);
    double full_scale = profile_full_scale(wheel->profile, rig->max_torque);
    haptics->rim_rate =
        lag(haptics->rim_rate, (hands->controls.steer - haptics->rim) / dt, dt, rate_smoothing);
    input.rim = haptics->rim = hands->controls.steer;
    input.rim_rate = haptics->rim_rate;
    // Where the wheel turns less far than the car's, the soft lock must still come first.
    input.lock = lesser(rig->vehicle.steering.lock,
                        greater(wheel->reach - feedback->soft_lock_width, wheel->reach / 2));
    input.base_damps = has_damper && feedback->damping > 0;
    input.ceiling = input.base_damps ? ceiling * (1 - damper_share) : ceiling;

    double level = feedback_step(feedback, &input, dt, &haptics->feedback) / full_scale;
    double damping = input.base_damps ? feedback->damping * feedback_fit(feedback, ceiling) : 0;
    return (ForceDemand){.level = wheel->profile->parameters.force_sign == SIGN_REVERSED ? -level
                                                                                         : level,
                         .damper = damping * damper_speed / full_scale,
                         .damper_limit = (ceiling - input.ceiling) / full_scale};
}

static bool can_take_force(const Links *links, const Rig *rig, const Hands *hands) {
    const Sample *device = hands->steering;
    if (!device || !links->port[hands->steering_port].force_ready)
        return false;
    return device->profile->parameters.steering == STEERING_STICK ||
           (device->rim_known && profile_ceiling(device->profile, rig->max_torque) > 0);
}

void haptics_step(Haptics *haptics, Links *links, const Rig *rig, const Hands *hands, bool allowed,
                  const Signals *signals, int64_t now) {
    allowed = allowed && can_take_force(links, rig, hands);
    if (!allowed || hands->steering_port != haptics->port ||
        hands->attachment != haptics->attachment)
        haptics_cut(haptics, links);
    if (!allowed)
        return;
    if (!haptics->live)
        *haptics =
            (Haptics){true, hands->steering_port, hands->attachment, .rim = hands->controls.steer};

    const DeviceParameters *device = &hands->steering->profile->parameters;
    int ratio = (rig->rate + device->update_rate - 1) / device->update_rate;
    FeedbackInput input = {.signals = signals};
    if (!resample(&haptics->resampler, ratio, signals->steer_torque, &input.car_torque))
        return;
    ForceDemand force = {0};
    if (device->steering == STEERING_STICK)
        rumble_levels(&rig->feedback, signals, &force.strong, &force.weak);
    else
        force = turn_rim(haptics, rig, hands, links->port[haptics->port].has_damper, input,
                         (double)ratio / rig->rate);
    force.live = true;
    force.stamp = now;
    demand(links, haptics->port, force);
}
