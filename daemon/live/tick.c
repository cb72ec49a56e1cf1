#include "live/tick.h"

#include "clock.h"
#include "events.h"

#include <math.h>

static const int64_t longest_gap = 100 * MILLISECOND; // between cycles, before force must fade in

static const Platform *platform_of(const Tick *tick) {
    return &tick->setup->model->platform;
}

// The stop, or the loss of its device, cuts the wheel and halts the platform.
static void emergency(Tick *tick, Fault cause) {
    safety_trip(&tick->safety, cause);
    if (has_platform(tick->setup->model))
        ride_trip(platform_of(tick), PLATFORM_ESTOP, &tick->motion.ride);
}

// One that a fault has halted stays where it is.
static void disarm_platform(Tick *tick) {
    if (ride_is_driven(&tick->motion.ride))
        ride_park(platform_of(tick), &tick->motion.ride);
}

static void report(Tick *tick, int event, const Incident *incident) {
    Change change = {event, tick->lost_changes, tick->session.truth, *incident};
    tick->lost_changes = ring_push(&tick->links->changes, &change) ? 0 : tick->lost_changes + 1;
    tick->reported = true;
}

static void report_incidents(Tick *tick) {
    const State *state = &tick->session.state;
    for (int i = 0; i < incidents_kept(state); i++)
        report(tick, -1, &state->incident[i]);
    tick->lost_changes += state->incidents - incidents_kept(state);
}

static const char *edit(Tick *tick, const Edit *change) {
    int32_t epoch = tick->session.state.epoch;
    const char *refusal = session_edit(tick->setup->model, tick->plugin, change, &tick->session);
    if (refusal)
        return refusal;
    recorder_edit(tick->recorder, tick->setup, &tick->session, change);
    report_incidents(tick);
    tick->edited = true;
    if (tick->session.state.epoch != epoch) {
        tick->broken = false;
        cockpit_reset(&tick->cockpit);
        haptics_cut(&tick->haptics, tick->links);
        ride_interrupt(platform_of(tick), &tick->motion.ride);
    }
    return NULL;
}

static void reset(Tick *tick) {
    edit(tick,
         &(Edit){EDIT_PLACE, .placement = placement_at_start(0), .placed = tick->setup->start});
}

// If the swap is for an edit and that is refused, the old setup stays.
static const char *swap(Tick *tick, const Command *command) {
    const Setup *before = tick->setup;
    const Rig *old = before->rig, *new = command->setup->rig;
    if (old->max_torque != new->max_torque || !feedback_same(&old->feedback, &new->feedback))
        haptics_cut(&tick->haptics, tick->links);
    tick->setup = command->setup;
    const char *refusal = edit(
        tick, command->edit ? command->edit
                            : &(Edit){EDIT_ADOPT, command->flag, .placed = tick->setup->start});
    tick->setup = refusal ? before : tick->setup;
    return refusal;
}

// The commands that a recording holds only for people to read.
static const char *const noted[] = {[COMMAND_PAUSE] = "pause",
                                    [COMMAND_RESUME] = "resume",
                                    [COMMAND_ARM] = "arm",
                                    [COMMAND_DISARM] = "disarm",
                                    [COMMAND_ESTOP] = "estop",
                                    [COMMAND_SNAPSHOT] = "snapshot",
                                    [COMMAND_DISARM_WHEEL] = "disarm wheel",
                                    [COMMAND_DISARM_PLATFORM] = "disarm platform",
                                    [COMMAND_ARM_PLATFORM] = "arm platform",
                                    [COMMAND_PARK] = "park",
                                    [COMMAND_JOG] = "jog"};

static const char *objection(const Tick *tick, const Command *command) {
    CommandKind kind = command->kind;
    bool arms = kind == COMMAND_ARM || kind == COMMAND_ARM_PLATFORM;
    if (tick->broken && (arms || kind == COMMAND_RESUME || kind == COMMAND_SNAPSHOT))
        return "a value went non-finite; reset first";
    if (tick->links->ending && (arms || kind == COMMAND_RESUME))
        return "the daemon is stopping";
    if ((arms || kind == COMMAND_PARK) && tick->arm_refusal)
        return tick->arm_refusal;
    return kind == COMMAND_ARM_PLATFORM || kind == COMMAND_PARK || kind == COMMAND_JOG
               ? motion_objection(tick->setup->model, command, &tick->motion)
               : NULL;
}

