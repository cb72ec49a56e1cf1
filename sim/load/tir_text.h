// The lines of a tyre property file: [SECTION], KEY = VALUE, and the rows of tables.
#pragma once

#include "problem.h"

#include <stddef.h>

enum { TIR_NAME_SIZE = 40 };

typedef struct {
    char name[TIR_NAME_SIZE]; // the key as tir_name gives it, or empty
    const char *key;          // as written; empty on a line that does not begin with a word
    const char *value;        // after the `=`, unquoted; NULL on a line without one
    const char *text;         // a line without `=`, whole
    const char *section;
    int number;
} TirLine;

typedef struct {
    TirLine *line; // without comments and section headings
    int count;
    int last;            // the number of the last line
    bool ends_in_a_line; // with no line end after it
    int *fault;          // receives the line of a problem
    Problem *problem;
} TirText;

// Cuts `text` up in place. `fault` and `problem` must be set; `line` is to be freed either way.
bool tir_text_split(TirText *file, char *text, size_t size);

// Finds the line that gives a key a value, in [UNITS] or in any other section; NULL if none does.
// It is a problem if two lines disagree, or one lacks its `=`.
bool tir_find(const TirText *file, const char *key, bool in_units, const TirLine **found);

// Reads a number that begins `*text`, with an E or a Fortran D exponent, and moves past it.
bool tir_scan(const char **text, double *value);

bool tir_number(const TirText *file, const TirLine *line, double *value);

#define TIR_FAIL(file, number, ...) \
    (*(file)->fault = (number), problem_set((file)->problem, __VA_ARGS__))
