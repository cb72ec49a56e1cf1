// Named lines of points, to be drawn as a chart.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    double x, y; // NAN breaks the line
} PlotPoint;

typedef struct Series {
    char *name;
    PlotPoint *point;
    size_t points, room;
    struct Series *next;
} Series;

typedef struct Plot {
    char *title, *x, *y;
    bool logarithmic; // the x axis
    Series *series;
    int lines;
    struct Plot *next;
} Plot;

typedef struct {
    Plot *first;
} Plots;

// Each takes NULL, when no plots are wanted, and then does nothing. They copy their texts.
Plot *plot_new(Plots *plots, const char *title, const char *x, const char *y);
void plot_add(Plot *plot, const char *series, double x, double y); // unless it is not finite
void plot_break(Plot *plot, const char *series);
void plots_clear(Plots *plots);

// As a figure with inline SVG.
void print_chart(FILE *out, const Plot *plot);

// The figures of all, which the caller frees.
char *plots_draw(const Plots *plots);
