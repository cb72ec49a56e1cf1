// A lock-step round trip beside a bare ZeroMQ request and reply of the same sizes. Both servers are
// processes of their own behind ipc:// sockets, and they take turns, so they share the noise.
#include "clock.h"
#include "quantile.h"
#include "zmq/codec.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zmq.h>

enum { TURNS = 200, TRIPS_A_TURN = 100, TRIPS = TURNS * TRIPS_A_TURN, MOST_BYTES = 1 << 14 };

typedef struct {
    char endpoint[64];
    pid_t process;
    void *socket;
    double trip[TRIPS];
} Server;

static char reply[MOST_BYTES];

// Returns true in the new process.
static bool start(Server *server, const char *folder, const char *name) {
    snprintf(server->endpoint, sizeof server->endpoint, "ipc://%s/%s", folder, name);
    server->process = fork();
    if (server->process < 0)
        err(1, "fork");
    return server->process == 0 && prctl(PR_SET_PDEATHSIG, SIGTERM) == 0;
}

// The first request says how long every reply is to be.
static void serve_bare(const char *endpoint) {
    void *socket = zmq_socket(zmq_ctx_new(), ZMQ_REP);
    char request[MOST_BYTES];
    size_t size = 0;
    zmq_bind(socket, endpoint);
    zmq_recv(socket, &size, sizeof size, 0);
    do
        zmq_send(socket, reply, size, 0);
    while (zmq_recv(socket, request, sizeof request, 0) >= 0);
    _exit(1);
}

static void connect_to(Server *server, void *context) {
    int patience_ms = 10000;
    server->socket = zmq_socket(context, ZMQ_REQ);
    zmq_setsockopt(server->socket, ZMQ_RCVTIMEO, &patience_ms, sizeof patience_ms);
    zmq_connect(server->socket, server->endpoint);
}

static size_t ask(Server *server, const void *request, size_t size) {
    zmq_send(server->socket, request, size, 0);
    int got = zmq_recv(server->socket, reply, sizeof reply, 0);
    if (got < 0)
        errx(1, "%s does not answer", server->endpoint);
    return (size_t)got;
}

static void take_turn(Server *server, int turn, const msgpack_sbuffer *request) {
    for (int i = 0; i < TRIPS_A_TURN; i++) {
        int64_t began = clock_now();
        ask(server, request->data, request->size);
        server->trip[turn * TRIPS_A_TURN + i] = (double)(clock_now() - began);
    }
}

static void check_ticks(size_t size, json_int_t wanted) {
    json_t *answer = codec_decode(reply, size, &(Problem){0});
    if (json_integer_value(json_object_get(json_object_get(answer, "state"), "tick")) != wanted)
        errx(1, "the daemon did not take %lld steps", wanted);
    json_decref(answer);
}

// Stops the server, and returns its median in microseconds.
static double finish(Server *server) {
    kill(server->process, SIGTERM);
    waitpid(server->process, NULL, 0);
    return quantile(server->trip, TRIPS, 0.5) / 1e3;
}

static void remove_folder(const char *folder) {
    for (const char **name = (const char *[]){"bare", "control.lock", "", NULL}; *name; name++) {
        char path[64];
        snprintf(path, sizeof path, "%s/%s", folder, *name);
        remove(path);
    }
}

int main(int count, char **argument) {
    static Server daemon, bare;
    char folder[] = "/tmp/trackrod-bench-XXXXXX";
    if (count != 2 || !mkdtemp(folder))
        errx(2, "usage: bench_lockstep PATH/TO/trackrod");
    if (start(&bare, folder, "bare"))
        serve_bare(bare.endpoint);
    if (start(&daemon, folder, "control")) {
        execl(argument[1], "trackrod", "run", "--lockstep", "--track", "flat", "--control",
              daemon.endpoint, "--state", "tcp://127.0.0.1:*", "--events", "tcp://127.0.0.1:*",
              NULL);
        err(1, "%s", argument[1]);
    }
    void *context = zmq_ctx_new();
    connect_to(&daemon, context);
    connect_to(&bare, context);

    msgpack_sbuffer step = {0};
    msgpack_packer packer;
    msgpack_packer_init(&packer, &step, msgpack_sbuffer_write);
    codec_pack(&packer, json_pack("{sssis{sfsfsf}}", "cmd", "step", "ticks", 1, "input", "steer",
                                  0.2, "throttle", 0.3, "brake", 0.0));
    size_t size = ask(&daemon, step.data, step.size);
    ask(&bare, &size, sizeof size);
    for (int turn = 0; turn < TURNS; turn++) {
        take_turn(&daemon, turn, &step);
        take_turn(&bare, turn, &step);
    }
    check_ticks(ask(&daemon, step.data, step.size), TRIPS + 2);

    double ours = finish(&daemon), theirs = finish(&bare);
    printf(
        "lock-step round trip %.1f µs, bare REQ/REP %.1f µs: %.2f times (medians of %d; %zu bytes "
        "out, %zu back)\n",
        ours, theirs, ours / theirs, TRIPS, step.size, size);
    remove_folder(folder);
    return 0;
}
