// Records a session. The calls that feed it only copy into a ring, so the tick may make them; a
// thread of its own compresses and writes. A live recording that falls behind marks the gap, and
// resumes from a snapshot; any other waits. Only a live one, which cannot be made again, is synced.
#pragma once

#include "setup.h"

typedef struct Recorder Recorder;

Recorder *recorder_open(const char *path, bool live, Problem *problem);

// A NULL recorder takes these and does nothing. `published` has the daemon's own signals too.
void recorder_start(Recorder *recorder, const Setup *setup, const Session *session);
void recorder_step(Recorder *recorder, const Setup *setup, const Session *session,
                   const Inputs *inputs, const Signals *published);

// After an edit that was carried out, with the setup as it is then.
void recorder_edit(Recorder *recorder, const Setup *setup, const Session *session,
                   const Edit *edit);

// A command that does not change the simulation. The name must be a constant.
void recorder_note(Recorder *recorder, const char *command);

typedef struct {
    const char *path;
    int error; // errno; nothing is written after it
    int64_t gaps;
} RecorderHealth;

RecorderHealth recorder_health(const Recorder *recorder);

// Writes what is left, and the index. Returns false if the file is incomplete.
bool recorder_close(Recorder *recorder, Problem *problem);
