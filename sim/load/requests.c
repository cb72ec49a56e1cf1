#include "load/requests.h"

#include "nearest.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define WHEEL_WORDS "fl|fr|rl|rr"
static const double latest = 1e12; // ticks

// Keys that say how a map travelled, not what it asks: cmd, id, and @ for its place in a file.
static bool request_is_envelope(const char *key) {
    return word_index("cmd|id|@", key) >= 0;
}

bool request_has_only(json_t *map, const char *keys, Problem *problem) {
    const char *key = NULL, *word = NULL;
    json_t *value = NULL;
    if (!json_is_object(map))
        return problem_set(problem, "expected a map with the keys %s", keys);
    json_object_foreach (map, key, value) {
        int index = word_index(keys, key), length = 0;
        if (request_is_envelope(key) ||
            (*key && index >= 0 && strncmp(key, word_at(keys, index, &length), strlen(key)) == 0))
            continue;
        Nearest nearest = nearest_to(key);
        for (int i = 0; (word = word_at(keys, i, &length)); i++) {
            char known[32];
            snprintf(known, sizeof known, "%.*s", length, word);
            nearest_offer(&nearest, known);
        }
        return *keys ? problem_set(problem, "unknown key '%.80s'; did you mean '%s'?", key,
                                   nearest.best)
                     : problem_set(problem, "unknown key '%.80s'; this takes none", key);
    }
    return true;
}

bool request_number(const json_t *map, const char *key, double least, double most, double *value,
                    Problem *problem) {
    const json_t *given = json_object_get(map, key);
    if (given && !(json_is_number(given) && json_number_value(given) >= least &&
                   json_number_value(given) <= most))
        return problem_set(problem, "%s must be a number from %.10g to %.10g", key, least, most);
    *value = given ? json_number_value(given) : *value;
    return true;
}

bool request_has_any(const json_t *map, const char *keys) {
    int length = 0;
    const char *word = NULL;
    for (int i = 0; (word = word_at(keys, i, &length)); i++)
        if (json_object_getn(map, word, (size_t)length))
            return true;
    return false;
}

bool request_flag(const json_t *map, const char *key, bool *value, Problem *problem) {
    const json_t *given = json_object_get(map, key);
    int word = word_index("no|yes|off|on", json_string_value(given));
    *value = given ? json_is_true(given) || word % 2 == 1 : *value;
    return !given || json_is_boolean(given) || word >= 0 ||
           problem_set(problem, "%s must be true or false", key);
}

bool request_word(const json_t *map, const char *key, const char *words, int *value,
                  Problem *problem) {
    const json_t *given = json_object_get(map, key);
    int word = word_index(words, json_string_value(given));
    *value = word < 0 ? *value : word;
    return !given || word >= 0 || problem_set(problem, "%s must be one of %s", key, words);
}

json_t *word_json(const char *words, int index) {
    int length = 0;
    const char *word = word_at(words, index, &length);
    return json_stringn(word, (size_t)length);
}

static bool read_control(const char *key, const json_t *value, int gears, Controls *controls,
                         Problem *problem) {
    ControlId id = control_find(key);
    if (id == CONTROL_COUNT) {
        Nearest nearest = nearest_to(key);
        for (id = 0; id < CONTROL_COUNT; id++)
            nearest_offer(&nearest, control_table[id].name);
        return problem_set(problem, "unknown control '%.80s'; did you mean '%s'?", key,
                           nearest.best);
    }
    const char *words = control_words(id);
    int word = words ? word_index(words, json_string_value(value)) : -1;
    if (!words && control_table[id].most == 1) // YAML's other words for true and false
        word = word_index("off|on|no|yes", json_string_value(value)) % 2;
    if (word < 0 && !json_is_number(value) &&
        !(json_is_boolean(value) && control_table[id].most == 1))
        return problem_set(problem, "%s must be a number%s%s", key, words ? ", or one of " : "",
                           words ? words : "");
    return controls_accept(controls, id,
                           word >= 0             ? word
                           : json_is_true(value) ? 1
                                                 : json_number_value(value),
                           gears, problem);
}

