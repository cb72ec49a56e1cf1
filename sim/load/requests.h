// Controls, placements and faults as maps. Control messages, scenarios and recordings all use
// these.
#pragma once

#include "lab/session.h"

#include <jansson.h>

// Keys that say how a map travelled, not what it asks: cmd, id, and @ for its place in a file.
bool request_is_envelope(const char *key);

// Refuses any key that is not among the "a|b|c", and suggests the nearest.
bool request_has_only(json_t *map, const char *keys, Problem *problem);

// Leaves `value` as it is if the key is absent.
bool request_number(const json_t *map, const char *key, double least, double most, double *value,
                    Problem *problem);

// Flat, or in a map under `input`. The four wheels of a demand may be one array.
bool request_controls(json_t *map, int gears, Controls *controls, Problem *problem);

enum { PLACEMENT_REACH = 1000000, PLACEMENT_SPEED = 150 }; // m and m/s
#define PLACEMENT_KEYS "x|y|yaw|speed|input"
bool request_placement(json_t *map, int gears, Placement *placement, Problem *problem);
json_t *placement_json(const Placement *placement);

bool request_injection(json_t *map, int rate, Injection *injection, Problem *problem);
json_t *injection_json(const Injection *injection, int rate);

// Such as "wheel_speed.fl", "input.steer" or "puncture.fl".
void injection_name(const Injection *injection, char name[64]);
