// A circuit's centre line: a closed cubic spline through the points, cut into even stations.
#include "load/track.h"

#include "scalar.h"

#include <math.h>
#include <stdlib.h>

static const double station_spacing = 1, longest_lap = 200e3, same_point = 0.01; // m
enum { X, Y, RIGHT, LEFT };

typedef struct {
    double at[PATH_COLUMNS];
    double chord;   // to the next knot
    double bend[2]; // second derivatives of x and y by chord length
} Knot;

typedef struct {
    Knot knot[PATH_POINTS];
    int count;
} Spline;

static double gap(const double *a, const double *b) {
    return sqrt((a[X] - b[X]) * (a[X] - b[X]) + (a[Y] - b[Y]) * (a[Y] - b[Y]));
}

// Drops repeated points, such as the first one written again to close the lap.
static bool place_knots(const Path *path, Spline *spline, Problem *problem) {
    Knot *knot = spline->knot;
    int count = 0;
    for (int i = 0; i < path->count; i++) {
        const double *point = path->point[i];
        if (lesser(point[RIGHT], point[LEFT]) <= 0 || greater(point[RIGHT], point[LEFT]) > 100)
            return problem_blame(problem, "centre_line",
                                 "point %d of the centre line needs widths "
                                 "above 0 and up to 100 m",
                                 i + 1);
        if (count == 0 || gap(point, knot[count - 1].at) > same_point)
            knot[count++] = (Knot){{point[X], point[Y], point[RIGHT], point[LEFT]}, 0, {0, 0}};
    }
    while (count > 1 && gap(knot[0].at, knot[count - 1].at) <= same_point)
        count--;
    if (count < 3)
        return problem_blame(problem, "centre_line", "a circuit needs at least 3 different points");
    spline->count = count;
    for (int i = 0; i < count; i++)
        knot[i].chord = gap(knot[i].at, knot[(i + 1) % count].at);
    return true;
}

// Continuous curvature at every knot. The system's diagonal is twice the rest of its row, so each
// Gauss-Seidel sweep at least halves the error.
static void fit(Spline *spline) {
    int count = spline->count;
    for (int sweep = 0; sweep < 50; sweep++) {
        for (int i = 0; i < count; i++) {
            Knot *here = &spline->knot[i];
            const Knot *last = &spline->knot[(i + count - 1) % count],
                       *next = &spline->knot[(i + 1) % count];
            for (int k = X; k <= Y; k++) {
                double turn = (next->at[k] - here->at[k]) / here->chord -
                              (here->at[k] - last->at[k]) / last->chord;
                here->bend[k] =
                    (6 * turn - last->chord * last->bend[k] - here->chord * next->bend[k]) /
                    (2 * (last->chord + here->chord));
            }
        }
    }
}

// The spline at `t` metres of chord past knot `i`. `pace` is its length for each metre of chord.
static Station station_at(const Spline *spline, int i, double t, double *pace) {
    const Knot *a = &spline->knot[i], *b = &spline->knot[(i + 1) % spline->count];
    double h = a->chord, value[2], first[2], second[2];
    for (int k = X; k <= Y; k++) {
        double third = (b->bend[k] - a->bend[k]) / h;
        double start = (b->at[k] - a->at[k]) / h - h * (2 * a->bend[k] + b->bend[k]) / 6;
        value[k] = a->at[k] + t * (start + t * (a->bend[k] / 2 + t * third / 6));
        first[k] = start + t * (a->bend[k] + t * third / 2);
        second[k] = a->bend[k] + t * third;
    }
    double p = *pace = sqrt(first[X] * first[X] + first[Y] * first[Y]) + 1e-12;
    return (Station){value[X],
                     value[Y],
                     (float)(first[X] / p),
                     (float)(first[Y] / p),
                     (float)((first[X] * second[Y] - first[Y] * second[X]) / (p * p * p)),
                     (float)mix(a->at[RIGHT], b->at[RIGHT], t / h),
                     (float)mix(a->at[LEFT], b->at[LEFT], t / h)};
}

// Walks the lap in short steps and returns its length. With `station`, it drops one every
// `spacing`.
static double walk(const Spline *spline, double spacing, Station *station, int stations) {
    double length = 0;
    int placed = 0;
    for (int i = 0; i < spline->count && length <= longest_lap; i++) {
        int steps = 2 + (int)spline->knot[i].chord;
        double step = spline->knot[i].chord / steps, pace = 0, unused = 0;
        for (int k = 0; k < steps; k++) {
            station_at(spline, i, (k + 0.5) * step, &pace);
            for (; placed < stations && placed * spacing <= length + pace * step; placed++)
                station[placed] =
                    station_at(spline, i, k * step + (placed * spacing - length) / pace, &unused);
            length += pace * step;
        }
    }
    return length;
}

// An open road, closed by the spline, folds back at its ends.
static bool check_folds(const Ground *ground, Problem *problem) {
    for (int i = 0; i < ground->stations; i++) {
        const Station *a = &ground->station[i], *b = &ground->station[ground_wrap(ground, i + 1)];
        if (a->along_x * b->along_x + a->along_y * b->along_y <= 0)
            return problem_blame(problem, "centre_line",
                                 "the centre line folds back on itself near x %.0f, y %.0f; give "
                                 "the points in order, round a closed circuit",
                                 a->x, a->y);
    }
    return true;
}

static bool lay_out(const Path *path, Spline *spline, Ground *ground, Problem *problem) {
    if (!place_knots(path, spline, problem))
        return false;
    fit(spline);
    double length = walk(spline, 0, NULL, 0);
    if (length < 20 || length > longest_lap)
        return problem_blame(problem, "centre_line",
                             "a lap must be 20 m to %.0f km long; are the "
                             "points in metres?",
                             longest_lap / 1000);
    int stations = (int)(length / station_spacing);
    Station *station = calloc((size_t)stations, sizeof *station);
    if (!station)
        return problem_set(problem, "out of memory");
    ground->spacing = length / stations;
    ground->station = station;
    ground->stations = stations;
    walk(spline, ground->spacing, station, stations);
    return check_folds(ground, problem);
}

bool track_build(const TrackParameters *track, Ground *ground, Problem *problem) {
    double level = 1 / sqrt(1 + track->grade * track->grade);
    *ground = (Ground){.grade = track->grade,
                       .air_density = track->air_density,
                       .grip = (float)track->grip,
                       .left_grip = (float)track->left_grip,
                       .off_track_grip = (float)track->off_track_grip,
                       .normal = {0 - track->grade * level, 0, level}};
    if (track->centre_line.count == 0)
        return true;
    Spline *spline = calloc(1, sizeof *spline);
    bool ok = spline ? lay_out(&track->centre_line, spline, ground, problem)
                     : problem_set(problem, "out of memory");
    free(spline);
    return ok;
}

void track_free(Ground *ground) {
    free((void *)ground->station);
    ground->station = NULL;
}
