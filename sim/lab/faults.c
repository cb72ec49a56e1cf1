#include "lab/faults.h"

#include <math.h>

static const double deflating_time = 0.3; // s

// SplitMix64 (Steele, Lea and Flood, 2014), from 0 to 1.
static double uniform(uint64_t *seed) {
    uint64_t z = *seed += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (double)((z ^ z >> 31) >> 11) / 0x1p53;
}

// Twelve uniforms have a variance of 1 and need no logarithm, whose bits would vary with the
// library.
static double normal(uint64_t *seed) {
    double sum = -6;
    for (int i = 0; i < 12; i++)
        sum += uniform(seed);
    return sum;
}

static bool is_free(const Faults *faults, int i, int64_t tick) {
    return i >= faults->count || faults->fault[i].injection.end <= tick;
}

bool faults_add(Faults *faults, const Injection *injection, int64_t tick) {
    bool whole = injection->target == TARGET_SIGNAL && injection->where.element < 0;
    int parts = whole ? signal_table[injection->where.id].shape.count : 1, room = 0;
    for (int i = 0; i < MOST_FAULTS; i++)
        room += is_free(faults, i, tick);
    for (int i = 0, part = 0; room >= parts && part < parts; i++) {
        if (!is_free(faults, i, tick))
            continue;
        ActiveFault *fault = &faults->fault[i];
        *fault = (ActiveFault){.injection = *injection};
        fault->injection.where.element = whole ? part : injection->where.element;
        fault->injection.seed += (uint64_t)part++ << 32;
        faults->count = i < faults->count ? faults->count : i + 1;
    }
    return room >= parts;
}

static double distort(ActiveFault *fault, double truth, bool began) {
    Injection *injection = &fault->injection;
    switch (injection->kind) {
    case INJECT_STUCK:
        return !isnan(injection->value) ? injection->value : began ? truth : fault->value;
    case INJECT_BIAS:
        return truth + injection->value;
    case INJECT_GAIN:
        return truth * injection->value;
    case INJECT_NOISE:
        return truth + injection->value * normal(&injection->seed);
    case INJECT_DELAY: // its value is in ticks; before it was scheduled, the first value stands in
        return fault
            ->history[(int64_t)greater((double)fault->remembered - 1 - injection->value, 0) %
                      FAULT_HISTORY];
    default:
        return uniform(&injection->seed) < injection->value ? 0 : truth;
    }
}

static bool is_due(const Injection *injection, int64_t tick) {
    return tick >= injection->start && tick < injection->end;
}

static bool apply(ActiveFault *fault, int64_t tick, double truth) {
    bool began = !fault->acting;
    fault->history[fault->remembered++ % FAULT_HISTORY] = fault->truth = truth;
    fault->acting = is_due(&fault->injection, tick);
    if (fault->acting)
        fault->value = distort(fault, truth, began);
    return fault->acting;
}

void faults_on_controls(Faults *faults, int64_t tick, Controls *controls) {
    for (ActiveFault *fault = faults->fault; fault < faults->fault + faults->count; fault++) {
        ControlId id = (ControlId)fault->injection.where.id;
        if (fault->injection.target != TARGET_CONTROL || !apply(fault, tick, controls->value[id]))
            continue;
        // Only a control that is stuck at a stated value counts as used by that alone.
        bool given = controls_given(controls, id) ||
                     (fault->injection.kind == INJECT_STUCK && !isnan(fault->injection.value));
        controls_force(controls, id, fault->value);
        controls->given &= given ? UINT32_MAX : ~(1U << id);
        fault->value = controls->value[id];
    }
}

void faults_on_signals(Faults *faults, int64_t tick, Signals *signals) {
    for (ActiveFault *fault = faults->fault; fault < faults->fault + faults->count; fault++) {
        SignalRef where = fault->injection.where;
        if (fault->injection.target != TARGET_SIGNAL ||
            !apply(fault, tick, signal_get(signals, where)))
            continue;
        signal_set(signals, where, fault->value);
        fault->value = signal_get(signals, where); // as its type has rounded it
    }
}

void faults_between_ticks(const Faults *faults, Signals *signals) {
    for (const ActiveFault *fault = faults->fault; fault < faults->fault + faults->count; fault++) {
        const Injection *injection = &fault->injection;
        if (injection->target != TARGET_SIGNAL || !fault->acting)
            continue;
        double truth = signal_get(signals, injection->where), value = fault->value;
        if (injection->kind == INJECT_GAIN)
            value = truth * injection->value;
        else if (injection->kind == INJECT_BIAS || injection->kind == INJECT_NOISE)
            value += truth - fault->truth;
        else if (injection->kind == INJECT_DROPOUT && fault->value == fault->truth)
            value = truth;
        signal_set(signals, injection->where, value);
    }
}

void faults_on_car(Faults *faults, int64_t tick, int rate, ChassisWork *work) {
    for (ActiveFault *fault = faults->fault; fault < faults->fault + faults->count; fault++) {
        const Injection *injection = &fault->injection;
        if (injection->target != TARGET_CAR)
            continue;
        fault->acting = is_due(injection, tick);
        fault->truth = injection->kind == INJECT_GRIP;
        fault->value = injection->value;
        if (injection->kind == INJECT_PUNCTURE)
            fault->value *= ramp((double)(tick - injection->start + 1), 0, deflating_time * rate);
        for (int i = 0; fault->acting && i < WHEELS; i++) {
            if (injection->where.element >= 0 && injection->where.element != i)
                continue;
            if (injection->kind == INJECT_GRIP)
                work->grip[i] = (float)clamp(work->grip[i] * fault->value, 0.01, 4);
            else if (injection->kind == INJECT_PUNCTURE)
                work->deflation[i] = (float)greater(work->deflation[i], fault->value);
            else
                work->brake_capacity[i] *= (float)(1 - fault->value);
        }
    }
}

int faults_acting(const Faults *faults) {
    int acting = 0;
    for (int i = 0; i < faults->count; i++)
        acting += faults->fault[i].acting;
    return acting;
}

bool injection_is_sound(const Injection *injection) {
    int id = injection->where.id, element = injection->where.element;
    if (injection->kind < 0 || injection->kind >= INJECT_KINDS || injection->start < 0 ||
        (injection->kind == INJECT_DELAY &&
         !(injection->value >= 0 && injection->value < FAULT_HISTORY)))
        return false;
    if (injection->target == TARGET_SIGNAL)
        return id >= 0 && id < SIGNAL_COUNT && element >= 0 &&
               element < signal_table[id].shape.count;
    return injection->target == TARGET_CAR ||
           (injection->target == TARGET_CONTROL && id >= 0 && id < CONTROL_COUNT);
}
