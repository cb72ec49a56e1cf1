#include "load/tir.h"

#include "load/tir_units.h"
#include "scalar.h"
#include "words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Estimates for what a file leaves out, from usual radial tyres.
static const double usual_radius = 0.3;      // m
static const double usual_deflection = 0.06; // of the radius, at nominal load
static const double usual_twist = 3.5;       // for each radian, of nominal load times radius

typedef struct {
    TirText file;
    TirUnits units;
    TyreParameters *tyre;
    int *origin;
} Reader;

bool tir_is_named(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && strcasecmp(ending, ".tir") == 0;
}

// Leaves `value` alone and `line` 0 if the file does not give the key.
static bool find_number(const Reader *reader, const char *key, double *value, int *line) {
    const TirLine *found = NULL;
    if (!tir_find(&reader->file, key, false, &found))
        return false;
    *line = found ? found->number : 0;
    return !found || tir_number(&reader->file, found, value);
}

static bool mentions(const TirText *file, const char *name) {
    for (int i = 0; i < file->count; i++)
        if (strcmp(file->line[i].name, name) == 0)
            return true;
    return false;
}

// A short file was typed, and may leave out what it likes. A tool writes every coefficient, so a
// long file has lost its end if it has no trail, or stops within a line or the aligning
// coefficients while the last of some group is missing.
static bool check_whole(const TirText *file) {
    enum { MOST_TYPED_LINES = 70 };
    static const char *const expected[] = {"QDZ1", "PVX2", "PVY4", "QHZ4"};
    if (file->count <= MOST_TYPED_LINES)
        return true;
    bool abrupt = file->ends_in_a_line ||
                  strcasecmp(file->line[file->count - 1].section, "ALIGNING_COEFFICIENTS") == 0;
    for (size_t i = 0; i < (abrupt ? sizeof expected / sizeof *expected : 1); i++)
        if (!mentions(file, expected[i]))
            return TIR_FAIL(file, file->last,
                            "the file ends here without %s, so it seems cut short; copy it again, "
                            "or if it is whole, add `%s = 0`",
                            expected[i], expected[i]);
    return true;
}

static bool read_formula(const Reader *reader) {
    const TirText *file = &reader->file;
    const TirLine *format = NULL;
    double fittyp = 0, camber_stiffness = 0;
    int line = 0, unused = 0, *formula = &reader->tyre->formula;
    if (!tir_find(file, "PROPERTY_FILE_FORMAT", false, &format) ||
        !find_number(reader, "FITTYP", &fittyp, &line) ||
        !find_number(reader, "PKY6", &camber_stiffness, &unused))
        return false;
    bool pac2002 = format && strcasecmp(format->value, "PAC2002") == 0;
    bool foreign = format && !pac2002 && strncasecmp(format->value, "MF", 2) != 0 &&
                   word_index("USER|SWIFT-TYRE", format->value) < 0;
    if (!line && foreign)
        return TIR_FAIL(file, format->number,
                        "PROPERTY_FILE_FORMAT is '%.40s'; export the tyre as PAC2002 or Magic "
                        "Formula 5.2, 6.1 or 6.2",
                        format->value);
    if (fittyp == 61 || fittyp == 62)
        *formula = fittyp == 61 ? FORMULA_MF61 : FORMULA_MF62;
    else if (line && fittyp != 5 && fittyp != 6 && fittyp != 21 && fittyp != 52)
        return TIR_FAIL(file, line,
                        "FITTYP is %g; export the tyre as Magic Formula 5.2 (FITTYP 6, 21 or 52), "
                        "6.1 (61) or 6.2 (62), or as PAC2002",
                        fittyp);
    else if (pac2002)
        *formula = FORMULA_PAC2002;
    else // only version 6 has this coefficient
        *formula = !line && camber_stiffness != 0 ? FORMULA_MF61 : FORMULA_MF52;
    reader->origin[TIR_formula] = line;
    return true;
}

static bool read_switches(const Reader *reader) {
    const TirText *file = &reader->file;
    const TirLine *side = NULL, *ellipse = NULL;
    double mode = 0;
    int unused = 0;
    if (!tir_find(file, "TYRESIDE", false, &side) ||
        !tir_find(file, "FE_METHOD", false, &ellipse) ||
        !find_number(reader, "USE_MODE", &mode, &unused))
        return false;
    int word = side ? word_index("left|right|symmetric|unknown", side->value) : TYRE_LEFT;
    if (side && word < 0)
        return TIR_FAIL(file, side->number,
                        "TYRESIDE is '%.40s'; write 'LEFT', 'RIGHT' or 'SYMMETRIC'", side->value);
    // A negative USE_MODE asks for the mirror image.
    bool right = (word == TYRE_RIGHT) != (mode < 0);
    reader->tyre->tyreside = right ? TYRE_RIGHT : TYRE_LEFT;
    if (word == TYRE_SYMMETRIC)
        reader->tyre->tyreside = TYRE_SYMMETRIC;
    reader->origin[TIR_tyreside] = side ? side->number : 0;

    int answer = ellipse ? word_index("no|yes", ellipse->value) : 0;
    if (ellipse && answer < 0)
        return TIR_FAIL(file, ellipse->number, "FE_METHOD is '%.40s'; write 'YES' or 'NO'",
                        ellipse->value);
    reader->tyre->friction_ellipse = answer == 1;
    reader->origin[TIR_friction_ellipse] = ellipse ? ellipse->number : 0;
    return true;
}

