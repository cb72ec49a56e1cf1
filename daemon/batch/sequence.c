// Carries out a scenario's steps.
#include "batch/trial.h"

static const double rounding = 1e-9; // s

// A condition needs a tick to look at, so it cannot come true at the very start.
static bool is_due(const Trial *trial, const Step *step, double time) {
    bool begun = trial->session.truth.version != 0;
    return time + rounding >= step->at &&
           time + rounding >= trial->sequence.last_time + step->after &&
           (step->when ? begun && condition_holds(step->when, &trial->session, NULL)
                       : begun || !step->injects);
}

static void move_controls(Sequence *sequence, double time) {
    for (uint32_t left = sequence->moving; left; left &= left - 1) {
        ControlId id = (ControlId)__builtin_ctz(left);
        double gone = time - sequence->began[id];
        bool arrived = gone + rounding >= sequence->over[id] || control_table[id].stepped;
        controls_give(&sequence->given, id,
                      arrived ? sequence->to.value[id]
                              : (float)mix(sequence->from.value[id], sequence->to.value[id],
                                           gone / sequence->over[id]));
        sequence->moving &= arrived ? ~(1U << id) : UINT32_MAX;
    }
}

// The rim and the pedals set out from where the other driver has them.
static float as_found(const Signals *now, ControlId id) {
    return id == CONTROL_STEER      ? now->steer
           : id == CONTROL_THROTTLE ? now->throttle
           : id == CONTROL_BRAKE    ? now->brake
                                    : 0;
}

static void take(Trial *trial, const Step *step, double time) {
    Sequence *sequence = &trial->sequence;
    if (step->releases) {
        sequence->given = (Controls){0};
        sequence->moving = 0;
    }
    if (isfinite(step->hold_speed)) { // an earlier step's brake would keep it from acting
        const uint32_t pedals = 1U << CONTROL_THROTTLE | 1U << CONTROL_BRAKE;
        sequence->given.throttle = sequence->given.brake = 0;
        sequence->given.given &= ~pedals;
        sequence->moving &= ~pedals;
    }
    for (ControlId id = 0; id < CONTROL_COUNT; id++) {
        if (!controls_given(&step->controls, id))
            continue;
        sequence->from.value[id] = controls_given(&sequence->given, id)
                                       ? sequence->given.value[id]
                                       : as_found(trial_signals(trial), id);
        sequence->to.value[id] = step->controls.value[id];
        sequence->began[id] = time;
        sequence->over[id] = step->over;
    }
    sequence->moving |= step->controls.given;
    // Whoever presses a pedal means it, as with a cruise control.
    if (controls_given(&step->controls, CONTROL_THROTTLE) || step->controls.brake > 0)
        trial->inputs.hold_speed = false;
    if (!isnan(step->hold_speed)) {
        trial->inputs.hold_speed = !isinf(step->hold_speed);
        trial->inputs.held_speed = trial->inputs.hold_speed ? step->hold_speed : 0;
    }
    if (step->injects)
        trial_edit(trial, &(Edit){EDIT_FAULT, .injection = step->injection}, step->origin);
    trial->ended |= step->ends;
    sequence->last_time = time;
}

void sequence_advance(Trial *trial, double time) {
    Sequence *sequence = &trial->sequence;
    move_controls(sequence, time);
    while (sequence->next < trial->agenda.steps &&
           is_due(trial, &trial->agenda.step[sequence->next], time)) {
        take(trial, &trial->agenda.step[sequence->next++], time);
        move_controls(sequence, time);
    }
}
