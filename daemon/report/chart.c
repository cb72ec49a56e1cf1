#include "report/decimal.h"
#include "report/plot.h"
#include "report/report.h"

#include <math.h>

enum { WIDTH = 520, HEIGHT = 280, LEFT = 62, RIGHT = 16, TOP = 10, BOTTOM = 42 };

// Okabe and Ito's colours, which the colour-blind can tell apart.
static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                      "#e69f00", "#56b4e9", "#000",    "#999"};
enum { COLOURS = sizeof colours / sizeof *colours, FEW_POINTS = 40 };

typedef struct {
    double least, most, step;
    int from, to;     // pixels
    bool logarithmic; // the first three are then exponents
} Axis;

static Axis axis_for(const Plot *plot, bool upright) {
    double least = INFINITY, most = -INFINITY;
    for (const Series *series = plot->series; series; series = series->next) {
        for (size_t i = 0; i < series->points; i++) {
            double value = upright ? series->point[i].y : series->point[i].x;
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
    }
    int from = upright ? HEIGHT - BOTTOM : LEFT, to = upright ? TOP : WIDTH - RIGHT;
    if (plot->logarithmic && !upright)
        return (Axis){
            floor(2 * log10(least) + 0.01) / 2, ceil(2 * log10(most)) / 2, 0.5, from, to, true};
    if (!isfinite(most - least))
        least = most = 0;
    double pad = fmax(fmax(fabs(most), 1) * 1e-3 - (most - least), 0) /
                 2; // so that rounding is not blown up
    double rough = (most - least + 2 * pad) / 7, decade = pow(10, floor(log10(rough)));
    double step = decade * (rough > 5 * decade   ? 10
                            : rough > 2 * decade ? 5
                            : rough > decade     ? 2
                                                 : 1);
    return (Axis){floor((least - pad) / step + 0.01) * step,
                  ceil((most + pad) / step - 0.01) * step,
                  step,
                  from,
                  to,
                  false};
}

static double pixel(const Axis *axis, double value) {
    value = axis->logarithmic ? log10(value) : value;
    return axis->from +
           (value - axis->least) / (axis->most - axis->least) * (axis->to - axis->from);
}

static void print_grid(FILE *out, const Axis *axis, bool upright) {
    for (long i = lround(axis->least / axis->step); i <= lround(axis->most / axis->step); i++) {
        double value = (double)i * axis->step;
        value = axis->logarithmic ? pow(10, floor(value)) * (i % 2 ? 3 : 1) : value;
        double at = pixel(axis, value);
        if (upright)
            fprintf(out,
                    "<path class=grid d='M%d %.1fH%d'/><text x=%d y=%.1f text-anchor=end>%g</text>",
                    LEFT, at, WIDTH - RIGHT, LEFT - 6, at + 4, value);
        else
            fprintf(
                out,
                "<path class=grid d='M%.1f %dV%d'/><text x=%.1f y=%d text-anchor=middle>%g</text>",
                at, TOP, HEIGHT - BOTTOM, at, HEIGHT - BOTTOM + 16, value);
    }
}

// As a line, or as a dot at each point.
static void print_path(FILE *out, const Series *series, const Axis *x, const Axis *y,
                       const char *colour, bool dots) {
    bool drawing = false;
    fprintf(out, "<path class=line stroke='%s' stroke-width=%s d='", colour, dots ? "5" : "1.4");
    for (size_t i = 0; i < series->points; i++) {
        const PlotPoint *point = &series->point[i];
        if (!isnan(point->x)) {
            char text[3 * DECIMAL_SIZE], *end = text;
            *end++ = drawing ? 'L' : 'M';
            end = stpcpy(decimal_tenths(end, pixel(x, point->x)), " ");
            end = stpcpy(decimal_tenths(end, pixel(y, point->y)), dots ? "h0" : "");
            fwrite(text, 1, (size_t)(end - text), out);
        }
        drawing = !isnan(point->x) && !dots;
    }
    fputs("'/>\n", out);
}

void print_chart(FILE *out, const Plot *plot) {
    Axis x = axis_for(plot, false), y = axis_for(plot, true);
    int index = 0;
    fputs("<figure><figcaption><b>", out);
    print_escaped(out, plot->title);
    fputs("</b>", out);
    for (const Series *series = plot->series; series; series = series->next) {
        if (plot->lines == 1 && (!*series->name || strcmp(series->name, plot->title) == 0))
            continue;
        fprintf(out, " <span><i style='background:%s'></i>", colours[index++ % COLOURS]);
        print_escaped(out, series->name);
        fputs("</span>", out);
    }
    fprintf(out, "</figcaption><svg role=img viewBox='0 0 %d %d'>", WIDTH, HEIGHT);
    print_grid(out, &x, false);
    print_grid(out, &y, true);
    fprintf(out, "<text x=%d y=%d text-anchor=middle>", (LEFT + WIDTH - RIGHT) / 2, HEIGHT - 6);
    print_escaped(out, plot->x);
    fprintf(out, "</text><text transform='translate(12 %d) rotate(-90)' text-anchor=middle>",
            (TOP + HEIGHT - BOTTOM) / 2);
    print_escaped(out, plot->y);
    fputs("</text>\n", out);
    index = 0;
    for (const Series *series = plot->series; series; series = series->next) {
        for (int dots = 0; dots <= (series->points <= FEW_POINTS); dots++)
            print_path(out, series, &x, &y, colours[index % COLOURS], dots);
        index++;
    }
    fputs("</svg></figure>\n", out);
}
