// Requests to a daemon's control socket.
#pragma once

#include "problem.h"
#include "zmq/places.h"

#include <jansson.h>

typedef struct {
    void *context, *socket;
    char endpoint[ENDPOINT_SIZE];
    bool answered; // the last request
} Connection;

// With no endpoint, it looks in TRACKROD_CONTROL and then in the default places.
bool connection_open(Connection *connection, const char *endpoint, Problem *problem);
void connection_close(Connection *connection);

// Returns the reply, or NULL if none came in time. The connection stays usable.
json_t *connection_ask(Connection *connection, const json_t *request, int timeout_ms,
                       Problem *problem);

// The newest signals, or NULL.
json_t *connection_state(Connection *connection, int timeout_ms, Problem *problem);

// Subscribes to the events, wherever a `status` reply says they are.
void *connection_events(Connection *connection, const json_t *status);

// The next message of a socket, or NULL if none came in time.
json_t *receive_within(void *socket, int timeout_ms, Problem *problem);
