#include "load/tir_text.h"

#include "load/number.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LINES = 20000, NUMBER_SIZE = 64 };

// One spelling for a key: in capitals, without underscores, and under its MF-Tyre 6 name.
static void tir_name(const char *key, char name[TIR_NAME_SIZE]) {
    static const char *const aliases[][2] = {
        {"IP", "INFLPRES"}, {"IPNOM", "NOMPRES"},    {"QPZ1", "PPZ1"}, {"QPZ2", "PPZ2"},
        {"QPX1", "PPMX1"},  {"QPFZ1", "PFZ1"},       {"LKYG", "LKYC"}, {"LKG", "LKYC"},
        {"LFZ0", "LFZO"},   {"TIRESIDE", "TYRESIDE"}};
    int length = 0;
    for (; *key && length < TIR_NAME_SIZE - 1; key++)
        if (*key != '_')
            name[length++] = (char)toupper((unsigned char)*key);
    name[length] = '\0';
    for (size_t i = 0; i < sizeof aliases / sizeof *aliases; i++)
        if (strcmp(name, aliases[i][0]) == 0)
            snprintf(name, TIR_NAME_SIZE, "%s", aliases[i][1]);
}

static char *trim(char *text) {
    while (*text && (unsigned char)*text <= ' ')
        text++;
    for (char *end = text + strlen(text); end > text && (unsigned char)end[-1] <= ' ';)
        *--end = '\0';
    return text;
}

static char *unquote(char *text) {
    size_t length = strlen(text);
    if (length < 2 || !strchr("'\"", *text) || text[length - 1] != *text)
        return text;
    text[length - 1] = '\0';
    return trim(text + 1);
}

// Nothing that is read has a `$` or `!` within its quotes. Byte-order marks and non-breaking spaces
// must not hide the key behind them.
static char *content(char *line) {
    line[strcspn(line, "$!")] = '\0';
    while (*line && !isgraph((unsigned char)*line))
        line++;
    return trim(line);
}

static TirLine split_line(char *text, const char *section, int number) {
    TirLine line = {.key = "", .text = text, .section = section, .number = number};
    char *end = text;
    while (isalnum((unsigned char)*end) || *end == '_')
        end++;
    if (!isalpha((unsigned char)*text))
        return line;
    char *next = end;
    while (*next && !isgraph((unsigned char)*next))
        next++;
    if (*next == '=')
        line.value = unquote(trim(next + 1));
    *end = '\0';
    line.key = text;
    tir_name(text, line.name);
    return line;
}

static bool take_line(TirText *file, char *text, const char **section) {
    if (*text == '[') {
        char *close = strchr(text, ']');
        if (!close)
            return TIR_FAIL(
                file, file->last,
                "the heading '%.40s' lacks its `]`; if the file was cut short, copy it again",
                text);
        *close = '\0';
        *section = trim(text + 1);
    } else if (*text) {
        if (file->count == MOST_LINES)
            return TIR_FAIL(
                file, file->last,
                "more than %d lines of data; remove the tables that are not the Magic Formula's",
                MOST_LINES);
        file->line[file->count++] = split_line(text, *section, file->last);
    }
    return true;
}

bool tir_text_split(TirText *file, char *text, size_t size) {
    if (strlen(text) != size)
        return TIR_FAIL(file, 1, "this is not plain text; save it as ASCII or UTF-8, unencrypted");
    file->line = calloc(MOST_LINES, sizeof *file->line);
    if (!file->line)
        return TIR_FAIL(file, 1, "out of memory");
    const char *section = "";
    while (*text) {
        char *end = text + strcspn(text, "\r\n"), *next = end + (*end == '\r');
        next += *next == '\n';
        file->ends_in_a_line = next == end;
        file->last++;
        *end = '\0';
        if (!take_line(file, content(text), &section))
            return false;
        text = next;
    }
    return true;
}

bool tir_scan(const char **text, double *value) {
    char word[NUMBER_SIZE];
    *text += strspn(*text, " \t");
    size_t length = strcspn(*text, " \t");
    if (length >= NUMBER_SIZE || strspn(*text, "0123456789+-.eEdD") < length)
        return false;
    for (size_t i = 0; i < length; i++)
        word[i] = (char)(strchr("dD", (*text)[i]) ? 'e' : (*text)[i]);
    word[length] = '\0';
    *text += length;
    return number_parse(word, value);
}

static bool whole_number(const char *text, double *value) {
    return tir_scan(&text, value) && !*text;
}

bool tir_number(const TirText *file, const TirLine *line, double *value) {
    return whole_number(line->value, value) ||
           TIR_FAIL(file, line->number,
                    "%s is '%.40s'; write a plain number, with a decimal point and without a unit",
                    line->key, line->value);
}

static bool agree(const char *a, const char *b) {
    double first = 0, second = 0;
    return strcasecmp(a, b) == 0 ||
           (whole_number(a, &first) && whole_number(b, &second) && first == second);
}

bool tir_find(const TirText *file, const char *key, bool in_units, const TirLine **found) {
    char name[TIR_NAME_SIZE];
    tir_name(key, name);
    *found = NULL;
    for (const TirLine *line = file->line; line < file->line + file->count; line++) {
        if (strcmp(line->name, name) != 0 || in_units != (strcasecmp(line->section, "UNITS") == 0))
            continue;
        if (!line->value)
            return TIR_FAIL(
                file, line->number,
                "%s has no `=`; write `%s = value`, or if the file was cut short, copy it again",
                line->key, line->key);
        if (!*line->value)
            continue;
        if (*found && !agree((*found)->value, line->value))
            return TIR_FAIL(file, line->number,
                            "%s is %.40s here, but %s is %.40s on line %d; keep one", line->key,
                            line->value, (*found)->key, (*found)->value, (*found)->number);
        *found = line;
    }
    return true;
}
