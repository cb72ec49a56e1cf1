#include "load/number.h"

#include <math.h>
#include <stdlib.h>

bool number_parse(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}
