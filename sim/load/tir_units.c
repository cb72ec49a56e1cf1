#include "load/tir_units.h"

#include "words.h"

#include <stdio.h>
#include <string.h>

#define POUND 0.45359237
#define STANDARD_GRAVITY 9.80665
#define POUND_FORCE (POUND * STANDARD_GRAVITY)
#define INCH 0.0254

enum { LENGTH, FORCE, ANGLE, MASS, TIME, PRESSURE, DIMENSIONS };
static const char *const dimension_name[] = {"LENGTH", "FORCE", "ANGLE",
                                             "MASS",   "TIME",  "PRESSURE"};

// Spellings have no underscores, spaces or hyphens, and any may take a plural s.
static const struct {
    int dimension;
    const char *spellings;
    double scale;
} known[] = {
    {LENGTH, "meter|metre|m", 1},
    {LENGTH, "mm|millimeter|millimetre", 1e-3},
    {LENGTH, "cm|centimeter|centimetre", 1e-2},
    {LENGTH, "km|kilometer|kilometre", 1e3},
    {LENGTH, "inch|inches|in", INCH},
    {LENGTH, "foot|feet|ft", 12 * INCH},
    {LENGTH, "mile", 63360 * INCH},
    {FORCE, "newton|n", 1},
    {FORCE, "kN|knewton|kilonewton", 1e3},
    {FORCE, "daN|decanewton|dekanewton", 10},
    {FORCE, "millinewton", 1e-3},
    {FORCE, "dyne", 1e-5},
    {FORCE, "kgf|kgforce|kilogramforce", STANDARD_GRAVITY},
    {FORCE, "lbf|poundforce|pound|lb", POUND_FORCE},
    {FORCE, "kip|kpoundforce", 1e3 * POUND_FORCE},
    {FORCE, "ozf|ounceforce", POUND_FORCE / 16},
    {ANGLE, "radian|rad", 1},
    {ANGLE, "degree|deg", DEGREE},
    {MASS, "kg|kilogram", 1},
    {MASS, "gram|g", 1e-3},
    {MASS, "tonne|megagram|t", 1e3},
    {MASS, "lbm|poundmass|pound|lb", POUND},
    {MASS, "kpoundmass", 1e3 * POUND},
    {MASS, "ouncemass", POUND / 16},
    {MASS, "slug", POUND_FORCE / (12 * INCH)},
    {MASS, "slinch", POUND_FORCE / INCH},
    {TIME, "second|sec|s", 1},
    {TIME, "ms|millisecond|msec", 1e-3},
    {TIME, "minute|min", 60},
    {TIME, "hour|h", 3600},
    {PRESSURE, "pascal|pa", 1},
    {PRESSURE, "kPa|kpascal|kilopascal", 1e3},
    {PRESSURE, "MPa|megapascal", 1e6},
    {PRESSURE, "bar", 1e5},
    {PRESSURE, "psi", POUND_FORCE / (INCH * INCH)},
};
enum { KNOWN = sizeof known / sizeof *known };

static bool look_up(const TirText *file, int line, int dimension, const char *given,
                    double *scale) {
    char word[TIR_NAME_SIZE], singular[TIR_NAME_SIZE];
    size_t length = 0;
    for (const char *letter = given; *letter && length < sizeof word - 1; letter++)
        if (!strchr("_- ", *letter))
            word[length++] = *letter;
    word[length] = '\0';
    bool plural = length > 2 && strchr("sS", word[length - 1]);
    snprintf(singular, sizeof singular, "%.*s", (int)length - plural, word);
    for (int i = 0; i < KNOWN; i++) {
        *scale = known[i].scale;
        if (known[i].dimension == dimension && (word_index(known[i].spellings, word) >= 0 ||
                                                word_index(known[i].spellings, singular) >= 0))
            return true;
    }
    TIR_FAIL(file, line, "unknown unit '%.40s' of %s; use one of", given,
             dimension_name[dimension]);
    for (int i = 0; i < KNOWN; i++)
        if (known[i].dimension == dimension)
            problem_append(file->problem, " %.*s", (int)strcspn(known[i].spellings, "|"),
                           known[i].spellings);
    return false;
}

static bool next_cell(const char **row, char cell[TIR_NAME_SIZE]) {
    const char *const padding = " \t{}'\",";
    *row += strspn(*row, padding);
    size_t length = strcspn(*row, padding);
    snprintf(cell, TIR_NAME_SIZE, "%.*s", (int)length, *row);
    *row += length;
    return length > 0;
}

// Adams also writes the units as a table: {length force ...} above a row of quoted names.
static bool read_table(const TirText *file, const TirLine *heading, double *scale) {
    const char *names = heading->text,
               *row = heading + 1 < file->line + file->count && !*heading[1].key ? heading[1].text
                                                                                 : "";
    char name[TIR_NAME_SIZE], unit[TIR_NAME_SIZE];
    while (next_cell(&names, name)) {
        if (!next_cell(&row, unit))
            return TIR_FAIL(file, heading->number,
                            "the next line must name the unit of %s, in quotes", name);
        for (int i = 0; i < DIMENSIONS; i++)
            if (strcasecmp(name, dimension_name[i]) == 0 &&
                !look_up(file, heading[1].number, i, unit, &scale[i]))
                return false;
    }
    return true;
}

bool tir_units_read(const TirText *file, TirUnits *given) {
    double scale[DIMENSIONS] = {1, 1, 1, 1, 1, 0};
    for (const TirLine *line = file->line; line < file->line + file->count; line++)
        if (*line->text == '{' && strcasecmp(line->section, "UNITS") == 0 &&
            !read_table(file, line, scale))
            return false;
    for (int i = 0; i < DIMENSIONS; i++) {
        const TirLine *line = NULL;
        if (!tir_find(file, dimension_name[i], true, &line) ||
            (line && !look_up(file, line->number, i, line->value, &scale[i])))
            return false;
    }
    if (scale[PRESSURE] == 0)
        scale[PRESSURE] = scale[FORCE] / (scale[LENGTH] * scale[LENGTH]);
    *given = (TirUnits){scale[LENGTH], scale[FORCE], scale[ANGLE],
                        scale[MASS],   scale[TIME],  scale[PRESSURE]};
    return true;
}

double tir_units_scale(const TirUnits *given, const Parameter *row) {
    switch (row->unit) {
    case UNIT_M:
        return given->length;
    case UNIT_N:
        return given->force;
    case UNIT_PA:
        return given->pressure;
    case UNIT_M_PER_S:
        return given->length / given->time;
    case UNIT_N_PER_M:
        return given->force / given->length;
    case UNIT_NS_PER_M:
        return given->force * given->time / given->length;
    case UNIT_NM_PER_RAD:
        return given->force * given->length / given->angle;
    default:
        // The coefficients are for radians whatever the file's angle is.
        return word_index("alpmin|alpmax|cammin|cammax", row->name) >= 0 ? given->angle : 1;
    }
}
