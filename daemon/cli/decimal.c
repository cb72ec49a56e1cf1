#include "cli/decimal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// The powers of ten that a double holds exactly.
static const double ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MOST_EXACT = 22, WIDTH = 16 };

// Eight digits at once, by halving within the lanes of one word.
static uint64_t eight_digits(uint64_t value) {
    uint64_t fours = value / 10000 | value % 10000 << 32;
    uint64_t high = fours * 10486 >> 20 & 0x7F0000007FU;
    uint64_t twos = high | (fours - 100 * high) << 16;
    high = twos * 103 >> 10 & 0x000F000F000F000FU;
    return (high | (twos - 10 * high) << 8) + 0x3030303030303030U;
}

static void sixteen_digits(char text[WIDTH], uint64_t value) {
    uint64_t word[2] = {eight_digits(value / 100000000), eight_digits(value % 100000000)};
    memcpy(text, word, WIDTH);
}

char *decimal_whole(char *out, int64_t value) {
    if (value >= 0 && value < 10) {
        *out = (char)('0' + value);
        return out + 1;
    }
    if (value < 0 || value >= (int64_t)ten_to[WIDTH])
        return out + snprintf(out, DECIMAL_SIZE, "%lld", (long long)value);
    char text[2 * WIDTH] = "";
    sixteen_digits(text, (uint64_t)value);
    int zeros = 0;
    while (text[zeros] == '0')
        zeros++;
    memcpy(out, text + zeros, WIDTH);
    return out + WIDTH - zeros;
}

static double shifted(double value, int places) {
    return places > MOST_EXACT ? value * ten_to[MOST_EXACT] * ten_to[places - MOST_EXACT]
                               : value * ten_to[places];
}

// `text` has `length` significant digits, the first of them worth 10 ^ `exponent`.
static char *lay_out(char *out, const char *text, int length, int exponent) {
    if (exponent < 0 && exponent >= -4) {
        memcpy(out, "0.000000", 8); // NOLINT(bugprone-not-null-terminated-result)
        memcpy(out + 1 - exponent, text, WIDTH);
        return out + 1 - exponent + length;
    }
    int whole = exponent < 0 ? 1 : exponent + 1;
    memcpy(out, text, WIDTH);
    out[whole] = '.';
    memcpy(out + whole + 1, text + whole, WIDTH - 1);
    out += length > whole ? length + 1 : whole;
    if (exponent >= 0)
        return out;
    memcpy(out, (char[]){'e', '-', (char)('0' - exponent / 10), (char)('0' - exponent % 10)}, 4);
    return out + 4;
}

char *decimal_real(char *out, double value, int digits) {
    double size = fabs(value);
    if (size == 0) {
        *out = '0';
        return out + 1;
    }
    if (!(size > 1e-28 && size < 1e8))
        return out + snprintf(out, DECIMAL_SIZE, "%.*g", digits, value);
    *out = '-';
    out += value < 0;

    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    // 1233 / 4096 is log10(2); the estimate is right or one too low.
    int exponent = (((int)(bits >> 52) - 1023 + 4096) * 1233 >> 12) - 1233;
    double scaled = shifted(size, digits - 1 - exponent) + 0.5;
    if (scaled >= ten_to[digits])
        scaled = shifted(size, digits - 1 - ++exponent) + 0.5;

    char text[2 * WIDTH] = "";
    sixteen_digits(text, (uint64_t)(int64_t)scaled);
    const char *first = text + WIDTH - digits;
    while (digits > 1 && first[digits - 1] == '0')
        digits--;
    return lay_out(out, first, digits, exponent);
}