bool request_controls(json_t *map, int gears, Controls *controls, Problem *problem) {
    const char *key = NULL;
    json_t *value = NULL;
    if (!json_is_object(map))
        return problem_set(problem, "`input` must be a map, such as {throttle: 0.5}");
    json_object_foreach (map, key, value) {
        bool ok = true;
        if (strcmp(key, "input") == 0) {
            ok = request_controls(value, gears, controls, problem);
        } else if (json_array_size(value) == WHEELS && !request_is_envelope(key)) {
            for (int i = 0, length = 0; ok && i < WHEELS; i++) {
                char name[96];
                snprintf(name, sizeof name, "%.80s_%.2s", key, word_at(WHEEL_WORDS, i, &length));
                ok = read_control(name, json_array_get(value, (size_t)i), gears, controls, problem);
            }
        } else if (!request_is_envelope(key)) {
            ok = read_control(key, value, gears, controls, problem);
        }
        if (!ok)
            return false;
    }
    return true;
}

bool request_spot(const json_t *map, Spot *spot, Problem *problem) {
    double degrees = NAN;
    if (request_has_any(map, "x|y") && request_has_any(map, "distance|offset"))
        return problem_set(
            problem, "give x and y on the map, or distance and offset along the road, not both");
    bool ok =
        request_number(map, "x", -WORLD_REACH, WORLD_REACH, &spot->x, problem) &&
        request_number(map, "y", -WORLD_REACH, WORLD_REACH, &spot->y, problem) &&
        request_number(map, "z", -WORLD_REACH, WORLD_REACH, &spot->z, problem) &&
        request_number(map, "distance", -WORLD_REACH, WORLD_REACH, &spot->distance, problem) &&
        request_number(map, "offset", -WORLD_REACH, WORLD_REACH, &spot->offset, problem) &&
        request_number(map, "yaw", -2 * PI, 2 * PI, &spot->yaw, problem) &&
        request_number(map, "yaw_deg", -360, 360, &degrees, problem);
    spot->yaw = isnan(degrees) ? spot->yaw : degrees * DEGREE;
    return ok;
}

// jansson has no NaN, so a value that is not given leaves its key out.
json_t *spot_json(const Spot *spot) {
    return json_pack("{so*so*so*so*so*so*}", "x", json_real(spot->x), "y", json_real(spot->y), "z",
                     json_real(spot->z), "yaw", json_real(spot->yaw), "distance",
                     json_real(spot->distance), "offset", json_real(spot->offset));
}

bool request_placement(json_t *map, int gears, Placement *placement, Problem *problem) {
    json_t *input = json_object_get(map, "input");
    return request_spot(map, &placement->spot, problem) &&
           request_number(map, "speed", -PLACEMENT_SPEED, PLACEMENT_SPEED, &placement->speed,
                          problem) &&
           (!input || request_controls(input, gears, &placement->controls, problem));
}

json_t *placement_json(const Placement *placement) {
    json_t *input = json_object();
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        if (controls_given(&placement->controls, id))
            json_object_set_new(input, control_table[id].name,
                                json_real(placement->controls.value[id]));
    json_t *map = spot_json(&placement->spot);
    json_object_update_new(map, json_pack("{sfso}", "speed", placement->speed, "input", input));
    return map;
}

static bool read_target(const json_t *map, Injection *injection, Problem *problem) {
    const char *signal = request_text(map, "signal");
    const char *input = request_text(map, "input");
    const json_t *wheel = json_object_get(map, "wheel");
    if (injection->kind >= INJECT_GRIP) {
        injection->target = TARGET_CAR;
        injection->where.element = word_index(WHEEL_WORDS, json_string_value(wheel));
        if (signal || input ||
            (injection->where.element < 0 && (wheel || injection->kind == INJECT_PUNCTURE)))
            return problem_set(problem, "this fault is of the car; give `wheel`: " WHEEL_WORDS);
        return true;
    }
    if (wheel || !signal == !input)
        return problem_set(
            problem, "give either `signal`, such as wheel_speed.fl, or `input`, such as steer");
    injection->target = signal ? TARGET_SIGNAL : TARGET_CONTROL;
    if (input) {
        injection->where.id = (int32_t)control_find(input);
        return injection->where.id < CONTROL_COUNT || read_control(input, NULL, 0, NULL, problem);
    }
    if (!signal_find(signal, true, &injection->where, problem))
        return false;
    int id = injection->where.id;
    return (id > SIGNAL_epoch && id < SIGNAL_owner) ||
           problem_set(problem, "%s is about the run itself, and always tells the truth", signal);
}

