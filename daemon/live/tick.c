#include "live/tick.h"

#include "clock.h"
#include "service/events.h"

#include <math.h>

static const int64_t wheel_timeout = 250 * MILLISECOND; // a reader this quiet is stuck
static const int64_t longest_gap = 100 * MILLISECOND;   // between cycles, before force must fade in
static const double rim_smoothing = 0.006;              // s
enum { PAUSED_STATE_RATE = 20 };

static void cut_force(Tick *tick) {
    tick->feedback = (Feedback){0, 0};
}

static void reset(Tick *tick) {
    sim_reset(&tick->setup->start, &tick->state);
    sim_observe(tick->setup->model, &(Inputs){0}, &tick->state, &tick->signals);
    tick->broken = false;
    cut_force(tick);
}

static void swap(Tick *tick, const Setup *setup, bool restart) {
    const Rig *old = tick->setup->rig, *new = setup->rig;
    if (old->max_torque != new->max_torque || !feedback_same(&old->feedback, &new->feedback))
        cut_force(tick);
    tick->setup = setup;
    if (restart)
        reset(tick);
    else
        powertrain_adopt(&setup->model->car.powertrain, &tick->state.car.powertrain);
}

// Returns the reason if the command is refused.
static const char *obey(Tick *tick, const Command *command) {
    if (tick->broken && (command->kind == COMMAND_ARM || command->kind == COMMAND_RESUME))
        return "a value went non-finite; reset first";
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
        safety_disarm(&tick->safety);
        break;
    case COMMAND_ESTOP:
        safety_trip(&tick->safety, FAULT_ESTOP);
        break;
    case COMMAND_AUTOPILOT:
        tick->state.ownership.autopilot = command->flag;
        tick->remote_since = command->flag ? tick->last_now : tick->remote_since;
        break;
    case COMMAND_SWAP:
        swap(tick, command->setup, command->flag);
        break;
    }
    return NULL;
}

static int new_presses(Tick *tick, const WheelSample *wheel, ButtonRole role) {
    uint32_t count = wheel->presses[role] - tick->presses[role];
    tick->presses[role] = wheel->presses[role];
    return (int)count;
}

static void take_wheel(Tick *tick, const WheelSample *wheel, double dt, Inputs *inputs) {
    inputs->wheel = wheel->controls;
    inputs->wheel.shift =
        new_presses(tick, wheel, BUTTON_SHIFT_UP) - new_presses(tick, wheel, BUTTON_SHIFT_DOWN);
    if (new_presses(tick, wheel, BUTTON_RESET))
        obey(tick, &(Command){.kind = COMMAND_RESET});
    if (new_presses(tick, wheel, BUTTON_PAUSE) % 2)
        obey(tick, &(Command){.kind = tick->paused ? COMMAND_RESUME : COMMAND_PAUSE});
    if (new_presses(tick, wheel, BUTTON_ARM))
        obey(tick, &(Command){.kind = COMMAND_ARM});
    if (inputs->wheel_present && controls_pedal_pressed(&wheel->controls))
        safety_pedal(&tick->safety);

    double rim = wheel->controls.steer;
    tick->rim_rate =
        tick->rim_tracked ? lag(tick->rim_rate, (rim - tick->rim) / dt, dt, rim_smoothing) : 0;
    tick->rim = rim;
    tick->rim_tracked = inputs->wheel_present && wheel->rim_known;
}

// Subscribers keep the last sound values: a NaN would reach their motion platforms.
static void step(Tick *tick, const Inputs *inputs) {
    Signals before = tick->signals;
    sim_step(tick->setup->model, inputs, &tick->state, &tick->signals);
    if (sim_is_finite(&tick->state, &tick->signals))
        return;
    tick->signals = before;
    tick->state.tick = before.tick;
    tick->broken = tick->paused = true;
    safety_trip(&tick->safety, FAULT_NON_FINITE);
}