// Returns the reason if the command is refused.
static const char *obey(Tick *tick, const Command *command) {
    const char *refusal = objection(tick, command);
    if (refusal)
        return refusal;
    if (noted[command->kind])
        recorder_note(tick->recorder, noted[command->kind]);
    switch (command->kind) {
    case COMMAND_RESET:
        reset(tick);
        break;
    case COMMAND_PAUSE:
    case COMMAND_RESUME:
        tick->paused = command->kind == COMMAND_PAUSE;
        break;
    case COMMAND_ARM:
        safety_arm(&tick->safety);
        break;
    case COMMAND_DISARM:
    case COMMAND_DISARM_WHEEL:
    case COMMAND_DISARM_PLATFORM:
        if (command->kind != COMMAND_DISARM_PLATFORM)
            safety_disarm(&tick->safety);
        if (command->kind != COMMAND_DISARM_WHEEL)
            disarm_platform(tick);
        break;
    case COMMAND_ARM_PLATFORM:
    case COMMAND_PARK:
    case COMMAND_JOG:
        motion_obey(platform_of(tick), command, &tick->motion);
        break;
    case COMMAND_ESTOP:
        emergency(tick, FAULT_ESTOP);
        break;
    case COMMAND_AUTOPILOT:
        edit(tick, &(Edit){EDIT_AUTOPILOT, .on = command->flag});
        tick->remote_since =
            command->flag ? mailbox_get(&tick->links->remote)->stamp : tick->remote_since;
        break;
    case COMMAND_SWAP:
        return swap(tick, command);
    case COMMAND_EDIT:
        return edit(tick, command->edit);
    case COMMAND_SNAPSHOT:
        *command->snapshot = tick->session;
        break;
    }
    return NULL;
}

static void take_buttons(Tick *tick, const Hands *hands) {
    static const struct {
        Action action;
        CommandKind command;
    } buttons[] = {{ACTION_RESET, COMMAND_RESET},
                   {ACTION_AUTOPILOT, COMMAND_AUTOPILOT},
                   {ACTION_ARM, COMMAND_ARM},
                   {ACTION_DISARM, COMMAND_DISARM},
                   {ACTION_ESTOP, COMMAND_ESTOP}};
    bool stop_held = hands->held & action_bit(ACTION_ESTOP);
    tick->arm_refusal = stop_held             ? "the emergency stop is pressed"
                        : hands->stop_missing ? "the emergency stop's device is not attached"
                                              : NULL;
    for (size_t i = 0; i < sizeof buttons / sizeof *buttons; i++)
        if (hands->pressed & action_bit(buttons[i].action))
            obey(tick, &(Command){.kind = buttons[i].command, .flag = true});
    if (hands->pressed & action_bit(ACTION_PAUSE))
        obey(tick, &(Command){.kind = tick->paused ? COMMAND_RESUME : COMMAND_PAUSE});
    if (stop_held)
        emergency(tick, FAULT_ESTOP);
    // At the start, a stop that is still being attached only holds the arming back.
    tick->stop_seen |= (hands->available & action_bit(ACTION_ESTOP)) != 0;
    if (hands->stop_missing && tick->stop_seen)
        emergency(tick, FAULT_STOP_LOST);
    if (!tick->arm_refusal && controls_pedal_pressed(&hands->controls))
        safety_pedal(&tick->safety);
}

// Subscribers keep the last sound values: a NaN would reach their motion platforms.
static void step(Tick *tick, const Inputs *inputs) {
    if (session_step(tick->setup->model, tick->plugin, inputs, &tick->session)) {
        report_incidents(tick);
        return;
    }
    tick->broken = tick->paused = true;
    safety_trip(&tick->safety, FAULT_NON_FINITE);
    if (has_platform(tick->setup->model))
        ride_trip(platform_of(tick), PLATFORM_NON_FINITE, &tick->motion.ride);
}

static bool may_lack_end_stops(const DeviceParameters *base) {
    const double strongest_with_stops = 4; // N·m
    bool weak = base->peak_torque > 0 && base->peak_torque <= strongest_with_stops;
    return base->drive == BASE_DIRECT || (base->drive == BASE_UNKNOWN && !weak);
}

