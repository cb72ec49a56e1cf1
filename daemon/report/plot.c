#include "report/plot.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void *granted(void *memory) {
    if (!memory)
        abort();
    return memory;
}

Plot *plot_new(Plots *plots, const char *title, const char *x, const char *y) {
    if (!plots)
        return NULL;
    Plot **end = &plots->first;
    while (*end)
        end = &(*end)->next;
    *end = granted(malloc(sizeof **end));
    **end = (Plot){granted(strdup(title)), granted(strdup(x)), .y = granted(strdup(y))};
    return *end;
}

static Series *series_named(Plot *plot, const char *name) {
    Series **series = &plot->series;
    while (*series && strcmp((*series)->name, name) != 0)
        series = &(*series)->next;
    if (!*series) {
        *series = granted(malloc(sizeof **series));
        **series = (Series){.name = granted(strdup(name))};
        plot->lines++;
    }
    return *series;
}

static void append(Series *series, PlotPoint point) {
    if (series->points == series->room) {
        series->room = 2 * series->room + 64;
        series->point = granted(reallocarray(series->point, series->room, sizeof point));
    }
    series->point[series->points++] = point;
}

void plot_add(Plot *plot, const char *series, double x, double y) {
    Series *line = plot ? series_named(plot, series) : NULL;
    if (line && isfinite(x) && isfinite(y))
        append(line, (PlotPoint){x, y});
}

void plot_break(Plot *plot, const char *series) {
    if (plot)
        append(series_named(plot, series), (PlotPoint){NAN, NAN});
}

void plots_clear(Plots *plots) {
    for (Plot *plot = NULL; plots && (plot = plots->first); free(plot)) {
        plots->first = plot->next;
        for (Series *series = NULL; (series = plot->series); free(series)) {
            plot->series = series->next;
            free(series->name);
            free(series->point);
        }
        free(plot->title);
        free(plot->x);
        free(plot->y);
    }
}

char *plots_draw(const Plots *plots) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = granted(open_memstream(&text, &size));
    for (const Plot *plot = plots->first; plot; plot = plot->next)
        print_chart(out, plot);
    fclose(out);
    return text;
}
