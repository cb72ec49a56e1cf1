#include "report/decimal.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

// The powers of ten that a double holds exactly.
static const double ten_to[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
enum { MOST_EXACT = 22 };
static const uint64_t ten_to_8 = 100000000, ten_to_16 = 10000000000000000;

// Eight digits at once, by halving within the lanes of one word. The first is in the lowest byte.
static uint64_t eight_digits(uint64_t value) {
    uint64_t high = (uint32_t)value / 10000, fours = high | (value - 10000 * high) << 32;
    high = fours * 10486 >> 20 & 0x7F0000007FU;
    uint64_t twos = high | (fours - 100 * high) << 16;
    high = twos * 103 >> 10 & 0x000F000F000F000FU;
    return high | (twos - 10 * high) << 8;
}

static void put_eight(char *out, uint64_t digits) {
    digits |= 0x3030303030303030U;
    memcpy(out, &digits, sizeof digits);
}

// Without leading zeros.
static char *put_up_to_eight(char *out, uint64_t value) {
    uint64_t digits = eight_digits(value);
    int zeros = __builtin_ctzll(digits) / 8;
    put_eight(out, digits >> 8 * zeros);
    return out + 8 - zeros;
}

char *decimal_whole(char *out, int64_t value) {
    uint64_t size = (uint64_t)value;
    if (size < 10) {
        *out = (char)('0' + size);
        return out + 1;
    }
    if (size >= ten_to_16) // or negative
        return out + snprintf(out, DECIMAL_SIZE, "%lld", (long long)value);
    if (size < ten_to_8)
        return put_up_to_eight(out, size);
    out = put_up_to_eight(out, size / ten_to_8);
    put_eight(out, eight_digits(size % ten_to_8));
    return out + 8;
}

char *decimal_tenths(char *out, double value) {
    double tenths = 10 * value;
    int64_t rounded = tenths > 0 && tenths < 1e9 ? (int64_t)(tenths + 0.5) : 0;
    // What seems a tie may be the product's own rounding.
    if (rounded == 0 || (double)rounded - tenths >= 0.5)
        return out + snprintf(out, DECIMAL_SIZE, fabs(value) < 1e30 ? "%.1f" : "%g", value);
    out = decimal_whole(out, rounded / 10);
    *out++ = '.';
    return decimal_whole(out, rounded % 10);
}

static double shifted(double value, int places) {
    return places > MOST_EXACT ? value * ten_to[MOST_EXACT] * ten_to[places - MOST_EXACT]
                               : value * ten_to[places];
}

// The first of its nine leading digits is worth 10 ^ `exponent`, which is at most 8.
typedef struct {
    uint32_t leading; // 0 for a number that is out of range, or zero
    int exponent;
    uint64_t next, last; // eight digits each, after the first
} Decimal;

static void scale(double size, int digits, Decimal *number) {
    *number = (Decimal){0};
    if (!(size > 1e-28 && size < 1e8))
        return;
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    // 1233 / 4096 is log10(2); the estimate is right or one too low.
    int exponent = (((int)(bits >> 52) - 1023 + 4096) * 1233 >> 12) - 1233;
    double scaled = shifted(size, digits - 1 - exponent) + 0.5;
    if (scaled >= ten_to[digits])
        scaled = shifted(size, digits - 1 - ++exponent) + 0.5;
    uint64_t all = (uint64_t)(int64_t)scaled;
    *number = digits == FLOAT_DIGITS ? (Decimal){(uint32_t)all, .exponent = exponent}
                                     : (Decimal){(uint32_t)(all / 1000000), exponent,
                                                 .last = eight_digits(all % 1000000 * 100)};
}

static char *lay_out(char *out, Decimal number) {
    int exponent = number.exponent, whole = exponent < 0 ? 1 : exponent + 1;
    int length = number.last   ? 17 - (int)((unsigned)__builtin_clzll(number.last) / 8)
                 : number.next ? 9 - (int)((unsigned)__builtin_clzll(number.next) / 8)
                               : 1;
    bool small = exponent < 0 && exponent >= -4;
    if (small) {
        memcpy(out, "0.000000", 8); // NOLINT(bugprone-not-null-terminated-result)
        out += 1 - exponent;
    }
    *out = (char)('0' + number.leading / ten_to_8);
    put_eight(out + 1, number.next);
    if (small) {
        put_eight(out + 9, number.last);
        return out + length;
    }
    put_eight(out + whole + 1, number.next >> 8 * ((whole - 1) & 7));
    put_eight(out + 10, number.last);
    out[whole] = '.';
    out += length > whole ? length + 1 : whole;
    if (exponent >= 0)
        return out;
    memcpy(out, (char[]){'e', '-', (char)('0' - exponent / 10), (char)('0' - exponent % 10)}, 4);
    return out + 4;
}

// One number is a long chain of steps that each wait for the last. In three short loops, the
// processor works on several numbers at once.
char *decimal_cells(char *out, const double *value, int count, int digits) {
    Decimal number[MOST_CELLS];
    for (int i = 0; i < count; i++)
        scale(fabs(value[i]), digits, &number[i]);
    for (int i = 0; i < count; i++)
        number[i].next = eight_digits(number[i].leading % ten_to_8);
    for (int i = 0; i < count; i++) {
        if (number[i].leading) {
            *out = '-';
            out = lay_out(out + (value[i] < 0), number[i]);
        } else if (value[i] == 0) {
            *out++ = '0';
        } else {
            out += snprintf(out, DECIMAL_SIZE, "%.*g", digits, value[i]);
        }
        *out++ = ',';
    }
    return out;
}
