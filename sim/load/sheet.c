#include "load/sheet.h"

#include "load/files.h"
#include "load/number.h"
#include "nearest.h"
#include "words.h"

#include <csv.h>
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_BYTES = 1 << 30, MOST_FIELDS = 1024, MOST_TITLE_LINES = 100, NAME_SIZE = 80 };
enum { IGNORED = -1, UNNAMED = -2, UNKNOWN = -3 };

typedef struct {
    const SheetReader *reader;
    Problem *problem;
    char separator;
    bool failed, header_done;
    int line, field, fields; // `fields` is the header's length
    int header_line, column_of[MOST_FIELDS];
    char heading[MOST_FIELDS][NAME_SIZE];
    unsigned present, filled;
    double value[MOST_SHEET_COLUMNS];
    long rows;
    bool decimal_comma, decimal_point; // seen so far
    bool sure_comma, sure_point;       // also in a number that cannot be thousands
} Sheet;

// Splits "Time (s)" or "time [s]" into name and unit.
static void split_heading(const char *heading, char name[NAME_SIZE], char unit[NAME_SIZE]) {
    heading += strspn(heading, "# ");
    size_t length = strcspn(heading, "([");
    const char *inside = heading[length] ? heading + length + 1 : "";
    snprintf(unit, NAME_SIZE, "%.*s", (int)strcspn(inside, ")]"), inside);
    while (length > 0 && heading[length - 1] == ' ')
        length--;
    snprintf(name, NAME_SIZE, "%.*s", (int)length, heading);
}

typedef struct {
    char chars[NAME_SIZE];
} Name;

static Name name_of(const Sheet *sheet, int column) {
    const char *names = sheet->reader->column[column].name;
    Name first;
    snprintf(first.chars, NAME_SIZE, "%.*s", (int)strcspn(names, "|"), names);
    return first;
}

// An unknown column of words is a remark, but one of numbers is probably a misnamed input.
static bool pass_unknown(Sheet *sheet, const char *text) {
    const char *name = sheet->heading[sheet->field];
    if (text[strspn(text, "0123456789+-.,eE")] != '\0' || !strpbrk(text, "0123456789"))
        return true;
    sheet->line = sheet->header_line;
    Nearest nearest = nearest_to(name);
    for (int i = 0; i < sheet->reader->columns; i++)
        nearest_offer(&nearest, name_of(sheet, i).chars);
    return problem_set(sheet->problem, "unknown column '%s'; did you mean '%s'?", name,
                       nearest.best);
}

static bool take_heading(Sheet *sheet, const char *heading) {
    const SheetReader *reader = sheet->reader;
    char name[NAME_SIZE] = "", unit[NAME_SIZE];
    split_heading(heading, name, unit);
    if (sheet->field >= MOST_FIELDS)
        return problem_set(sheet->problem, "more than %d columns", MOST_FIELDS);
    sheet->column_of[sheet->field] = *name ? IGNORED : UNNAMED;
    for (int i = 0; i < reader->columns; i++) {
        const SheetColumn *column = &reader->column[i];
        if (word_index(column->name, name) < 0)
            continue;
        if (sheet->present >> i & 1U)
            return problem_set(sheet->problem, "there are two columns '%s'; keep one", name);
        if (*unit && strcmp(unit, "-") != 0 && strcasecmp(unit, column->unit) != 0)
            return problem_set(sheet->problem, "%s is in '%s'; convert it to %s", name, unit,
                               *column->unit ? column->unit : "a plain number");
        sheet->present |= 1U << i;
        sheet->column_of[sheet->field] = i;
        return true;
    }
    if (*name && reader->ignores && !reader->ignores(name))
        sheet->column_of[sheet->field] = UNKNOWN;
    memcpy(sheet->heading[sheet->field], name, NAME_SIZE);
    return true;
}

// "1,234" is a thousand or a little over one. Only a separator other than the comma says which.
static bool could_be_thousands(const char *text, const char *mark) {
    text += *text == '-' || *text == '+';
    return *text != '0' && mark - text >= 1 && mark - text <= 3 && strlen(mark + 1) == 3 &&
           strspn(mark + 1, "0123456789") == 3;
}

static bool take_number(Sheet *sheet, int column, char *text) {
    char *comma = strchr(text, ',');
    const char *point = strchr(text, '.');
    bool unsure = comma ? could_be_thousands(text, comma) && !sheet->decimal_comma &&
                              (sheet->separator == ',' || sheet->decimal_point)
                        : point && could_be_thousands(text, point) && sheet->decimal_comma;
    if (unsure)
        return problem_set(sheet->problem,
                           "%s is '%s', which could be thousands or a fraction; "
                           "save the numbers with decimal points only",
                           name_of(sheet, column).chars, text);
    if ((point && sheet->decimal_comma && !sheet->sure_comma) ||
        (comma && sheet->decimal_point && !sheet->sure_point))
        return problem_set(sheet->problem,
                           "%s is '%s', so the %s further up could be thousands; "
                           "save the numbers with decimal points only",
                           name_of(sheet, column).chars, text, point ? "commas" : "points");
    sheet->sure_comma |= comma && !could_be_thousands(text, comma);
    sheet->sure_point |= point && !could_be_thousands(text, point);
    sheet->decimal_comma |= comma != NULL;
    sheet->decimal_point |= point != NULL;
    if (comma)
        *comma = '.';
    bool ok = number_parse(text, &sheet->value[column]);
    if (comma)
        *comma = ',';
    sheet->filled |= 1U << column;
    return ok || problem_set(sheet->problem, "%s is '%.40s'; write a plain number",
                             name_of(sheet, column).chars, text);
}

