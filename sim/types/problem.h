// Why something was refused, in words for the user.
#pragma once

#include <stdbool.h>

enum { PROBLEM_SIZE = 1024 };

typedef struct {
    char text[PROBLEM_SIZE];
    char keys[256]; // parameters to blame, separated by spaces; the loader knows where they stand
} Problem;

// All return false, so that a caller can `return problem_set(...)`.
__attribute__((format(printf, 2, 3))) bool problem_set(Problem *problem, const char *format, ...);
__attribute__((format(printf, 2, 3))) bool problem_prefix(Problem *problem, const char *format,
                                                          ...);
__attribute__((format(printf, 2, 3))) bool problem_append(Problem *problem, const char *format,
                                                          ...);
__attribute__((format(printf, 3, 4))) bool problem_blame(Problem *problem, const char *keys,
                                                         const char *format, ...);

// Makes the blamed keys relative to the table that holds `group`.
bool problem_within(Problem *problem, const char *group);

bool problem_also_blame(Problem *problem, const char *key);
