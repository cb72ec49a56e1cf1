#include "service/sockets.h"

#include "service/log.h"
#include "zmq/codec.h"

#include <stdlib.h>
#include <string.h>
#include <zmq.h>

static bool listen_on(const Sockets *sockets, Listener *listener, ListenerRole role,
                      const char *key, const char *endpoint, Problem *problem) {
    return listener_open(listener, sockets->context, role, endpoint, problem) ||
           problem_also_blame(problem, key);
}

// The streams take the ports after that of control, or free ones if that was.
bool sockets_share(const Sockets *sockets, const SocketParameters *endpoints, Listener *publisher,
                   int step, Problem *problem) {
    const char *control = endpoints->remote.chars, *colon = strrchr(control, ':');
    if (!colon)
        return true;
    long port = strtol(colon + 1, NULL, 10);
    char endpoint[ENDPOINT_SIZE];
    snprintf(endpoint, sizeof endpoint, "%.*s:%ld", (int)(colon - control), control,
             port ? port + step : 0);
    return listener_open_remote(publisher, endpoint,
                                sockets->encrypted ? sockets->keys.secret_key : NULL, problem);
}

static bool check_remote(const char *endpoint, Problem *problem) {
    return strncmp(endpoint, "tcp://", strlen("tcp://")) == 0
               ? listener_check(LISTEN_STREAM, endpoint, problem)
               : problem_set(problem, "write `sockets.remote` like tcp://*:9880");
}

static bool check_one(ListenerRole role, const char *key, const Text *endpoint, Problem *problem) {
    bool is_default = !*endpoint->chars && role != LISTEN_STREAM;
    if (is_default || listener_check(role, endpoint->chars, problem))
        return true;
    problem_prefix(problem, "cannot listen on %s: ", endpoint->chars);
    return problem_also_blame(problem, key);
}

bool sockets_check(const SocketParameters *endpoints, Problem *problem) {
    return check_one(LISTEN_CONTROL, "sockets.control", &endpoints->control, problem) &&
           check_one(LISTEN_STREAM, "sockets.state", &endpoints->state, problem) &&
           check_one(LISTEN_STREAM, "sockets.events", &endpoints->events, problem) &&
           check_one(LISTEN_SCENE, "sockets.scene", &endpoints->scene, problem) &&
           (!*endpoints->remote.chars || check_remote(endpoints->remote.chars, problem) ||
            problem_also_blame(problem, "sockets.remote"));
}

static bool open_remote(Sockets *sockets, const SocketParameters *endpoints, Problem *problem) {
    const char *control = endpoints->remote.chars;
    Listener *stream[] = {&sockets->state, &sockets->events, &sockets->scene};
    if (!check_remote(control, problem))
        return false;
    if (!gate_open(&sockets->gate, sockets->context, endpoints->keys.chars, &sockets->keys,
                   problem))
        return problem_also_blame(problem, "sockets.keys");
    sockets->encrypted = endpoints->encrypt;
    bool ok = listener_open_remote(&sockets->control, control, sockets->keys.secret_key, problem);
    for (int i = 0; ok && i < 3; i++)
        ok = sockets_share(sockets, endpoints, stream[i], 1 + i, problem);
    if (ok)
        log_line("other computers may connect to %s with a key from %s", sockets->control.remote,
                 sockets->gate.folder);
    return ok;
}

bool sockets_open(Sockets *sockets, const SocketParameters *endpoints, Problem *problem) {
    char own[ENDPOINT_SIZE];
    place_own_control(own);
    // Whoever moves the state's port runs several daemons, which must not meet on the scene's.
    bool usual = strcmp(endpoints->state.chars, SocketParameters_table()->rows[0].fallback) == 0;
    const char *scene = *endpoints->scene.chars ? endpoints->scene.chars
                        : usual                 ? "tcp://127.0.0.1:9874"
                                                : "tcp://127.0.0.1:*";
    sockets->context = zmq_ctx_new();
    return listen_on(sockets, &sockets->control, LISTEN_CONTROL, "sockets.control",
                     *endpoints->control.chars ? endpoints->control.chars : own, problem) &&
           listen_on(sockets, &sockets->state, LISTEN_STREAM, "sockets.state",
                     endpoints->state.chars, problem) &&
           listen_on(sockets, &sockets->events, LISTEN_STREAM, "sockets.events",
                     endpoints->events.chars, problem) &&
           listen_on(sockets, &sockets->scene, LISTEN_SCENE, "sockets.scene", scene, problem) &&
           (!*endpoints->remote.chars || open_remote(sockets, endpoints, problem) ||
            problem_also_blame(problem, "sockets.remote"));
}

void sockets_close(Sockets *sockets) {
    listener_close(&sockets->control);
    listener_close(&sockets->state);
    listener_close(&sockets->events);
    listener_close(&sockets->scene);
    zmq_ctx_term(sockets->context);
    gate_close(&sockets->gate);
}

static json_t *remote_json(const Sockets *sockets) {
    if (!*sockets->control.remote)
        return NULL;
    return json_pack("{sssssssssb}", "state", sockets->state.remote, "events",
                     sockets->events.remote, "scene", sockets->scene.remote, "control",
                     sockets->control.remote, "encrypted", sockets->encrypted);
}

json_t *sockets_json(const Sockets *sockets) {
    return json_pack("{sososososo*}", "state", codec_text(sockets->state.endpoint), "events",
                     codec_text(sockets->events.endpoint), "scene",
                     codec_text(sockets->scene.endpoint), "control",
                     codec_text(sockets->control.endpoint), "remote", remote_json(sockets));
}
