#include "problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define FORMAT_FROM(problem, start, format) \
    do { \
        va_list arguments; \
        va_start(arguments, format); \
        vsnprintf((problem)->text + (start), PROBLEM_SIZE - (start), format, arguments); \
        va_end(arguments); \
    } while (0)

bool problem_set(Problem *problem, const char *format, ...) {
    problem->keys[0] = '\0';
    FORMAT_FROM(problem, 0, format);
    return false;
}

bool problem_append(Problem *problem, const char *format, ...) {
    size_t length = strlen(problem->text);
    FORMAT_FROM(problem, length, format);
    return false;
}

bool problem_prefix(Problem *problem, const char *format, ...) {
    Problem cause = *problem;
    FORMAT_FROM(problem, 0, format);
    return problem_append(problem, "%s", cause.text);
}

bool problem_blame(Problem *problem, const char *keys, const char *format, ...) {
    snprintf(problem->keys, sizeof problem->keys, "%s", keys);
    FORMAT_FROM(problem, 0, format);
    return false;
}

bool problem_within(Problem *problem, const char *group) {
    Problem inner = *problem;
    char *rest = NULL;
    problem->keys[0] = '\0';
    for (char *key = strtok_r(inner.keys, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
        size_t used = strlen(problem->keys);
        snprintf(problem->keys + used, sizeof problem->keys - used, "%s.%s ", group, key);
    }
    return false;
}

bool problem_also_blame(Problem *problem, const char *key) {
    size_t used = strlen(problem->keys);
    snprintf(problem->keys + used, sizeof problem->keys - used, " %s", key);
    return false;
}
