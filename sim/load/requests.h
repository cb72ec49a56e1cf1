// Controls, placements and faults as maps. Control messages, scenarios and recordings all use
// these.
#pragma once

#include "lab/session.h"

#include <jansson.h>

// Refuses any key that is not among the "a|b|c", and suggests the nearest.
bool request_has_only(json_t *map, const char *keys, Problem *problem);

bool request_has_any(const json_t *map, const char *keys);

// NULL if it is absent, or no string.
static inline const char *request_text(const json_t *map, const char *key) {
    return json_string_value(json_object_get(map, key));
}

// Each leaves `value` as it is if the key is absent.
bool request_number(const json_t *map, const char *key, double least, double most, double *value,
                    Problem *problem);
bool request_flag(const json_t *map, const char *key, bool *value, Problem *problem);
bool request_word(const json_t *map, const char *key, const char *words, int *value,
                  Problem *problem);
json_t *word_json(const char *words, int index);

// Flat, or in a map under `input`. The four wheels of a demand may be one array.
bool request_controls(json_t *map, int gears, Controls *controls, Problem *problem);

#define SPOT_KEYS "x|y|z|yaw|yaw_deg|distance|offset"
bool request_spot(const json_t *map, Spot *spot, Problem *problem);
json_t *spot_json(const Spot *spot);

enum { PLACEMENT_SPEED = 150 }; // m/s
#define PLACEMENT_KEYS SPOT_KEYS "|speed|input"
bool request_placement(json_t *map, int gears, Placement *placement, Problem *problem);
json_t *placement_json(const Placement *placement);

bool request_injection(json_t *map, int rate, Injection *injection, Problem *problem);
json_t *injection_json(const Injection *injection, int rate);

// Such as "wheel_speed.fl", "input.steer" or "puncture.fl".
void injection_name(const Injection *injection, char name[64]);