static bool read_size(const json_t *map, int rate, Injection *injection, Problem *problem) {
    const struct {
        double least, most, usual;
    } range[INJECT_KINDS] = {[INJECT_STUCK] = {-1e9, 1e9, NAN},
                             [INJECT_BIAS] = {-1e9, 1e9, INFINITY},
                             [INJECT_GAIN] = {-1e6, 1e6, INFINITY},
                             [INJECT_NOISE] = {0, 1e9, INFINITY},
                             [INJECT_DELAY] = {0, (FAULT_HISTORY - 1.0) / rate, INFINITY},
                             [INJECT_DROPOUT] = {0, 1, 1},
                             [INJECT_GRIP] = {0.02, 2, INFINITY},
                             [INJECT_PUNCTURE] = {0, 1, 1},
                             [INJECT_BRAKE_LOSS] = {0, 1, 1}};
    int kind = injection->kind;
    injection->value = range[kind].usual;
    if (!request_number(map, "value", range[kind].least, range[kind].most, &injection->value,
                        problem))
        return false;
    if (kind == INJECT_DELAY)
        injection->value = round(injection->value * rate);
    return !isinf(injection->value) || problem_set(problem, "this kind of fault needs a `value`");
}

bool request_injection(json_t *map, int rate, Injection *injection, Problem *problem) {
    if (!request_has_only(map, "kind|signal|input|wheel|value|tick|at|ticks|duration|seed",
                          problem))
        return false;
    *injection = (Injection){.kind = word_index(INJECTION_WORDS, request_text(map, "kind"))};
    if (injection->kind < 0)
        return problem_set(problem, "`kind` must be one of " INJECTION_WORDS);
    double at = NAN, duration = INFINITY, seed = 1;
    if (!read_target(map, injection, problem) || !read_size(map, rate, injection, problem) ||
        !request_number(map, "at", 0, latest / rate, &at, problem) ||
        !request_number(map, "duration", 1.0 / rate, latest / rate, &duration, problem) ||
        !request_number(map, "seed", 0, UINT32_MAX, &seed, problem))
        return false;
    double tick = isnan(at) ? 0 : fmax(round(at * rate), 1), ticks = round(duration * rate);
    if (!request_number(map, "tick", 0, latest, &tick, problem) ||
        !request_number(map, "ticks", 1, latest, &ticks, problem))
        return false;
    injection->start = (int64_t)tick;
    injection->end = isinf(ticks) ? INT64_MAX : injection->start + (int64_t)ticks;
    injection->seed = (uint64_t)seed;
    return true;
}

// The key and the word that name its target. The word is empty for all four wheels.
static const char *target_words(const Injection *injection, char word[48]) {
    int element = injection->where.element, length = 0;
    if (injection->target == TARGET_CAR) {
        snprintf(word, 48, "%.2s", element < 0 ? "" : word_at(WHEEL_WORDS, element, &length));
        return "wheel";
    }
    if (injection->target == TARGET_CONTROL) {
        snprintf(word, 48, "%s", control_table[injection->where.id].name);
        return "input";
    }
    const SignalInfo *info = &signal_table[injection->where.id];
    const char *part = element < 0 ? NULL : info->shape.part[element];
    snprintf(word, 48, "%s%s%s", info->name, part ? "." : "", part ? part : "");
    return "signal";
}

void injection_name(const Injection *injection, char name[64]) {
    char word[48];
    int length = (int)strlen("input");
    target_words(injection, word);
    const char *prefix = injection->target == TARGET_CAR
                             ? word_at(INJECTION_WORDS, injection->kind, &length)
                             : "input";
    length = injection->target == TARGET_SIGNAL ? 0 : length;
    snprintf(name, 64, "%.*s%s%s", length, prefix, length && *word ? "." : "", word);
}

json_t *injection_json(const Injection *injection, int rate) {
    char word[48];
    int length = 0;
    const char *key = target_words(injection, word),
               *kind = word_at(INJECTION_WORDS, injection->kind, &length);
    return json_pack("{ss#ss*so*sIso*sI}", "kind", kind, length, key, *word ? word : NULL, "value",
                     json_real(injection->value / (injection->kind == INJECT_DELAY ? rate : 1)),
                     "tick", (json_int_t)injection->start, "ticks",
                     injection->end == INT64_MAX ? NULL
                                                 : json_integer(injection->end - injection->start),
                     "seed", (json_int_t)injection->seed);
}
