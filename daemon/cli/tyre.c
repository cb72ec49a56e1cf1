// `trackrod tyre`: says what a tyre does, or evaluates it at the points of a CSV file.
#include "cli/commands.h"
#include "cli/points.h"
#include "load/document.h"
#include "load/sheet.h"
#include "load/tyre_check.h"
#include "load/tyre_figures.h"
#include "report/decimal.h"

#include <stdlib.h>
#include <string.h>

enum { INPUTS = 6, OUTPUTS = 5, LOADS = 3 };
static const SheetColumn columns[INPUTS] = {{"fz", "N", NULL},      {"kappa", "", NULL},
                                            {"alpha", "rad", NULL}, {"gamma", "rad", NULL},
                                            {"vx", "m/s", NULL},    {"pressure", "Pa", NULL}};

typedef struct {
    RigPoint nominal;
    PointTable table;
} TestPoints;
_Static_assert(sizeof(RigPoint) == INPUTS * sizeof(double), "a row of the table is a point");

static bool take_point(void *context, const double *given, unsigned present, Problem *problem) {
    // Narrow enough to catch degrees, bar and kPa.
    static const double range[INPUTS][2] = {{-1e7, 1e7},   {-1e3, 1e3}, {-3.15, 3.15},
                                            {-1.58, 1.58}, {-1e3, 1e3}, {1e3, 1e8}};
    TestPoints *points = context;
    double value[INPUTS] = {[4] = points->nominal.vx, [5] = points->nominal.pressure};
    for (int i = 0; i < INPUTS; i++) {
        value[i] = present >> i & 1U ? given[i] : value[i];
        if (value[i] < range[i][0] || value[i] > range[i][1])
            return problem_set(problem, "%s is %g; give %g to %g %s", columns[i].name, value[i],
                               range[i][0], range[i][1], columns[i].unit);
    }
    return points_add(&points->table, value, INPUTS, problem);
}

static void print_points(const TyreRig *rig, const RigPoint *point, size_t count) {
    enum { BLOCK = 128 };
    puts("fz,kappa,alpha,gamma,vx,pressure,fx,fy,mz,mx,my");
    for (size_t first = 0; first < count; first += BLOCK) {
        size_t rows = count - first < BLOCK ? count - first : BLOCK;
        RigReading reading[BLOCK];
        tyre_rig_measure(rig, point + first, rows, reading);
        for (size_t i = 0; i < rows; i++) {
            const RigPoint *in = &point[first + i];
            const RigReading *out = &reading[i];
            const double cell[] = {in->fz,  in->kappa, in->alpha, in->gamma, in->vx, in->pressure,
                                   out->fx, out->fy,   out->mz,   out->mx,   out->my};
            points_print(cell, INPUTS + OUTPUTS, FLOAT_DIGITS);
        }
    }
}

// Reads all the points first, so that a bad file prints no table.
static bool evaluate(const TyreRig *rig, const char *path, Problem *problem) {
    TestPoints points = {.nominal = rig->nominal};
    bool ok = sheet_read(path, &(SheetReader){columns, INPUTS, NULL, take_point, &points}, problem);
    if (ok)
        print_points(rig, (const RigPoint *)points.table.value, points.table.count);
    free(points.table.value);
    return ok;
}

static void print_figures(const TyreRig *rig) {
#define ROW(label, member, scale, places) \
    { label, offsetof(TyreFigures, member), scale, places }
    static const struct {
        const char *label;
        size_t offset;
        double scale;
        int places;
    } rows[] = {
        ROW("Load, N", fz, 1, 0),
        ROW("Braking friction", x.friction[0], 1, 3),
        ROW("  at slip ratio", x.peak_slip[0], 1, 3),
        ROW("Driving friction", x.friction[1], 1, 3),
        ROW("  at slip ratio", x.peak_slip[1], 1, 3),
        ROW("Friction to the left", y.friction[0], 1, 3),
        ROW("  at slip angle, rad", y.peak_slip[0], 1, 3),
        ROW("Friction to the right", y.friction[1], 1, 3),
        ROW("  at slip angle, rad", y.peak_slip[1], 1, 3),
        ROW("Slip stiffness / load", x.stiffness, 1, 2),
        ROW("Cornering stiffness / load, 1/rad", y.stiffness, 1, 2),
        ROW("Camber stiffness / load, 1/rad", camber_stiffness, 1, 2),
        ROW("Fy with no slip / load", y.offset, 1, 3),
        ROW("Pneumatic trail, mm", trail, 1e3, 1),
        ROW("Rolling resistance, %", rolling_resistance, 100, 2),
        ROW("Effective radius, mm", effective_radius, 1e3, 1),
        ROW("Deflection, mm", deflection, 1e3, 1),
        ROW("Relaxation length of Fx, m", x.relaxation, 1, 3),
        ROW("Relaxation length of Fy, m", y.relaxation, 1, 3),
    };
    TyreFigures figures[LOADS];
    for (int i = 0; i < LOADS; i++)
        figures[i] = tyre_figures(rig, rig->nominal.fz * (i + 1) / 2);
    for (size_t row = 0; row < sizeof rows / sizeof *rows; row++) {
        printf("%-34s", rows[row].label);
        for (int i = 0; i < LOADS; i++) {
            double value = 0;
            memcpy(&value, (const char *)&figures[i] + rows[row].offset, sizeof value);
            printf("%10.*f", rows[row].places, value * rows[row].scale);
        }
        putchar('\n');
    }
}

