#include "batch/sweep.h"

#include "load/number.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_VALUES = 100000 };

static bool is_range(const char *text, double number[3]) {
    char copy[128], *rest = copy;
    snprintf(copy, sizeof copy, "%s", text);
    for (int i = 0; i < 3; i++)
        if (!rest || !number_parse(strsep(&rest, ":"), &number[i]))
            return false;
    return !rest;
}

static bool add_range(const double number[3], json_t *values, Problem *problem) {
    double steps = floor((number[1] - number[0]) / number[2] + 1e-9);
    if (!(steps >= 0 && steps < MOST_VALUES))
        return problem_set(problem, "FROM:TO:STEP must lead from FROM to TO in under %d steps",
                           MOST_VALUES);
    for (int i = 0; i <= (int)steps; i++) {
        double value = number[0] + i * number[2];
        json_array_append_new(
            values, json_sprintf("%.12g", fabs(value) < 1e-9 * fabs(number[2]) ? 0 : value));
    }
    return true;
}

// A comma within brackets belongs to its value.
static bool add_list(const char *text, json_t *values, Problem *problem) {
    int depth = 0;
    for (const char *end = text;; end++) {
        depth += (*end == '[' || *end == '{') - (*end == ']' || *end == '}');
        if (*end && (*end != ',' || depth > 0))
            continue;
        text += strspn(text, " ");
        if (text == end ||
            json_array_append_new(values, json_stringn(text, (size_t)(end - text))) != 0)
            return problem_set(problem, "a value is empty, or is not UTF-8");
        if (!*end)
            return true;
        text = end + 1;
    }
}

static bool add_axis(const char *text, Sweep *sweep, Problem *problem) {
    const char *equals = strchr(text, '=');
    double number[3];
    size_t length = equals ? (size_t)(equals - text) : 0;
    if (length && json_object_getn(sweep->axes, text, length))
        return problem_set(problem, "that key is swept twice");
    json_t *values = length ? json_array() : NULL;
    if (json_object_setn_new(sweep->axes, text, length, values) != 0 || !equals)
        return problem_set(problem, "expected KEY=A,B,C or KEY=FROM:TO:STEP");
    if (!(is_range(equals + 1, number) ? add_range(number, values, problem)
                                       : add_list(equals + 1, values, problem)))
        return false;
    sweep->points *= json_array_size(values);
    return sweep->points <= MOST_RUNS ||
           problem_set(problem, "that makes more than %d runs", MOST_RUNS);
}

// Shards are blocks, so their tables join in order. 0 stands for N, which suits arrays from 0 and
// from 1.
static bool take_shard(const char *text, size_t total, Sweep *sweep, Problem *problem) {
    char *slash = NULL, *end = NULL;
    size_t index = strtoul(text, &slash, 10),
           count = *slash == '/' ? strtoul(slash + 1, &end, 10) : 0;
    if (count == 0 || count > MOST_RUNS || slash == text || *end || index > count)
        return problem_set(problem, "--shard is '%s'; give I/N, such as 2/8", text);
    index = (index + count - 1) % count;
    sweep->first = total * index / count;
    sweep->runs = total * (index + 1) / count - sweep->first;
    return sweep->runs <= MOST_RUNS_IN_SHARD ||
           problem_set(problem,
                       "%zu runs are more than the %d of one process; split them with --shard",
                       sweep->runs, MOST_RUNS_IN_SHARD);
}

bool sweep_read(const Options *options, size_t scenarios, Sweep *sweep, Problem *problem) {
    *sweep = (Sweep){json_object(), .points = 1};
    for (int i = 0; i < options->sweeps; i++)
        if (!add_axis(options->sweep[i], sweep, problem))
            return problem_prefix(problem, "--sweep %.80s: ", options->sweep[i]);
    return take_shard(options->shard ? options->shard : "1/1", scenarios * sweep->points, sweep,
                      problem);
}

json_t *sweep_point(const Sweep *sweep, size_t run) {
    json_t *point = json_object(), *values = NULL;
    const char *key = NULL;
    size_t stride = sweep->points;
    json_object_foreach (sweep->axes, key, values) {
        stride /= json_array_size(values);
        json_object_set(point, key, json_array_get(values, run / stride % json_array_size(values)));
    }
    return point;
}

// A group goes before its members, whatever the order of the options.
bool sweep_apply(json_t *point, Document *document, Problem *problem) {
    const char *key = NULL;
    json_t *value = NULL;
    for (int depth = 0; depth <= DEEPEST_KEY; depth++) {
        json_object_foreach (point, key, value) {
            if (key_depth(key) == depth &&
                !document_change(document, key, json_string_value(value), "--sweep", problem))
                return false;
        }
    }
    return true;
}
