// The four sockets of a daemon, or of a replay.
#pragma once

#include "rig.h"
#include "service/gate.h"
#include "zmq/listener.h"

#include <jansson.h>

typedef struct {
    void *context;
    Listener state, events, scene, control;
    Gate gate;
    Keys keys;
    bool encrypted; // the remote state, events and scene
} Sockets;

// The problem blames the rig's key. Close them in any case.
bool sockets_open(Sockets *sockets, const SocketParameters *endpoints, Problem *problem);
void sockets_close(Sockets *sockets);

// What can be told without binding them.
bool sockets_check(const SocketParameters *endpoints, Problem *problem);

// Opens a publisher to other computers as `state` is, `step` ports after that of `sockets.remote`.
// Without that key it does nothing.
bool sockets_share(const Sockets *sockets, const SocketParameters *endpoints, Listener *publisher,
                   int step, Problem *problem);

json_t *sockets_json(const Sockets *sockets);
