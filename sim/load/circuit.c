#include "load/circuit.h"

#include "load/number.h"
#include "load/road.h"
#include "load/sheet.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { BANK_DEGREES = PATH_COLUMNS, WHOLE_WIDTH, COLUMNS };
static const double usual_run_off = 12; // m

// The first name of each is that of the TUM racetrack database.
static const SheetColumn columns[COLUMNS] = {
    {"x_m|x", "m", NULL},
    {"y_m|y", "m", NULL},
    {"w_tr_right_m|w_tr_right|width_right_m|width_right|right_width|right", "m", NULL},
    {"w_tr_left_m|w_tr_left|width_left_m|width_left|left_width|left", "m", NULL},
    {"z_m|z|height|height_m|elevation|elevation_m|altitude", "m", NULL},
    {"banking_rad|banking|bank_rad|bank|phi_rad", "rad", NULL},
    {"banking_deg|bank_deg", "deg", NULL},
    {"width_m|width|w_tr_m", "m", NULL}};

typedef struct {
    Path *path;
    long rows, stride; // it keeps every `stride`-th row
} Thinning;

static bool has(unsigned present, int column) {
    return present >> column & 1U;
}

// Other columns are welcome, but one that sounds like these must not be lost without a word.
static bool is_harmless(const char *name) {
    for (const char *const *part =
             (const char *[]){"elev", "alt", "heig", "bank", "camber", "widt", NULL};
         *part; part++)
        for (const char *at = name; (at = strcasestr(at, *part)); at++)
            if (at == name || strcmp(*part, "alt") != 0 || !isalpha((unsigned char)at[-1]))
                return false; // but not for "asphalt"
    return true;
}

static bool make_point(const double *value, unsigned present, double point[PATH_COLUMNS],
                       Problem *problem) {
    bool sides = has(present, PATH_RIGHT) && has(present, PATH_LEFT);
    if (!has(present, PATH_Y) || !(sides || has(present, WHOLE_WIDTH)))
        return problem_set(problem,
                           "a circuit needs the columns x_m, y_m, w_tr_right_m and w_tr_left_m");
    for (int k = 0; k < PATH_COLUMNS; k++)
        point[k] = has(present, k) ? value[k] : 0;
    // Some tools write the right edge as a negative offset.
    point[PATH_RIGHT] = sides ? fabs(value[PATH_RIGHT]) : value[WHOLE_WIDTH] / 2;
    point[PATH_LEFT] = sides ? value[PATH_LEFT] : value[WHOLE_WIDTH] / 2;
    if (has(present, BANK_DEGREES))
        point[PATH_BANK] = value[BANK_DEGREES] * DEGREE;
    for (int k = 0; k < PATH_COLUMNS; k++)
        if (fabs(point[k]) > WORLD_REACH)
            return problem_set(problem, "%g is beyond any map; give metres", point[k]);
    return centre_point_check(point, problem);
}

static bool take_point(void *context, const double *value, unsigned present, Problem *problem) {
    Thinning *points = context;
    Path *path = points->path;
    double point[PATH_COLUMNS] = {0};
    if (!make_point(value, present, point, problem))
        return false;
    path->columns = has(present, PATH_BANK) || has(present, BANK_DEGREES) ? PATH_COLUMNS
                    : has(present, PATH_Z)                                ? PATH_BANK
                                                                          : PATH_Z;
    if (points->rows++ % points->stride != 0)
        return true;
    if (path->count == PATH_POINTS) {
        path->count /= 2;
        points->stride *= 2;
        for (size_t i = 1; i < PATH_POINTS / 2; i++)
            memcpy(path->point[i], path->point[2 * i], sizeof point);
    }
    for (int k = 0; k < PATH_COLUMNS; k++)
        path->point[path->count][k] = point[k] == 0 ? 0 : number_rounded(point[k]);
    path->count++;
    return true;
}

bool circuit_is_named(const char *path) {
    return word_index(".csv|.tsv|.txt", strrchr(path, '.')) >= 0;
}

bool circuit_is_origin(const char *origin) {
    return word_index(".csv:1|.tsv:1|.txt:1", strrchr(origin, '.')) >= 0;
}

bool circuit_is_in(const char *path) {
    return sheet_has_column(path, columns[0].name) && !sheet_has_column(path, "time");
}

bool circuit_read(const char *path, TrackParameters *track, Problem *problem) {
    track->kerbs = true;
    track->run_off = usual_run_off;
    Thinning points = {&track->centre_line, 0, 1};
    return sheet_read(path, &(SheetReader){columns, COLUMNS, is_harmless, take_point, &points},
                      problem);
}
