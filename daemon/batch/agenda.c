#include "batch/agenda.h"

#include "load/requests.h"
#include "load/script.h"

#include <stdlib.h>
#include <string.h>

#define STEP_KEYS "at|after|when|over|hold_speed|release|end|fault|input"

typedef struct {
    const Setup *setup;
    Metrics *metrics;
    Problem *problem;
} Reader;

typedef bool ItemReader(const Reader *reader, json_t *item, void *into);

static bool read_when(const Reader *reader, const json_t *map, Condition *when) {
    return !json_object_get(map, "when") ||
           condition_read(request_text(map, "when"), NULL, when, reader->problem);
}

// Every key that is not one of a step's own is a control.
static bool read_controls(const Reader *reader, json_t *map, Controls *controls) {
    json_t *rest = json_copy(map), *value = NULL;
    const char *key = NULL;
    json_object_foreach (map, key, value) {
        if (word_index(STEP_KEYS, key) >= 0 && strcmp(key, "input") != 0)
            json_object_del(rest, key);
    }
    bool ok = request_controls(rest, gears_accepted(reader->setup->rig), controls, reader->problem);
    json_decref(rest);
    return ok || (strstr(reader->problem->text, "unknown control") &&
                  problem_append(reader->problem, " A step also takes " STEP_KEYS));
}

static bool read_step(const Reader *reader, json_t *map, void *into) {
    Step *step = into;
    Problem *problem = reader->problem;
    if (!json_is_object(map))
        return problem_set(problem, "a step is a map, such as {at: 1, throttle: 0.5}");
    *step = (Step){request_text(map, "@"), .hold_speed = NAN};
    if (json_object_get(map, "when") && !(step->when = malloc(sizeof *step->when)))
        abort();
    json_t *fault = json_object_get(map, "fault");
    step->injects = fault != NULL;
    if (json_is_false(json_object_get(map, "hold_speed")))
        step->hold_speed = INFINITY;
    else if (!request_number(map, "hold_speed", -30, 150, &step->hold_speed, problem))
        return problem_append(problem, ", or false");
    return request_number(map, "at", 0, LONGEST_RUN, &step->at, problem) &&
           request_number(map, "after", 0, LONGEST_RUN, &step->after, problem) &&
           request_number(map, "over", 0, LONGEST_RUN, &step->over, problem) &&
           read_when(reader, map, step->when) &&
           request_flag(map, "release", &step->releases, reader->problem) &&
           request_flag(map, "end", &step->ends, reader->problem) &&
           (!fault ||
            request_injection(fault, reader->setup->rig->rate, &step->injection, problem)) &&
           read_controls(reader, map, &step->controls);
}

static bool read_fault(const Reader *reader, json_t *map, void *into) {
    ScheduledFault *fault = into;
    fault->origin = request_text(map, "@");
    return request_injection(map, reader->setup->rig->rate, &fault->injection, reader->problem);
}

// The one key among the words that the map has. Returns its index, or -1.
static int only_key(const Reader *reader, json_t *map, const char *words, const char **found) {
    int index = -1, count = 0;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (map, key, value) {
        if (word_index(words, key) < 0)
            continue;
        index = word_index(words, *found = key);
        count++;
    }
    return count == 1 ? index
                      : problem_set(reader->problem, "give each item exactly one of %s", words) - 1;
}

static bool read_expectation(const Reader *reader, json_t *map, void *into) {
    Expectation *expectation = into;
    Problem *problem = reader->problem;
    *expectation = (Expectation){request_text(map, "@"), .to = LONGEST_RUN};
    int kind = request_has_only(map, EXPECTATION_WORDS "|from|to|when", problem)
                   ? only_key(reader, map, EXPECTATION_WORDS, &expectation->key)
                   : -1;
    if (kind < 0 || (kind == EXPECT_FINALLY && !request_has_only(map, "finally", problem)))
        return false;
    expectation->kind = (ExpectationKind)kind;
    expectation->text = request_text(map, expectation->key);
    return condition_read(expectation->text, kind == EXPECT_FINALLY ? reader->metrics : NULL,
                          &expectation->condition, problem) &&
           read_when(reader, map, &expectation->when) &&
           request_number(map, "from", 0, LONGEST_RUN, &expectation->from, problem) &&
           request_number(map, "to", expectation->from, LONGEST_RUN, &expectation->to, problem);
}

