#include "connection.h"

#include "zmq/codec.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zmq.h>

static void set_option(void *socket, int option, int value) {
    zmq_setsockopt(socket, option, &value, sizeof value);
}

bool connection_open(Connection *connection, const char *endpoint, Problem *problem) {
    endpoint = endpoint ? endpoint : getenv("TRACKROD_CONTROL");
    if (endpoint && *endpoint)
        snprintf(connection->endpoint, ENDPOINT_SIZE, "%s", endpoint);
    else
        place_find_control(connection->endpoint);
    connection->context = zmq_ctx_new();
    connection->socket = zmq_socket(connection->context, ZMQ_REQ);
    set_option(connection->socket, ZMQ_LINGER, 0);
    set_option(connection->socket, ZMQ_IPV6, strchr(connection->endpoint, '[') != NULL);
    set_option(connection->socket, ZMQ_REQ_RELAXED, 1);
    set_option(connection->socket, ZMQ_REQ_CORRELATE, 1);
    if (zmq_connect(connection->socket, connection->endpoint) == 0)
        return true;
    return problem_set(problem, "%s is no endpoint; write it like ipc:///run/trackrod/control",
                       connection->endpoint);
}

void connection_close(Connection *connection) {
    zmq_close(connection->socket);
    zmq_ctx_term(connection->context);
}

json_t *receive_within(void *socket, int timeout_ms, Problem *problem) {
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    set_option(socket, ZMQ_RCVTIMEO, timeout_ms);
    json_t *message = NULL;
    if (zmq_msg_recv(&frame, socket, 0) >= 0)
        message = codec_decode(zmq_msg_data(&frame), zmq_msg_size(&frame), problem);
    else
        problem_set(problem, "no answer in %g s; is `trackrod run` running?", timeout_ms / 1000.0);
    zmq_msg_close(&frame);
    return message;
}

// ZeroMQ would only try again and again, where the file can say at once what is wrong.
static bool is_reachable(const Connection *connection, Problem *problem) {
    const char *path = place_path(connection->endpoint);
    int error = path ? place_probe(path) : 0;
    if (error == EACCES)
        return problem_set(
            problem, "permission denied; join the daemon's group, `trackrod` for the service");
    return error == 0 || problem_set(problem, "no daemon is there; start one with `trackrod run`, "
                                              "or give --control");
}

json_t *connection_ask(Connection *connection, const json_t *request, int timeout_ms,
                       Problem *problem) {
    json_t *reply = NULL;
    if (connection->answered || is_reachable(connection, problem)) {
        codec_send(connection->socket, request, ZMQ_DONTWAIT);
        reply = receive_within(connection->socket, timeout_ms, problem);
    }
    connection->answered = reply != NULL;
    if (!reply)
        problem_prefix(problem, "%s: ", connection->endpoint);
    return reply;
}

json_t *connection_state(Connection *connection, int timeout_ms, Problem *problem) {
    json_t *request = json_pack("{ss}", "cmd", "state");
    json_t *reply = connection_ask(connection, request, timeout_ms, problem);
    json_t *state = json_incref(json_object_get(reply, "state"));
    if (reply && !state)
        problem_set(problem, "%s: the reply holds no state", connection->endpoint);
    json_decref(reply);
    json_decref(request);
    return state;
}

void *connection_events(Connection *connection, const json_t *status) {
    const char *endpoint =
        json_string_value(json_object_get(json_object_get(status, "sockets"), "events"));
    void *socket = zmq_socket(connection->context, ZMQ_SUB);
    set_option(socket, ZMQ_LINGER, 0);
    set_option(socket, ZMQ_IPV6, endpoint && strchr(endpoint, '['));
    zmq_setsockopt(socket, ZMQ_SUBSCRIBE, "", 0);
    zmq_connect(socket, endpoint ? endpoint : "");
    return socket;
}
