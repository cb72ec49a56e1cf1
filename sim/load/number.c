#include "load/number.h"

#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *take_digits(const char *text, const char *end, uint64_t *number) {
    for (; text < end && *text >= '0' && *text <= '9'; text++)
        *number = *number * 10 + (uint64_t)(*text - '0');
    return text;
}

static const char *take_sign(const char *text, const char *end, double *sign) {
    *sign = text < end && *text == '-' ? -1 : 1;
    return text + (text < end && (*text == '-' || *text == '+'));
}

// Whole digits times or over an exact power of ten are correctly rounded (Clinger 1990).
bool number_quickly(const char *text, const char *end, bool fortran, double *value) {
    static const double ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    double sign = 1, exponent_sign = 1;
    uint64_t digits = 0, exponent = 0;
    const char *first = take_sign(text, end, &sign), *point = take_digits(first, end, &digits);
    const char *fraction = point + (point < end && *point == '.');
    text = take_digits(fraction, end, &digits);
    long decimals = text - fraction, count = point - first + decimals;
    if (text < end &&
        (*text == 'e' || *text == 'E' || (fortran && (*text == 'd' || *text == 'D')))) {
        const char *start = take_sign(text + 1, end, &exponent_sign);
        text = take_digits(start, end, &exponent);
        if (text == start || text - start > 9)
            return false;
    }
    double power = exponent_sign * (double)exponent - (double)decimals;
    if (text != end || count < 1 || count > (fortran ? 19 : 15) || fabs(power) > 22)
        return false;
    *value = power < 0 ? sign * (double)digits / ten_to[(int)-power]
                       : sign * (double)digits * ten_to[(int)power];
    return true;
}

bool number_parse(const char *text, double *value) {
    if (number_quickly(text, strchr(text, 0), false, value))
        return true;
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

double number_rounded(double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return strtod(text, NULL);
}
