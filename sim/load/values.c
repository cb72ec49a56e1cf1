#include "load/values.h"

#include "load/number.h"
#include "scalar.h"
#include "words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Parameter *row;
    yaml_document_t *tree;
    int *line;
    Problem *problem;
} Reader;

static bool in_range(const Reader *reader, const char *what, double value) {
    const Parameter *row = reader->row;
    if (value >= row->least && value <= row->most)
        return true;
    const char *unit = units[row->unit].label;
    return problem_set(reader->problem, " %s %g, outside %g to %g%s%s", what, value, row->least,
                       row->most, *unit ? " " : "", unit);
}

static bool read_number(const Reader *reader, const yaml_node_t *node, double *value) {
    const char *text = node_text(node);
    *reader->line = node_line(node);
    if (!text || !*text)
        return problem_set(reader->problem, " needs a number here");
    if (number_parse(text, value)) {
        *value = strlen(text) > 15 ? number_rounded(*value) : *value;
        return true;
    }
    return problem_set(reader->problem,
                       " is '%.40s'; write a plain number, with a decimal point "
                       "and without a unit",
                       text);
}

static bool read_bounded(const Reader *reader, const yaml_node_t *node, double *value) {
    if (!read_number(reader, node, value) || !in_range(reader, "is", *value))
        return false;
    *value *= units[reader->row->unit].scale;
    return true;
}

static bool read_whole(const Reader *reader, const yaml_node_t *node, int *whole) {
    double value = 0;
    if (!read_bounded(reader, node, &value))
        return false;
    *whole = (int)value;
    return value == *whole || problem_set(reader->problem, " is %g; it takes whole numbers", value);
}

static bool read_flag(const Reader *reader, const yaml_node_t *node, bool *flag) {
    int index = word_index("false|true|no|yes|off|on|0|1", node_text(node));
    *flag = index % 2 == 1;
    return index >= 0 || problem_set(reader->problem, " must be true or false");
}

static bool read_choice(const Reader *reader, const yaml_node_t *node, int *choice) {
    *choice = word_index(reader->row->fallback, node_text(node));
    return *choice >= 0 ||
           problem_set(reader->problem, " must be one of %s", reader->row->fallback);
}

// A list of words becomes those words with spaces between.
static bool read_text(const Reader *reader, const yaml_node_t *node, Text *text) {
    int words = node_length(node), used = 0;
    *text = (Text){""};
    for (int i = 0; i < (words < 0 ? 1 : words); i++) {
        const char *given = node_text(words < 0 ? node : node_item(reader->tree, node, i));
        if (given)
            used += snprintf(text->chars + used, (size_t)(TEXT_SIZE - used), "%s%s", i ? " " : "",
                             given);
        if (!given || used >= TEXT_SIZE)
            return problem_set(reader->problem, " must be text of under %d bytes", TEXT_SIZE);
    }
    return true;
}

static bool read_list(const Reader *reader, const yaml_node_t *node, List *list) {
    list->count = node_length(node);
    if (list->count < 0 || list->count > LIST_SIZE)
        return problem_set(reader->problem, " must be a list such as [1, 2], of at most %d numbers",
                           LIST_SIZE);
    for (int i = 0; i < list->count; i++)
        if (!read_bounded(reader, node_item(reader->tree, node, i), &list->at[i]))
            return false;
    return true;
}

static bool read_point(const Reader *reader, const yaml_node_t *node, int columns, double *value) {
    *reader->line = node_line(node);
    if (node_length(node) != columns)
        return problem_set(reader->problem,
                           " needs %d numbers in each point, in square brackets "
                           "and with decimal points",
                           columns);
    for (int i = 0; i < columns; i++)
        if (!read_number(reader, node_item(reader->tree, node, i), &value[i]))
            return false;
    return true;
}

static bool read_plain_curve(const Reader *reader, const yaml_node_t *node, Curve *curve) {
    double value = 0;
    if (!read_bounded(reader, node, &value))
        return false;
    curve->count = 1;
    curve->point[0].x = 0;
    curve->point[0].y = reader->row->kind == PARAMETER_CURVE ? value : 0;
    curve->point[0].slope = reader->row->kind == PARAMETER_SLOPE ? value : 0;
    return true;
}

static bool read_curve(const Reader *reader, const yaml_node_t *node, Curve *curve) {
    if (node_text(node))
        return read_plain_curve(reader, node, curve);
    const Unit *unit = &units[reader->row->unit];
    bool bounds_slope = reader->row->kind == PARAMETER_SLOPE;
    curve->count = node_length(node);
    if (curve->count < 2 || curve->count > CURVE_SIZE)
        return problem_set(reader->problem,
                           " must be a number, or 2 to %d points such as "
                           "[[0, 1], [2, 3]]",
                           CURVE_SIZE);
    double last[2] = {0};
    for (int i = 0; i < curve->count; i++) {
        double point[2] = {0};
        if (!read_point(reader, node_item(reader->tree, node, i), 2, point))
            return false;
        if (i > 0 && !(point[0] > last[0] + 1e-9))
            return problem_set(reader->problem, " has %g after %g; the first column must rise",
                               point[0], last[0]);
        if (fabs(point[0]) > 1e6 || fabs(point[1]) > 1e7)
            return problem_set(reader->problem, " has a point far beyond any vehicle");
        double slope = i > 0 ? (point[1] - last[1]) / (point[0] - last[0]) : 0;
        if (bounds_slope ? i > 0 && !in_range(reader, "has a slope of", slope)
                         : !in_range(reader, "is", point[1]))
            return false;
        curve->point[i].x = point[0] * unit->x_scale;
        curve->point[i].y = point[1] * unit->scale;
        if (i > 0)
            curve->point[i - 1].slope = slope * unit->scale / unit->x_scale;
        memcpy(last, point, sizeof last);
    }
    return true;
}

