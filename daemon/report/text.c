// For the terminal: each run in full, or a sweep as a table.
#include "report/report.h"

#include <stdlib.h>

static void print_value(FILE *out, int width, const json_t *value) {
    if (json_is_number(value))
        fprintf(out, "  %*.5g", width, json_number_value(value));
    else
        fprintf(out, "  %*s", width, "-");
}

static void print_run(FILE *out, json_t *report, json_t *run) {
    char *title = run_title(run);
    const char *name = NULL, *verdict = text_at(run, "verdict");
    json_t *value = NULL, *check = NULL;
    fprintf(out, "%s %s\n", *verdict == 'p' ? "PASS" : *verdict == 'f' ? "FAIL" : "ERROR", title);
    json_object_foreach (json_object_get(run, "metrics"), name, value) {
        const char *unit = text_at(json_object_get(report, "units"), name);
        fprintf(out, "  %-26s", name);
        print_value(out, 10, value);
        fprintf(out, "%s%s\n", *unit ? " " : "", unit);
    }
    EACH (check, json_object_get(run, "checks"))
        fprintf(out, "  %s %s: %s\n", has_passed(check) ? "ok    " : "FAILED",
                text_at(check, "what"), text_at(check, "detail"));
    if (*text_at(run, "error"))
        fprintf(out, "  %s\n", text_at(run, "error"));
    free(title);
}

static int width_of(const char *name) {
    return strlen(name) > 10 ? (int)strlen(name) : 10;
}

static void print_heading(FILE *out, json_t *run) {
    const char *name = NULL;
    json_t *value = NULL;
    fprintf(out, "%s\n  verdict", text_at(run, "scenario"));
    for (const char **part = (const char *[]){"sweep", "metrics", NULL}; *part; part++)
        json_object_foreach (json_object_get(run, *part), name, value)
            fprintf(out, "  %*s", width_of(name), name);
    fputc('\n', out);
}

static void print_row(FILE *out, json_t *run) {
    const char *name = NULL;
    json_t *value = NULL;
    char *failures = run_failures(run);
    fprintf(out, "  %-7s", text_at(run, "verdict"));
    json_object_foreach (json_object_get(run, "sweep"), name, value)
        fprintf(out, "  %*s", width_of(name), json_string_value(value));
    json_object_foreach (json_object_get(run, "metrics"), name, value)
        print_value(out, width_of(name), value);
    fprintf(out, "%s%s\n", *failures ? "  " : "", failures);
    free(failures);
}

void report_text(FILE *out, json_t *report) {
    json_t *runs = json_object_get(report, "runs"), *run = NULL, *headed = NULL;
    EACH (run, runs) {
        if (json_object_size(json_object_get(run, "sweep")) == 0) {
            print_run(out, report, run);
            continue;
        }
        // A run that could not start has no metrics to name.
        if (strcmp(text_at(run, "scenario"), text_at(headed, "scenario")) != 0 ||
            json_object_size(json_object_get(run, "metrics")) >
                json_object_size(json_object_get(headed, "metrics")))
            print_heading(out, headed = run);
        print_row(out, run);
    }
    if (json_array_size(runs) != 1)
        fprintf(out, "%zu of %zu runs passed\n", runs_with(report, "pass"), json_array_size(runs));
}
