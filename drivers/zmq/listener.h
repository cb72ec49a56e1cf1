// A bound ZeroMQ socket that takes nobody else's place.
#pragma once

#include "problem.h"
#include "zmq/places.h"

typedef enum { LISTEN_CONTROL, LISTEN_STREAM, LISTEN_SCENE } ListenerRole;

typedef struct {
    void *socket;
    ListenerRole role;
    char endpoint[ENDPOINT_SIZE]; // as bound, with any wildcard port filled in
    char remote[ENDPOINT_SIZE];   // the same for other computers, or empty
    int claim;                    // holds an ipc:// path against a second daemon
} Listener;

enum { MOST_REQUEST_BYTES = 1 << 20 };

// A publisher listens anywhere. Control takes commands, so it must be on loopback, or an ipc://
// file, which only its owner and group can open. Call it before other threads make files.
bool listener_open(Listener *listener, void *context, ListenerRole role, const char *endpoint,
                   Problem *problem);

// Also listens on this TCP endpoint. With a CURVE key, the context's ZAP handler says who may
// connect. Without a handler ZeroMQ admits everyone, so keep one for as long as the socket is open.
bool listener_open_remote(Listener *listener, const char *endpoint, const char *secret_key,
                          Problem *problem);
void listener_close(Listener *listener);

// Whether an endpoint is well formed, and allowed. It binds nothing.
bool listener_check(ListenerRole role, const char *endpoint, Problem *problem);
