#include "zmq/places.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static const char service_control[] = "ipc:///run/trackrod/control";

void place_own_control(char endpoint[ENDPOINT_SIZE]) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    if (runtime && *runtime)
        snprintf(endpoint, ENDPOINT_SIZE, "ipc://%s/trackrod/control", runtime);
    else if (geteuid() == 0 || access("/run/trackrod", W_OK) == 0)
        snprintf(endpoint, ENDPOINT_SIZE, "%s", service_control);
    else
        snprintf(endpoint, ENDPOINT_SIZE, "ipc:///tmp/trackrod-%u/control", geteuid());
}

void place_find_control(char endpoint[ENDPOINT_SIZE]) {
    place_own_control(endpoint);
    if (place_probe(place_path(endpoint)) == 0)
        return;
    int error = place_probe(place_path(service_control));
    if (error == 0 || error == EACCES)
        snprintf(endpoint, ENDPOINT_SIZE, "%s", service_control);
}

const char *place_path(const char *endpoint) {
    const char scheme[] = "ipc://";
    return strncmp(endpoint, scheme, sizeof scheme - 1) == 0 ? endpoint + sizeof scheme - 1 : NULL;
}

int place_probe(const char *path) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    if (strlen(path) >= sizeof address.sun_path)
        return ENAMETOOLONG;
    memcpy(address.sun_path, path, strlen(path));
    int fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (fd < 0)
        return errno;
    int error = connect(fd, (struct sockaddr *)&address, sizeof address) == 0 ? 0 : errno;
    close(fd);
    return error == EAGAIN ? 0 : error;
}