// Tools write 0 for what was not measured, and for what their version lacks.
static bool is_placeholder(const TyreParameters *tyre, const char *name, double value) {
    if (tyre->formula == FORMULA_MF52 && word_index("qsy5|qsy6|qsy7|qsy8", name) >= 0)
        return true;
    return value == 0 &&
           (word_index(
                "nompres|inflpres|longvl|vxlow|vertical_stiffness|yaw_stiffness|q_re0|lip|lcz",
                name) >= 0 ||
            (formula_is_older(tyre->formula) && word_index("pky4|qsy7", name) >= 0));
}

static bool refuse_range(const Reader *reader, const TirLine *line, const Parameter *row,
                         double value) {
    const char *unit = units[row->unit].label, *space = *unit ? " " : "";
    TIR_FAIL(&reader->file, line->number, "%s is %g%s%s, outside %g to %g%s%s; correct it",
             line->key, value, space, unit, row->least, row->most, space, unit);
    if (row->unit == UNIT_PA)
        return problem_append(reader->file.problem,
                              ", or name its unit under [UNITS], as in PRESSURE = 'kPa'");
    return *unit && problem_append(reader->file.problem, ", or the file's [UNITS]");
}

static bool read_row(const Reader *reader, const Parameter *row, int *origin) {
    const TirLine *line = NULL;
    double value = 0;
    if (!tir_find(&reader->file, row->name, false, &line) ||
        (line && !tir_number(&reader->file, line, &value)))
        return false;
    if (!line || is_placeholder(reader->tyre, row->name, value))
        return true;
    value *= tir_units_scale(&reader->units, row);
    if (strcmp(row->name, "vxlow") == 0) // a setting of the author's solver, not of the tyre
        value = clamp(value, row->least, row->most);
    if (!(value >= row->least && value <= row->most))
        return refuse_range(reader, line, row, value);
    memcpy((char *)reader->tyre + row->offset, &value, sizeof value);
    *origin = line->number;
    return true;
}

// The secant of [DEFLECTION_LOAD_CURVE] at its first point that carries the load, or at its last.
static double tabled_stiffness(const Reader *reader, double load, int *origin) {
    const TirText *file = &reader->file;
    double stiffness = 0, force = 0;
    for (const TirLine *line = file->line; line < file->line + file->count && force < load;
         line++) {
        const char *row = line->text;
        double depth = 0, value = 0;
        if (strcasecmp(line->section, "DEFLECTION_LOAD_CURVE") != 0 || !tir_scan(&row, &depth) ||
            !tir_scan(&row, &value) || depth <= 0)
            continue;
        force = value * reader->units.force;
        stiffness = force / (depth * reader->units.length);
        *origin = line->number;
    }
    return stiffness;
}

static bool supply_springs(const Reader *reader) {
    TyreParameters *tyre = reader->tyre;
    int *origin = reader->origin, line = 0, unused = 0;
    double load = tyre->fnomin * tyre->lfzo, linear = 0, square = 0;
    double radius = origin[TIR_unloaded_radius] ? tyre->unloaded_radius : usual_radius;
    if (!origin[TIR_yaw_stiffness])
        tyre->yaw_stiffness = lesser(usual_twist * load * radius,
                                     TyreParameters_table()->rows[TIR_yaw_stiffness].most);
    // Zero leaves a carcass spring to the relaxation lengths, which the older versions go by.
    bool older = formula_is_older(tyre->formula);
    if (!origin[TIR_longitudinal_stiffness] || (older && tyre->ptx1 > 0))
        tyre->longitudinal_stiffness = 0;
    if (!origin[TIR_lateral_stiffness] || (older && tyre->pty1 * tyre->pty2 > 0))
        tyre->lateral_stiffness = 0;
    if (origin[TIR_vertical_stiffness])
        return true;

    if (!find_number(reader, "QFZ1", &linear, &line) ||
        !find_number(reader, "QFZ2", &square, &unused))
        return false;
    double stiffness = linear > 0 // Besselink 4
                           ? tyre->fnomin / radius * sqrt(greater(linear * linear + 4 * square, 0))
                           : tabled_stiffness(reader, load, &line);
    if (!(stiffness > 0))
        stiffness = load / (usual_deflection * radius);
    const Parameter *row = &TyreParameters_table()->rows[TIR_vertical_stiffness];
    tyre->vertical_stiffness = clamp(stiffness, row->least, row->most);
    origin[TIR_vertical_stiffness] = line ? line : 1;
    return true;
}

static bool read_tyre(Reader *reader) {
    const ParameterTable *table = TyreParameters_table();
    TyreParameters *tyre = reader->tyre;
    if (!check_whole(&reader->file) || !read_formula(reader) || !read_switches(reader) ||
        !tir_units_read(&reader->file, &reader->units))
        return false;
    if (!mentions(&reader->file, "FNOMIN") && !mentions(&reader->file, "PCY1"))
        return TIR_FAIL(
            &reader->file, 1,
            "no Magic Formula here: expected lines such as `FNOMIN = 4000` and `PCY1 = 1.3`");
    if (!formula_is_older(tyre->formula))
        tyre->qsy7 = 0; // as any coefficient that a file leaves out
    for (size_t i = 0; i < table->count; i++)
        if (table->rows[i].kind == PARAMETER_REAL &&
            !read_row(reader, &table->rows[i], &reader->origin[i]))
            return false;
    if (!reader->origin[TIR_nompres])
        tyre->nompres = tyre->inflpres;
    if (!reader->origin[TIR_inflpres])
        tyre->inflpres = tyre->nompres;
    return supply_springs(reader);
}

bool tir_read(char *text, size_t size, TyreParameters *tyre, TirOrigins *origins,
              Problem *problem) {
    Reader reader = {.file = {.fault = &origins->fault, .problem = problem},
                     .tyre = tyre,
                     .origin = origins->line};
    bool ok = tir_text_split(&reader.file, text, size) && read_tyre(&reader);
    free(reader.file.line);
    return ok;
}
