// The reports for programs: CSV, JSON and JUnit XML.
#include "load/number.h"
#include "report/report.h"

#include <csv.h>
#include <stdlib.h>

// An apostrophe keeps a spreadsheet from running text as a formula.
static void print_cell(FILE *out, const char *text) {
    double number = 0;
    bool formula = *text && strchr("=+-@\t\r", *text) && !number_parse(text, &number);
    char *cell = NULL;
    if (asprintf(&cell, "%s%s", formula ? "'" : "", text) < 0)
        abort();
    fputc(',', out);
    if (strpbrk(cell, ",;\"\t\r\n"))
        csv_fwrite(out, cell, strlen(cell));
    else
        fputs(cell, out);
    free(cell);
}

void report_table(FILE *out, json_t *report) {
    json_t *keys = json_object_get(report, "swept"), *units = json_object_get(report, "units"),
           *key = NULL, *run = NULL, *unit = NULL;
    const char *name = NULL;
    fputs("run,scenario", out);
    EACH (key, keys)
        print_cell(out, json_string_value(key));
    fputs(",verdict", out);
    json_object_foreach (units, name, unit)
        print_cell(out, name);
    fputs(",failures\n", out);
    EACH (run, json_object_get(report, "runs")) {
        char *failures = run_failures(run);
        fprintf(out, "%lld", json_integer_value(json_object_get(run, "run")));
        print_cell(out, text_at(run, "scenario"));
        EACH (key, keys)
            print_cell(out, text_at(json_object_get(run, "sweep"), json_string_value(key)));
        print_cell(out, text_at(run, "verdict"));
        json_object_foreach (units, name, unit) {
            const json_t *value = json_object_get(json_object_get(run, "metrics"), name);
            fputc(',', out);
            if (json_is_number(value))
                fprintf(out, "%.9g", json_number_value(value));
        }
        print_cell(out, failures);
        fputc('\n', out);
        free(failures);
    }
}

void report_json(FILE *out, json_t *report) {
    json_t *plain = json_copy(report), *runs = json_array(), *run = NULL;
    EACH (run, json_object_get(report, "runs")) {
        json_t *copy = json_copy(run);
        json_object_del(copy, "charts");
        json_array_append_new(runs, copy);
    }
    json_object_set_new(plain, "runs", runs);
    json_dumpf(plain, out, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', out);
    json_decref(plain);
}

static void print_attribute(FILE *out, const char *name, const char *value) {
    fprintf(out, " %s=\"", name);
    print_escaped(out, value);
    fputc('"', out);
}

static void print_case(FILE *out, json_t *run) {
    char *title = run_title(run), *failures = run_failures(run);
    const char *name = NULL;
    json_t *value = NULL;
    fputs("    <testcase", out);
    print_attribute(out, "classname", "trackrod");
    print_attribute(out, "name", title);
    fputs(">\n", out);
    if (*failures) {
        fputs(*text_at(run, "error") ? "      <error" : "      <failure", out);
        print_attribute(out, "message", failures);
        fputs("/>\n", out);
    }
    fputs("      <system-out>", out);
    json_object_foreach (json_object_get(run, "metrics"), name, value)
        if (json_is_number(value))
            fprintf(out, "%s=%.9g\n", name, json_number_value(value));
    fputs("</system-out>\n    </testcase>\n", out);
    free(title);
    free(failures);
}

void report_junit(FILE *out, json_t *report) {
    json_t *runs = json_object_get(report, "runs"), *run = NULL;
    fprintf(out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite "
            "name=\"trackrod\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
            json_array_size(runs), runs_with(report, "fail"), runs_with(report, "error"));
    EACH (run, runs)
        print_case(out, run);
    fputs("  </testsuite>\n</testsuites>\n", out);
}
