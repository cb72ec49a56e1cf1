// A run with its faults and its plug-in. Live, lock-step, batch and replay are four clocks around
// these three calls; the same calls in the same order give the same bits.
#pragma once

#include "lab/faults.h"
#include "sim.h"
#include "trackrod/plugin.h"

typedef struct {
    const TrackrodPlugin *code; // NULL if there is none
    bool at_wheels;             // its stage is "assists"
} Plugin;

// It holds no pointers, so a snapshot is a copy.
typedef struct {
    State state;
    Signals truth;
    Signals faulted; // valid while `truth.faults_active`
    Faults faults;
    _Alignas(16) unsigned char plugin_state[TRACKROD_MOST_STATE];
} Session;

// What subscribers, CAN and the plug-in get. No actuator ever does.
static inline const Signals *session_published(const Session *session) {
    return session->truth.faults_active ? &session->faulted : &session->truth;
}

typedef enum {
    EDIT_PLACE,
    EDIT_AUTOPILOT,
    EDIT_FAULT,
    EDIT_CLEAR_FAULTS,
    EDIT_ADOPT,
    EDIT_RESTORE,
    EDIT_SPAWN,
    EDIT_REMOVE,
    EDIT_DRIVE,
    EDIT_REPAIR
} EditKind;

// Whatever changes a session between ticks.
typedef struct {
    EditKind kind;
    bool on;                 // AUTOPILOT. ADOPT: the world begins again. REMOVE, REPAIR: all cars
    int32_t car;             // REMOVE, DRIVE, REPAIR; -1 for the rig's
    Placement placement;     // PLACE; its time for SPAWN too
    Entry entry;             // SPAWN; for DRIVE, the kind that the car is known to be
    Actor placed;            // PLACE, SPAWN, and ADOPT if on
    Injection injection;     // FAULT; a start of 0 means now, and its end counts from there
    const Session *snapshot; // RESTORE
} Edit;

// Makes the `placed` of a PLACE or a SPAWN, which can take too long for a tick.
void edit_settle(const Model *model, Edit *edit);

// `start` is the rig's car, put down at time 0.
void session_start(const Model *model, const Actor *start, bool autopilot, const Inputs *inputs,
                   Session *session);

// Returns NULL, or why nothing has changed. EDIT_ADOPT fits the session to a changed model.
const char *session_edit(const Model *model, Plugin plugin, const Edit *edit, Session *session);

// Returns false if a value went non-finite. The signals then keep their last sound values.
bool session_step(const Model *model, Plugin plugin, const Inputs *inputs, Session *session);

// True if every index and flag in it fits the model, as one from a file might not.
bool session_is_sound(const Model *model, const Session *session);

// A signal's handle for a plug-in.
static inline int plugin_handle(SignalRef ref) {
    return MOST_PARTS * ref.id + ref.element;
}