static void print_range(const char *what, Quad least, Quad most, const char *unit) {
    if (most[0] < 1e9F)
        printf("%s is valid from %g to %g%s.\n", what, least[0], most[0], unit);
}

static void print_notes(const TyreParameters *tyre, const MagicFormula *c) {
    print_range("Load", c->fzmin, c->fzmax, " N");
    print_range("Slip ratio", c->kpumin, c->kpumax, "");
    print_range("Slip angle", c->alpmin, c->alpmax, " rad");
    print_range("Inclination", c->cammin, c->cammax, " rad");
    print_range("Pressure", c->presmin, c->presmax, " Pa");
    if (c->inflpres[0] != (float)tyre->inflpres)
        printf("The pressure is outside that range, and acts as %g Pa.\n", c->inflpres[0]);
    if (c->has_ellipse)
        printf("In combined slip a friction ellipse weakens %s%s%s.\n", c->ellipse_x[0] ? "Fx" : "",
               c->ellipse_x[0] && c->ellipse_y[0] ? " and " : "", c->ellipse_y[0] ? "Fy" : "");
    if (tyre->longitudinal_stiffness == 0 && tyre->ptx1 <= 0)
        puts("The relaxation length of Fx is an estimate.");
    if (tyre->lateral_stiffness == 0 && tyre->pty1 * tyre->pty2 <= 0)
        puts("The relaxation length of Fy is an estimate.");
    if (tyre->qdz1 == 0)
        puts("There is no pneumatic trail, so the steering will not lighten before the limit.");
}

static void summarise(const char *name, const Document *document, const TyreRig *rig) {
    const TyreParameters *tyre = document->values;
    static const char *const formulas[] = {"Magic Formula 6.1 as in Pacejka's book",
                                           "Magic Formula 6.1", "Magic Formula 6.2",
                                           "Magic Formula 5.2", "PAC2002"};
    static const char *const sides[] = {"a left-hand tyre", "a right-hand tyre",
                                        "made symmetric on a car"};
    printf("%s: %s, %s\n", name, formulas[tyre->formula], sides[tyre->tyreside]);
    printf("Radius %g m, nominal load %g N, measured at %g m/s", tyre->unloaded_radius,
           rig->nominal.fz, tyre->longvl);
    if (json_object_get(document->origins, "inflpres") ||
        json_object_get(document->origins, "nompres"))
        printf(", inflated to %g Pa", tyre->inflpres);
    puts("\n");
    print_figures(rig);
    putchar('\n');
    print_notes(tyre, &rig->formula);
}

static bool report(const Document *document, const char *name, const char *points,
                   Problem *problem) {
    const TyreParameters *tyre = document->values;
    TyreRig rig;
    tyre_rig_mount(&rig, tyre);
    Problem flaw;
    bool fit = tyre_check(tyre, &flaw) || document_locate(document, &flaw);
    if (!points)
        summarise(name, document, &rig);
    else if (!evaluate(&rig, points, problem))
        return false;
    if (!fit)
        fprintf(points ? stderr : stdout, "Unfit to drive: %s\n", flaw.text);
    else if (!points)
        puts("Fit to drive.");
    return true;
}

const UsageOption tyre_options[] = {
    {"points", "FILE", "@file",
     .meaning =
         "CSV of fz and any of kappa, alpha, gamma, vx and pressure, in SI units; prints them "
         "with fx, fy, mz, mx and my"},
    {0},
};

int command_tyre(int count, char **argument) {
    Problem problem;
    const char *name = NULL, *points = NULL;
    if (!points_arguments(tyre_options, count, argument,
                          "one tyre: a .tir file, a YAML file or a name", &name, &points, &problem))
        return fail(EXIT_BAD_INPUT, &problem);
    Document document;
    document_init(&document, TyreParameters_table());
    bool ok = document_read(&document, name, &problem) && document_finish(&document, &problem) &&
              report(&document, name, points, &problem);
    document_free(&document);
    return ok ? points_finish() : fail(EXIT_BAD_INPUT, &problem);
}