static bool take_cell(Sheet *sheet, char *text) {
    int column = sheet->field < sheet->fields ? sheet->column_of[sheet->field] : UNNAMED;
    if (!*text || column == IGNORED)
        return true;
    if (column == UNKNOWN)
        return pass_unknown(sheet, text);
    if (column == UNNAMED)
        return problem_set(sheet->problem,
                           "'%.40s' stands in column %d, which has no heading; with "
                           "decimal commas, separate the columns by semicolons",
                           text, sheet->field + 1);
    const char *words = sheet->reader->column[column].words;
    if (!words || isdigit((unsigned char)*text))
        return take_number(sheet, column, text);
    sheet->value[column] = word_index(words, text);
    sheet->filled |= 1U << column;
    return sheet->value[column] >= 0 ||
           problem_set(sheet->problem, "%s is '%.40s'; write one of %s",
                       name_of(sheet, column).chars, text, words);
}

static void on_field(void *text, size_t size, void *context) {
    Sheet *sheet = context;
    char empty[1] = "", *cell = size > 0 ? text : empty;
    if (!sheet->failed)
        sheet->failed = sheet->header_done ? !take_cell(sheet, cell) : !take_heading(sheet, cell);
    sheet->field++;
}

static bool take_row(Sheet *sheet) {
    unsigned missing = sheet->present & ~sheet->filled;
    if (missing)
        return problem_set(sheet->problem, "%s is empty; every row needs a number in it",
                           name_of(sheet, __builtin_ctz(missing)).chars);
    sheet->rows++;
    return sheet->reader->take(sheet->reader->context, sheet->value, sheet->present,
                               sheet->problem);
}

static void on_row(int terminator, void *context) {
    (void)terminator;
    Sheet *sheet = context;
    if (!sheet->header_done)
        sheet->fields = sheet->field;
    else if (!sheet->failed && sheet->filled)
        sheet->failed = !take_row(sheet);
    sheet->header_done = true;
    sheet->field = 0;
    sheet->filled = 0;
}

// The length of a line with its end, which is LF, CR LF or CR.
static size_t line_length(const char *text) {
    size_t length = strcspn(text, "\r\n");
    length += text[length] == '\r';
    return length + (text[length] == '\n');
}

// If one of the line's cells is the heading `wanted`, returns the line's separator; else 0.
static char header_separator(const char *line, const char *wanted) {
    const char *end = line + strcspn(line, "\r\n");
    const char *first = line + strcspn(line, ",;\t\r\n");
    for (const char *cell = line; cell < end; cell += strcspn(cell, ",;\t\r\n") + 1) {
        char heading[NAME_SIZE], name[NAME_SIZE], unit[NAME_SIZE];
        cell += strspn(cell, "\" ");
        snprintf(heading, sizeof heading, "%.*s", (int)strcspn(cell, "\",;\t\r\n"), cell);
        split_heading(heading, name, unit);
        if (word_index(wanted, name) >= 0)
            return (char)(first < end ? *first : ';');
    }
    return 0;
}

// The line of the header, counting `line` on; or NULL.
static const char *find_header(const char *text, const char *wanted, int *line) {
    const char mark[] = "\xEF\xBB\xBF";
    for (text += strncmp(text, mark, 3) == 0 ? 3 : 0; !header_separator(text, wanted); ++*line) {
        text += line_length(text);
        if (!*text || *line > MOST_TITLE_LINES)
            return NULL;
    }
    return text;
}

bool sheet_has_column(const char *path, const char *names) {
    size_t size = 0;
    char *text = file_read(path, MOST_BYTES, &size, &(Problem){0});
    bool has = text && find_header(text, names, &(int){1});
    free(text);
    return has;
}

static int is_padding(unsigned char letter) {
    return letter == ' ';
}

static bool parse(Sheet *sheet, const char *text) {
    const char *wanted = sheet->reader->column[0].name;
    text = find_header(text, wanted, &sheet->line);
    if (!text) {
        sheet->line = 1;
        return problem_set(
            sheet->problem,
            "no header with a column '%s'; separate the columns by commas, semicolons or tabs",
            name_of(sheet, 0).chars);
    }
    sheet->separator = header_separator(text, wanted);
    sheet->header_line = sheet->line;
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL);
    csv_set_delim(&parser, (unsigned char)sheet->separator);
    if (sheet->separator == '\t')
        csv_set_space_func(&parser, is_padding);
    csv_set_blk_size(&parser, 1 << 16);
    // Line by line, so that a problem knows its line.
    for (sheet->line--; *text && !sheet->failed; text += line_length(text)) {
        sheet->line++;
        if (strncmp(text, "# ", 2) != 0 || !sheet->header_done) // "#N/A" is no comment
            csv_parse(&parser, text, line_length(text), on_field, on_row, sheet);
    }
    csv_fini(&parser, on_field, on_row, sheet);
    csv_free(&parser);
    return !sheet->failed &&
           (sheet->rows > 0 || problem_set(sheet->problem, "no rows below the header"));
}

bool sheet_read(const char *path, const SheetReader *reader, Problem *problem) {
    size_t size = 0;
    char *text = file_read(path, MOST_BYTES, &size, problem);
    if (!text)
        return false;
    Sheet sheet = {.reader = reader, .problem = problem, .line = 1};
    bool ok = strlen(text) == size
                  ? parse(&sheet, text)
                  : problem_set(problem, "this is not UTF-8 text; save it as CSV (UTF-8)");
    free(text);
    return ok || problem_prefix(problem, "%s:%d: ", path, sheet.line);
}
