// What a front end needs to draw the world: the replies to `track` and `probe`.
#pragma once

#include "setup.h"

json_t *geometry_of_track(const Setup *setup);

// Whether two setups of one world give different replies to `track`.
bool geometry_settings_differ(const Setup *one, const Setup *other);

// Returns NULL with a problem for a bad request.
json_t *geometry_probe(const Ground *ground, const json_t *request, Problem *problem);
#define PROBE_KEYS "x|y|z|distance|offset"
