// Where the control socket is unless someone says otherwise. The daemon and every client agree.
#pragma once

#include <stdbool.h>

enum { ENDPOINT_SIZE = 256 };

// $XDG_RUNTIME_DIR/trackrod for a user and /run/trackrod for the service or root. A user without a
// runtime folder gets /tmp/trackrod-UID.
void place_own_control(char endpoint[ENDPOINT_SIZE]);

// The user's own daemon if one listens, else the service.
void place_find_control(char endpoint[ENDPOINT_SIZE]);

// The file of an ipc:// endpoint, or NULL for any other.
const char *place_path(const char *endpoint);

// 0 if something accepts connections at this file, else the errno.
int place_probe(const char *path);