static bool read_path(const Reader *reader, const yaml_node_t *node, Path *path) {
    path->count = node_length(node);
    if (path->count < 0 || path->count > PATH_POINTS)
        return problem_set(reader->problem, " must be a list of at most %d points", PATH_POINTS);
    path->columns = path->count ? (int)clamp(node_length(node_item(reader->tree, node, 0)), PATH_Z,
                                             PATH_COLUMNS)
                                : 0;
    for (int i = 0; i < path->count; i++) {
        memset(path->point[i], 0, sizeof path->point[i]);
        if (!read_point(reader, node_item(reader->tree, node, i), path->columns, path->point[i]))
            return false;
        for (int k = 0; k < PATH_COLUMNS; k++)
            if (!in_range(reader, "has", path->point[i][k]))
                return false;
    }
    return true;
}

bool value_read(const Parameter *row, yaml_document_t *tree, const yaml_node_t *node, void *member,
                int *line, Problem *problem) {
    Reader reader = {row, tree, line, problem};
    *line = node_line(node);
    switch (row->kind) {
    case PARAMETER_REAL:
        return read_bounded(&reader, node, member);
    case PARAMETER_WHOLE:
        return read_whole(&reader, node, member);
    case PARAMETER_FLAG:
        return read_flag(&reader, node, member);
    case PARAMETER_CHOICE:
        return read_choice(&reader, node, member);
    case PARAMETER_TEXT:
        return read_text(&reader, node, member);
    case PARAMETER_LIST:
        return read_list(&reader, node, member);
    case PARAMETER_CURVE:
    case PARAMETER_SLOPE:
        return read_curve(&reader, node, member);
    case PARAMETER_PATH:
        return read_path(&reader, node, member);
    case PARAMETER_TREE:
    case PARAMETER_GROUP:
        break;
    }
    return problem_set(problem, " holds further keys, not a value");
}

void value_default(const Parameter *row, void *member) {
    if (row->kind == PARAMETER_CHOICE || row->kind == PARAMETER_TREE || row->fallback == REQUIRED)
        return; // the member is zero already
    Problem problem;
    int line = 0;
    bool ok = false;
    if (*row->fallback == '[') {
        yaml_document_t tree;
        ok = yaml_text_parse(row->fallback, strlen(row->fallback), &(size_t){0}, &tree, &line,
                             &problem) &&
             value_read(row, &tree, yaml_document_get_root_node(&tree), member, &line, &problem);
        if (ok)
            yaml_document_delete(&tree);
    } else {
        yaml_node_t scalar = {YAML_SCALAR_NODE, .data.scalar.value = (yaml_char_t *)row->fallback};
        ok = value_read(row, NULL, &scalar, member, &line, &problem);
    }
    if (!ok) {
        fprintf(stderr, "the default of %s%s\n", row->name, problem.text);
        abort();
    }
}

static json_t *number_json(double value, double scale) {
    return json_real(number_rounded(value / scale));
}

static json_t *list_json(const double *value, int count, double scale) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, number_json(value[i], scale));
    return list;
}

static json_t *curve_json(const Curve *curve, const Unit *unit) {
    if (curve->count == 1)
        return number_json(curve->point[0].y + curve->point[0].slope, unit->scale);
    json_t *points = json_array();
    for (int i = 0; i < curve->count; i++)
        json_array_append_new(points,
                              json_pack("[oo]", number_json(curve->point[i].x, unit->x_scale),
                                        number_json(curve->point[i].y, unit->scale)));
    return points;
}

static json_t *path_json(const Path *path) {
    json_t *points = json_array();
    for (int i = 0; i < path->count; i++)
        json_array_append_new(points, list_json(path->point[i], path->columns, 1));
    return points;
}

json_t *value_json(const Parameter *row, const void *member) {
    const Unit *unit = &units[row->unit];
    int length = 0;
    switch (row->kind) {
    case PARAMETER_REAL:
        return number_json(*(const double *)member, unit->scale);
    case PARAMETER_WHOLE:
        return json_integer(*(const int *)member);
    case PARAMETER_FLAG:
        return json_boolean(*(const bool *)member);
    case PARAMETER_CHOICE: {
        const char *word = word_at(row->fallback, *(const int *)member, &length);
        return json_stringn(word, (size_t)length);
    }
    case PARAMETER_TEXT:
        return json_string(((const Text *)member)->chars);
    case PARAMETER_LIST:
        return list_json(((const List *)member)->at, ((const List *)member)->count, unit->scale);
    case PARAMETER_CURVE:
    case PARAMETER_SLOPE:
        return curve_json(member, unit);
    case PARAMETER_PATH:
        return path_json(member);
    case PARAMETER_TREE:
    case PARAMETER_GROUP:
        break;
    }
    return json_null();
}
