// A batch's results, for people and for programs.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

// {version, release, verdict, swept, units, runs}; docs/scenarios.md has the rest.
typedef void Reporter(FILE *out, json_t *report);
Reporter report_text, report_table, report_json, report_junit, report_html;

static inline const char *text_at(const json_t *map, const char *key) {
    const char *text = json_string_value(json_object_get(map, key));
    return text ? text : "";
}

static inline bool has_passed(const json_t *check) {
    return json_is_true(json_object_get(check, "passed"));
}

#define EACH(item, list) \
    for (size_t item##_index = 0; ((item) = json_array_get(list, item##_index)); item##_index++)

// Such as "braking: sedan on flat, track.grip=0.5", and what went wrong in it, if anything. The
// caller frees both.
char *run_title(json_t *run);
char *run_failures(json_t *run);

size_t runs_with(json_t *report, const char *verdict);

// As text in XML or HTML.
void print_escaped(FILE *out, const char *text);
