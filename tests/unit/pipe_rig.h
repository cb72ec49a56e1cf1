// The daemon's real threads around devices that are pipes.
#pragma once

#include "devices/port.h"
#include "live/loop.h"

typedef struct {
    Links links;
    Loop loop;
    Setup *setup;
    Profiles profiles;
} PipeRig;

typedef struct {
    PipeRig *rig;
    int index, ends[2];
    pthread_t thread;
    _Atomic bool stalled, served; // while stalled, its force calls block
    _Atomic int level, effects;
    int priority;
    void (*on_level)(int level); // called by the writer, if set
} PipeDevice;

// Takes the setup over, and starts the tick.
void pipe_rig_start(PipeRig *rig, Setup *setup);
void pipe_rig_stop(PipeRig *rig);

// As the rig's named device of this index. Its axes run from 0 to 65535.
void pipe_plug(PipeDevice *device, PipeRig *rig, int index);
void pipe_send(const PipeDevice *device, int code, int value);
void pipe_unplug(PipeDevice *device);
