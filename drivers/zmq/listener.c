#include "zmq/listener.h"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zmq.h>

static const char in_use[] = "it is in use; stop the Trackrod or other program that has it, or "
                             "choose another endpoint";

// What a peer leaves unread lies in locked memory. A scene can be ten times the size of a state,
// and comes a tenth as often, so either queue lasts a second at the default rates.
static const int most_unread[] = {
    [LISTEN_CONTROL] = 256, [LISTEN_STREAM] = 1000, [LISTEN_SCENE] = 100};

// Anyone can make a folder in /tmp first, and could then stand in for the daemon.
static bool make_own_folder(const char *endpoint, Problem *problem) {
    char own[ENDPOINT_SIZE];
    place_own_control(own);
    if (strcmp(own, endpoint) != 0)
        return true;
    const char *folder = dirname((char *)place_path(own));
    struct stat status;
    if ((mkdir(folder, 0750) != 0 && errno != EEXIST) || lstat(folder, &status) != 0)
        return problem_set(problem, "%s: %s", folder, strerror(errno));
    if (!S_ISDIR(status.st_mode) ||
        (status.st_uid != geteuid() && strncmp(folder, "/tmp/", 5) == 0))
        return problem_set(problem, "%s belongs to someone else; set XDG_RUNTIME_DIR", folder);
    return true;
}

static bool check_path(const char *path, Problem *problem) {
    return (*path && *path != '@' && *path != '*') ||
           problem_set(problem, "give the path of a file, so that its permissions protect it");
}

// ZeroMQ deletes whatever is at the path, be it a user's file or a running daemon's socket.
static bool claim(Listener *listener, const char *path, Problem *problem) {
    struct stat status;
    if (!check_path(path, problem))
        return false;
    if (lstat(path, &status) == 0 && !S_ISSOCK(status.st_mode))
        return problem_set(problem, "a file of that name exists, and is not a socket");
    char lock[ENDPOINT_SIZE + 8];
    snprintf(lock, sizeof lock, "%s.lock", path);
    listener->claim = open(lock, O_RDONLY | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0640);
    if (listener->claim < 0)
        return problem_set(problem, "%s", strerror(errno));
    if (flock(listener->claim, LOCK_EX | LOCK_NB) != 0 || place_probe(path) == 0)
        return problem_set(problem, in_use);
    return true;
}

// ZeroMQ takes "99999" and "80x" for ports, and cannot bind "localhost".
static bool check_tcp(const char *endpoint, bool private, char address[ENDPOINT_SIZE],
                      Problem *problem) {
    const char *colon = strrchr(endpoint, ':'), *start = endpoint + strlen("tcp://");
    if (strncmp(endpoint, "tcp://", strlen("tcp://")) != 0 || colon < start)
        return problem_set(problem, "write it like tcp://127.0.0.1:9872 or ipc:///path/to/file");
    char *end = NULL, host[64];
    long port = strtol(colon + 1, &end, 10);
    if (strcmp(colon, ":*") != 0 && (end == colon + 1 || *end || port < 0 || port > 65535))
        return problem_set(problem, "the port must be a number up to 65535, or *");
    snprintf(host, sizeof host, "%.*s", (int)(colon - start), start);
    if (strcasecmp(host, "localhost") == 0)
        snprintf(host, sizeof host, "127.0.0.1");
    snprintf(address, ENDPOINT_SIZE, "tcp://%s%.8s", host, colon);
    struct in_addr number;
    bool loopback = inet_pton(AF_INET, host, &number) == 1 && ntohl(number.s_addr) >> 24 == 127;
    if (private && !loopback && strcmp(host, "[::1]") != 0)
        return problem_set(problem, "anyone who reached it could drive the wheel; use an ipc:// "
                                    "file or 127.0.0.1, and `sockets.remote` for other computers");
    return true;
}

static bool bind_to(Listener *listener, const char *address, char bound[ENDPOINT_SIZE],
                    Problem *problem) {
    // Larger requests get an error reply; only absurd ones cost the client its connection.
    int64_t most_bytes = listener->role == LISTEN_CONTROL ? 16 * MOST_REQUEST_BYTES : 4096;
    int linger_ms = 100, backlog = 16, ipv6 = strchr(address, '[') != NULL;
    zmq_setsockopt(listener->socket, ZMQ_MAXMSGSIZE, &most_bytes, sizeof most_bytes);
    zmq_setsockopt(listener->socket, ZMQ_LINGER, &linger_ms, sizeof linger_ms);
    zmq_setsockopt(listener->socket, ZMQ_RCVHWM, &backlog, sizeof backlog);
    zmq_setsockopt(listener->socket, ZMQ_SNDHWM, &most_unread[listener->role], sizeof(int));
    zmq_setsockopt(listener->socket, ZMQ_IPV6, &ipv6, sizeof ipv6);
    mode_t mask = umask(0117);
    int error = zmq_bind(listener->socket, address) == 0 ? 0 : zmq_errno();
    umask(mask);
    if (error)
        return problem_set(problem, "%s", error == EADDRINUSE ? in_use : zmq_strerror(error));
    size_t size = ENDPOINT_SIZE;
    zmq_getsockopt(listener->socket, ZMQ_LAST_ENDPOINT, bound, &size);
    return true;
}

bool listener_open(Listener *listener, void *context, ListenerRole role, const char *endpoint,
                   Problem *problem) {
    bool commands = role == LISTEN_CONTROL;
    *listener = (Listener){zmq_socket(context, commands ? ZMQ_ROUTER : ZMQ_PUB), role, .claim = -1};
    const char *path = place_path(endpoint);
    char address[ENDPOINT_SIZE];
    snprintf(address, sizeof address, "%s", endpoint);
    bool ok = path ? make_own_folder(endpoint, problem) && claim(listener, path, problem)
                   : check_tcp(endpoint, commands, address, problem);
    if (ok && bind_to(listener, address, listener->endpoint, problem))
        return true;
    listener_close(listener);
    return problem_prefix(problem, "cannot listen on %s: ", endpoint);
}

bool listener_check(ListenerRole role, const char *endpoint, Problem *problem) {
    char address[ENDPOINT_SIZE];
    const char *path = place_path(endpoint);
    return path ? check_path(path, problem)
                : check_tcp(endpoint, role == LISTEN_CONTROL, address, problem);
}

// Each bind keeps the options that the socket had at the time, so the first stays as it was.
bool listener_open_remote(Listener *listener, const char *endpoint, const char *secret_key,
                          Problem *problem) {
    char address[ENDPOINT_SIZE];
    bool ok =
        check_tcp(endpoint, listener->role == LISTEN_CONTROL && !secret_key, address, problem);
    if (ok && secret_key)
        ok = (zmq_setsockopt(listener->socket, ZMQ_CURVE_SERVER, &(int){1}, sizeof(int)) == 0 &&
              zmq_setsockopt(listener->socket, ZMQ_CURVE_SECRETKEY, secret_key,
                             strlen(secret_key) + 1) == 0 &&
              zmq_setsockopt(listener->socket, ZMQ_ZAP_DOMAIN, "trackrod", strlen("trackrod")) ==
                  0) ||
             problem_set(problem, "this libzmq has no CURVE");
    return (ok && bind_to(listener, address, listener->remote, problem)) ||
           problem_prefix(problem, "cannot listen on %s: ", endpoint);
}

void listener_close(Listener *listener) {
    if (!listener->socket)
        return;
    zmq_close(listener->socket);
    if (place_path(listener->endpoint))
        unlink(place_path(listener->endpoint));
    if (listener->claim >= 0)
        close(listener->claim);
    listener->socket = NULL;
}