void metrics_declare(Metrics *metrics, const char *name, const char *unit) {
    snprintf(metrics->at[metrics->count].name, NAME_SIZE, "%s", name);
    metrics->at[metrics->count].unit = unit;
    metrics->at[metrics->count++].value = NAN;
}

static bool read_measure(const Reader *reader, json_t *map, void *into) {
    Measure *measure = into;
    Problem *problem = reader->problem;
    const char *key = NULL, *name = request_text(map, "name");
    int kind = request_has_only(map, MEASURE_WORDS "|name|when", problem)
                   ? only_key(reader, map, MEASURE_WORDS, &key)
                   : -1;
    if (kind < 0)
        return false;
    if (!name || !*name || strlen(name) >= NAME_SIZE ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")])
        return problem_set(problem,
                           "a metric needs a `name` of under %d letters, digits and underscores",
                           NAME_SIZE);
    if (quantity_read(name, reader->metrics, &measure->quantity, problem))
        return problem_set(problem, "%s is already a signal or a metric; choose another name",
                           name);
    *measure = (Measure){reader->metrics->count, .kind = (MeasureKind)kind};
    if (!quantity_read(request_text(map, key), NULL, &measure->quantity, problem) ||
        !read_when(reader, map, &measure->when))
        return false;
    metrics_declare(reader->metrics, name, quantity_unit(&measure->quantity, NULL));
    return true;
}

static bool read_plot(const Reader *reader, json_t *name, void *into) {
    return json_is_string(name)
               ? signal_find(json_string_value(name), true, into, reader->problem)
               : problem_set(reader->problem, "`plot` lists signals, such as [speed, tyre_fz]");
}

// `items` is set in any case.
static bool read_list(const Reader *reader, const char *key, size_t most, ItemReader *read,
                      size_t size, void *items, size_t *count) {
    const Document *document = &reader->setup->document;
    json_t *list = json_object_get(document->trees, key);
    bool ok = json_array_size(list) <= most ||
              problem_set(reader->problem, "%s may have %zu items", key, most);
    char *memory = calloc(ok ? json_array_size(list) + 1 : 1, size);
    if (!memory)
        abort();
    memcpy(items, &memory, sizeof memory);
    json_t *item = NULL;
    for (; ok && (item = json_array_get(list, *count)); ++*count)
        ok = read(reader, item, memory + *count * size);
    const char *origin =
        request_text(item, "@") ? request_text(item, "@") : request_text(document->origins, key);
    return ok || problem_prefix(reader->problem, "%s: ", origin);
}

bool agenda_read(const Setup *setup, Metrics *metrics, Agenda *agenda, Problem *problem) {
    Reader reader = {setup, metrics, problem};
    *agenda = (Agenda){0};
#define READ(key, most, name) \
    read_list(&reader, key, most, read_##name, sizeof *agenda->name, (void *)&agenda->name, \
              &agenda->name##s)
    return READ("steps", SIZE_MAX, step) && READ("faults", MOST_FAULTS, fault) &&
           READ("metrics", (size_t)(MOST_METRICS - metrics->count), measure) &&
           READ("expect", MOST_EXPECTATIONS, expectation) && READ("plot", MOST_PLOTS, plot);
}

void agenda_free(Agenda *agenda) {
    for (size_t i = 0; i < agenda->steps; i++)
        free(agenda->step[i].when);
    free(agenda->step);
    free(agenda->fault);
    free(agenda->expectation);
    free(agenda->measure);
    free(agenda->plot);
}