static void give_force(Tick *tick, const Hands *hands, int64_t now, double dt) {
    Haptics *haptics = &tick->haptics;
    const Sample *wheel = hands->steering;
    RimMotion motion = {hands->controls.steer, haptics->rim_rate, haptics->feedback.torque,
                        wheel && fabsf(wheel->axis[ACTION_STEER]) > 0.9995F,
                        wheel && may_lack_end_stops(&wheel->profile->parameters)};
    if (runaway_watch(&tick->runaway, &motion, dt))
        safety_trip(&tick->safety, FAULT_RUNAWAY);
    bool allowed = tick->safety.state == SAFETY_ARMED && !tick->paused &&
                   tick->session.truth.owner == OWNER_WHEEL &&
                   !tick->session.truth.steer_overridden;
    haptics_step(haptics, tick->links, tick->setup->rig, hands, allowed, &tick->session.truth, now);
    tick->session.truth.feedback_torque = (float)haptics->feedback.torque;
    tick->session.truth.feedback_clipping = (float)haptics->feedback.clipping;
}

static void report_changes(Tick *tick, const Signals *before) {
    for (int i = 0; i < EVENT_COUNT; i++)
        if (event_happened(&event_table[i], before, &tick->session.truth))
            report(tick, i, &(Incident){.car = 0});
}

static void post_scene(Tick *tick) {
    sim_scene(tick->setup->model, &tick->session.state, mailbox_draft(&tick->links->scene));
    mailbox_publish(&tick->links->scene.slots);
    count_up(&tick->links->scenes, 1);
}

// An empty scene goes out only after a command, which may have emptied it.
static bool publish_scene(Tick *tick) {
    const Rig *rig = tick->setup->rig;
    if (!tick->standing && sim_has_scene(tick->setup->model, &tick->session.state))
        tick->scene_credit += tick->paused ? PAUSED_STATE_RATE : rig->scene_rate;
    if (tick->scene_credit < rig->rate && !tick->edited)
        return false;
    tick->scene_credit %= rig->rate;
    post_scene(tick);
    return true;
}

// The signals with their injected faults. The daemon's own have none, and came later.
static const Signals *published(Session *session) {
    const size_t own = offsetof(Signals, paused);
    session->faulted.stamp_ns = session->truth.stamp_ns;
    memcpy((char *)&session->faulted + own, (char *)&session->truth + own, sizeof(Signals) - own);
    return session_published(session);
}

static void publish(Tick *tick, const Signals *signals) {
    const Rig *rig = tick->setup->rig;
    mailbox_put(&tick->links->newest, *signals);
    mailbox_put(&tick->links->truth, tick->session.truth);
    mailbox_put(&tick->links->to_can, *signals);
    if (tick->standing)
        return;
    tick->publish_credit +=
        tick->paused && actuators_rest(&platform_of(tick)->limits, &tick->motion.ride.actuators)
            ? PAUSED_STATE_RATE
            : rig->state_rate;
    if (tick->publish_credit < rig->rate)
        return;
    tick->publish_credit %= rig->rate;
    if (!ring_push(&tick->links->states, signals))
        count_up(&tick->links->timing.unpublished, 1);
}

static void move_platform(Tick *tick, int64_t now) {
    const Model *model = tick->setup->model;
    if (!has_platform(model))
        return;
    if (!tick->standing)
        motion_step(model, &tick->session, tick->paused, now, tick->links, &tick->motion);
    ride_show(&model->platform, &tick->motion.ride, &tick->session.truth);
}

// The wheel is let go at once, but the daemon stays until the platform is at rest.
static void wind_down(Tick *tick) {
    if (tick->lockstep || !ride_is_moving(platform_of(tick), &tick->motion.ride)) {
        tick->links->stopping = true;
        return;
    }
    tick->paused = true;
    disarm_platform(tick);
}

// What the other threads find before the first tick.
static void post_start(Tick *tick, bool has_controller) {
    motion_start(tick->setup->model, has_controller, &tick->motion);
    if (has_platform(tick->setup->model))
        ride_show(platform_of(tick), &tick->motion.ride, &tick->session.truth);
    mailbox_put(&tick->links->newest, tick->session.truth);
    mailbox_put(&tick->links->truth, tick->session.truth);
}

