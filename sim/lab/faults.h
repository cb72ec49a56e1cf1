// Faults that a test injects: into a control, a published signal, or the car.
#pragma once

#include "signals.h"
#include "vehicle/chassis.h"

typedef enum {
    INJECT_STUCK,
    INJECT_BIAS,
    INJECT_GAIN,
    INJECT_NOISE,
    INJECT_DELAY,
    INJECT_DROPOUT,
    INJECT_GRIP, // from here on, of the car
    INJECT_PUNCTURE,
    INJECT_BRAKE_LOSS,
    INJECT_KINDS
} InjectionKind;
#define INJECTION_WORDS "stuck|bias|gain|noise|delay|dropout|grip|puncture|brake_loss"

typedef enum { TARGET_NONE, TARGET_CONTROL, TARGET_SIGNAL, TARGET_CAR } TargetKind;

typedef struct {
    int32_t kind, target;
    SignalRef where; // a control's id; or a signal; or, as the element, a wheel. Element -1 is all
    double value;    // NAN sticks at the value that it finds
    int64_t start, end; // the first tick that shows it, and the first that does not
    uint64_t seed;
} Injection;

enum { MOST_FAULTS = 16, FAULT_HISTORY = 1024 };

typedef struct {
    Injection injection; // of one element; its seed moves on
    bool acting;
    double truth, value; // in the last tick
    int64_t remembered;
    double history[FAULT_HISTORY];
} ActiveFault;

typedef struct {
    int32_t count; // places in use; one whose end has passed can be taken again
    ActiveFault fault[MOST_FAULTS];
} Faults;

// Returns false, and changes nothing, if there is no room.
bool faults_add(Faults *faults, const Injection *injection, int64_t tick);

// `tick` is the number that the tick being made will have.
void faults_on_controls(Faults *faults, int64_t tick, Controls *controls);
void faults_on_car(Faults *faults, int64_t tick, int rate, ChassisWork *work);
void faults_on_signals(Faults *faults, int64_t tick, Signals *signals);

// Distorts signals that an edit has changed, as the last tick did. No fault moves on.
void faults_between_ticks(const Faults *faults, Signals *signals);

int faults_acting(const Faults *faults);
bool injection_is_sound(const Injection *injection);
