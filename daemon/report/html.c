// One page that needs no other file, and runs no script.
#include "load/number.h"
#include "report/plot.h"
#include "report/report.h"

#include <stdlib.h>

static const char head[] =
    "<!doctype html>\n<html lang=en><meta charset=utf-8><title>Trackrod report</title>\n"
    "<meta name=viewport content='width=device-width'>\n<style>\n"
    "body{font:15px/1.45 system-ui,sans-serif;color:#222;max-width:1120px;margin:2em "
    "auto;padding:0 1em}\n"
    "h2{font-size:1.15em;border-top:1px solid #ccc;padding-top:1em;margin-bottom:.3em}\n"
    "table{border-collapse:collapse;margin:.6em 0;display:block;overflow-x:auto}\n"
    "td,th{padding:.15em 1em .15em 0;text-align:left;vertical-align:top}\n"
    ".number{text-align:right;font-variant-numeric:tabular-nums}a{color:inherit}\n"
    ".pass{color:#06703c}.fail,.error{color:#b3261e}.pass,.fail,.error{font-weight:600}\n"
    "figure{display:inline-block;width:520px;max-width:100%;margin:.6em 1em .6em "
    "0;vertical-align:bottom}\n"
    "figcaption span{margin-left:.6em;white-space:nowrap;font-size:.9em}\n"
    "figcaption i{display:inline-block;width:1em;height:3px;margin:0 .3em .25em 0}\n"
    "svg{font-size:12px;fill:#444}.grid{stroke:#e2e2e2}.line{fill:none;stroke-linecap:round;stroke-"
    "linejoin:round}\n"
    "</style>\n";

enum { MOST_CURVES = 8 };

static void print_element(FILE *out, const char *tag, const char *text) {
    fprintf(out, "<%s>", tag);
    print_escaped(out, text);
    fprintf(out, "</%s>", tag);
}

static void print_number(FILE *out, const json_t *value) {
    fputs("<td class=number>", out);
    if (json_is_number(value))
        fprintf(out, "%.5g", json_number_value(value));
    else
        fputs("–", out);
}

static const char *verdict_of(const json_t *run) {
    const char *verdict = text_at(run, "verdict");
    return *verdict == 'p' ? "pass" : *verdict == 'f' ? "fail" : "error";
}

static void print_overview(FILE *out, json_t *report) {
    json_t *run = NULL;
    fputs("<table>\n", out);
    EACH (run, json_object_get(report, "runs")) {
        char *title = run_title(run);
        fprintf(out, "<tr><td class=%s>%s<td><a href=#run%zu>", verdict_of(run), verdict_of(run),
                run_index);
        print_escaped(out, title);
        fputs("</a>\n", out);
        free(title);
    }
    fputs("</table>\n", out);
}

// The name of the curve that a run is on: all that tells it apart but `key`.
static json_t *curve_of(json_t *run, const char *key) {
    json_t *name = json_string(text_at(run, "scenario")), *value = NULL;
    const char *other = NULL;
    json_object_foreach (json_object_get(run, "sweep"), other, value) {
        if (strcmp(other, key) == 0)
            continue;
        json_t *longer = json_sprintf("%s, %s", json_string_value(name), json_string_value(value));
        json_decref(name);
        name = longer;
    }
    return name;
}

// Each metric against the last swept key that is a number.
static void print_sweep(FILE *out, json_t *report) {
    json_t *runs = json_object_get(report, "runs"), *value = NULL, *run = NULL;
    const char *key = NULL, *name = NULL;
    double x = 0;
    json_object_foreach (json_object_get(json_array_get(runs, 0), "sweep"), name, value)
        key = number_parse(json_string_value(value), &x) ? name : key;
    if (!key)
        return;
    json_object_foreach (json_object_get(report, "units"), name, value) {
        Plots plots = {0};
        Plot *plot = plot_new(&plots, name, key, json_string_value(value));
        EACH (run, runs) {
            json_t *y = json_object_get(json_object_get(run, "metrics"), name),
                   *curve = curve_of(run, key);
            if (plot->lines <= MOST_CURVES && json_is_number(y) &&
                number_parse(text_at(json_object_get(run, "sweep"), key), &x))
                plot_add(plot, json_string_value(curve), x, json_number_value(y));
            json_decref(curve);
        }
        if (plot->lines > 0 && plot->lines <= MOST_CURVES)
            print_chart(out, plot);
        plots_clear(&plots);
    }
}

static void print_run(FILE *out, json_t *report, json_t *run, size_t index) {
    char *title = run_title(run);
    const char *name = NULL;
    json_t *value = NULL, *check = NULL;
    fprintf(out, "<h2 id=run%zu><span class=%s>%s</span> ", index, verdict_of(run),
            verdict_of(run));
    print_escaped(out, title);
    fputs("</h2>", out);
    print_element(out, "div", text_at(run, *text_at(run, "error") ? "error" : "about"));
    fputs("<table>\n", out);
    EACH (check, json_object_get(run, "checks")) {
        fputs(has_passed(check) ? "<tr><td class=pass>pass" : "<tr><td class=fail>fail", out);
        print_element(out, "td", text_at(check, "what"));
        print_element(out, "td", text_at(check, "detail"));
    }
    fputs("</table><table>\n", out);
    json_object_foreach (json_object_get(run, "metrics"), name, value) {
        fputs("<tr>", out);
        print_element(out, "td", name);
        print_number(out, value);
        print_element(out, "td", text_at(json_object_get(report, "units"), name));
    }
    fputs("</table>\n", out);
    fputs(text_at(run, "charts"), out);
    free(title);
}

void report_html(FILE *out, json_t *report) {
    json_t *runs = json_object_get(report, "runs"), *run = NULL;
    fprintf(out, "%s<h1>%zu of %zu runs passed</h1><p>Simulated by Trackrod %s.</p>\n", head,
            runs_with(report, "pass"), json_array_size(runs), text_at(report, "release"));
    print_sweep(out, report);
    if (json_array_size(runs) > 1)
        print_overview(out, report);
    EACH (run, runs)
        print_run(out, report, run, run_index);
    fputs("</html>\n", out);
}