void tick_init(Tick *tick, Links *links, const Setup *setup, const Profiles *profiles) {
    memset(tick, 0, sizeof *tick);
    tick->links = links;
    tick->setup = setup;
    session_start(setup->model, &setup->start, setup->rig->autopilot, &(Inputs){0}, &tick->session);
    post_scene(tick);
    for (int i = 0; i < profiles->named; i++)
        tick->cockpit.named_actions |= profile_actions(&profiles->profile[i]);
    if (tick->cockpit.named_actions & action_bit(ACTION_ESTOP))
        tick->arm_refusal = "the emergency stop's device is not attached";
    post_start(tick, false);
}

void tick_use_controller(Tick *tick) {
    post_start(tick, true);
}

static Inputs gather(Tick *tick, const Hands *hands, int64_t now) {
    Links *links = tick->links;
    const RemoteInput *remote = mailbox_get(&links->remote),
                      *override = mailbox_get(&links->override),
                      *bus = mailbox_get(&links->from_can);
    int64_t stale = now - (int64_t)(tick->setup->rig->remote_timeout * SECOND);
    Inputs inputs = {.remote = remote->controls,
                     .wheel = hands->controls,
                     .wheel_present = hands->present,
                     .remote_fresh = remote->stamp > tick->remote_since &&
                                     (tick->lockstep || remote->stamp > stale)};
    if (tick->lockstep || override->stamp > stale)
        controls_override(&inputs.override, &override->controls);
    if (bus->stamp > stale)
        controls_override(&inputs.override, &bus->controls);
    return inputs;
}

bool tick_run(Tick *tick, int64_t now) {
    Links *links = tick->links;
    Signals before = tick->session.truth;
    double dt = 1.0 / tick->setup->rig->rate;
    if (now - tick->last_now > longest_gap && !tick->lockstep) {
        haptics_cut(&tick->haptics, links);
        ride_interrupt(platform_of(tick), &tick->motion.ride);
    }
    tick->last_now = now;
    tick->edited = tick->reported = false;

    Command command[MOST_COMMANDS];
    int commands = 0;
    for (; commands < MOST_COMMANDS && ring_pop(&links->commands, &command[commands]); commands++) {
        command[commands].refusal = obey(tick, &command[commands]);
        command[commands].last_id = tick->session.state.last_id;
    }

    Hands hands;
    cockpit_read(&tick->cockpit, links, &tick->setup->rig->vehicle, &tick->session.truth, now, dt,
                 &hands);
    Inputs inputs = gather(tick, &hands, now);
    take_buttons(tick, &hands);
    // Last, so that no `arm` from before the stop can undo it.
    bool stopped = links->estop;
    if (stopped)
        emergency(tick, FAULT_ESTOP);

    bool steps = !tick->paused && !tick->standing;
    if (steps)
        step(tick, &inputs);
    give_force(tick, &hands, now, dt);
    move_platform(tick, now);
    if (stopped)
        links->estop = false; // only now that the writer has a zero to read
    tick->session.truth.stamp_ns =
        tick->lockstep ? ticks_time(tick->session.truth.tick, tick->setup->rig->rate) : now;
    tick->session.truth.paused = tick->paused;
    tick->session.truth.safety = (int32_t)tick->safety.state;
    tick->session.truth.fault = (int32_t)tick->safety.fault;
    tick->session.truth.wheel_connected = inputs.wheel_present;

    const Signals *shown = published(&tick->session);
    if (steps)
        recorder_step(tick->recorder, tick->setup, &tick->session, &inputs, shown);
    if (tick->last_tick && shown->tick >= tick->last_tick)
        links->ending = true;
    if (links->ending)
        wind_down(tick);
    publish(tick, shown);
    bool sent = publish_scene(tick);
    sent |= outlets_offer(&links->outlets, tick->setup->rig->rate, tick->standing,
                          &tick->session.truth, shown);
    report_changes(tick, &before);
    // After the signals, so that a client who has its reply also sees the effect in `status`.
    for (int i = 0; i < commands; i++)
        ring_push(&links->done, &command[i]);
    return sent || tick->reported || commands > 0;
}