static void give_force(Tick *tick, const WheelSample *wheel, int64_t now, double dt) {
    const Rig *rig = tick->setup->rig;
    safety_watch_rim(&tick->safety, tick->rim_rate, tick->feedback.torque, dt);
    FeedbackInput input = {
        .allowed = tick->safety.state == SAFETY_ARMED && !tick->paused && tick->rim_tracked &&
                   tick->signals.owner == OWNER_WHEEL && tick->links->force_ready,
        .car_torque = tick->signals.steer_torque,
        .rim = tick->rim,
        .rim_rate = tick->rim_rate,
        // Where the wheel turns less far than the car's, the soft lock must still come first.
        .lock = lesser(rig->vehicle.steering.lock,
                       greater(wheel->reach - rig->feedback.soft_lock_width, wheel->reach / 2)),
        .ceiling = tick->rim_tracked ? profile_ceiling(wheel->profile, rig->max_torque) : 0};
    double torque = feedback_step(&rig->feedback, &input, dt, &tick->feedback);
    double level = torque == 0 ? 0 : profile_level(wheel->profile, input.ceiling, torque);
    mailbox_put(&tick->links->force, (ForceDemand){rig->feedback.invert ? -level : level, now});
    tick->signals.feedback_torque = (float)torque;
}

static bool report_changes(Tick *tick, const Signals *before) {
    bool any = false;
    for (int i = 0; i < EVENT_COUNT; i++) {
        const SignalInfo *info = &signal_table[event_table[i].signal];
        if (signal_whole(before, info, 0) == signal_whole(&tick->signals, info, 0))
            continue;
        Change change = {i, tick->lost_changes, tick->signals};
        tick->lost_changes = ring_push(&tick->links->changes, &change) ? 0 : tick->lost_changes + 1;
        any = true;
    }
    return any;
}

static bool publish(Tick *tick) {
    const Rig *rig = tick->setup->rig;
    mailbox_put(&tick->links->newest, tick->signals);
    tick->publish_credit += tick->paused ? PAUSED_STATE_RATE : rig->state_rate;
    if (tick->publish_credit < rig->rate)
        return false;
    tick->publish_credit %= rig->rate;
    if (!ring_push(&tick->links->states, &tick->signals))
        count_up(&tick->links->timing.unpublished, 1);
    return true;
}

void tick_init(Tick *tick, Links *links, const Setup *setup) {
    *tick = (Tick){.links = links, .setup = setup, .state = setup->start};
    tick->state.ownership.autopilot = setup->rig->autopilot;
    sim_observe(setup->model, &(Inputs){0}, &tick->state, &tick->signals);
    mailbox_put(&links->newest, tick->signals);
}

bool tick_run(Tick *tick, int64_t now) {
    Links *links = tick->links;
    Signals before = tick->signals;
    double dt = 1.0 / tick->setup->rig->rate;
    if (now - tick->last_now > longest_gap) {
        cut_force(tick);
        tick->rim_tracked = false;
    }
    tick->last_now = now;

    Command command[MOST_COMMANDS];
    int commands = 0;
    for (; commands < MOST_COMMANDS && ring_pop(&links->commands, &command[commands]); commands++)
        command[commands].refusal = obey(tick, &command[commands]);

    const WheelReport *wheel = mailbox_get(&links->wheel);
    const RemoteInput *remote = mailbox_get(&links->remote);
    Inputs inputs = {
        .remote = remote->controls,
        .wheel_present =
            wheel->sample.profile &&
            now - wheel->stamp<wheel_timeout, .remote_fresh = remote->stamp> tick->remote_since &&
            (double)(now - remote->stamp) < tick->setup->rig->remote_timeout * SECOND};
    take_wheel(tick, &wheel->sample, dt, &inputs);
    // Last, so that no `arm` from before the stop can undo it.
    bool stopped = links->estop;
    if (stopped)
        safety_trip(&tick->safety, FAULT_ESTOP);

    if (!tick->paused)
        step(tick, &inputs);
    give_force(tick, &wheel->sample, now, dt);
    if (stopped)
        links->estop = false; // only now that the writer has a zero to read
    tick->signals.stamp_ns = now;
    tick->signals.paused = tick->paused;
    tick->signals.safety = (int32_t)tick->safety.state;
    tick->signals.fault = (int32_t)tick->safety.fault;
    tick->signals.wheel_connected = inputs.wheel_present;

    bool published = publish(tick), changed = report_changes(tick, &before);
    // After the signals, so that a client who has its reply also sees the effect in `status`.
    for (int i = 0; i < commands; i++)
        ring_push(&links->done, &command[i]);
    return published || changed || commands > 0;
}
