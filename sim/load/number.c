#include "load/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

bool number_parse(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

double number_rounded(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return strtod(text, NULL);
}
