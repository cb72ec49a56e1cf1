#include "support.h"

#include "load/number.h"
#include "report/decimal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *real(double value, int digits) {
    static char text[DECIMAL_SIZE];
    decimal_cells(text, &value, 1, digits)[-1] = '\0';
    return text;
}

TEST(every_float_reads_back_the_same) {
    uint64_t seed = 1;
    for (int i = 0; i < 500000; i++) {
        uint32_t bits = (uint32_t)random_between(&seed, 0, 0x1p32);
        float value = 0;
        memcpy(&value, &bits, sizeof value);
        if (isfinite(value))
            assert_true(strtof(real(value, FLOAT_DIGITS), NULL) == value);
    }
}

TEST(doubles_keep_fourteen_digits) {
    uint64_t seed = 2;
    for (int i = 0; i < 200000; i++) {
        double value = random_between(&seed, -1, 1) * pow(10, random_between(&seed, -32, 12));
        assert_within(strtod(real(value, DOUBLE_DIGITS), NULL), value, 1e-14);
    }
}

TEST(round_numbers_look_as_printf_has_them) {
    char wanted[DECIMAL_SIZE], text[DECIMAL_SIZE];
    for (int exponent = -30; exponent < 20; exponent++) {
        for (int i = 0; i < 4; i++) {
            double value = (double[]){1, -2.5, 9.999999999, 1.001}[i] * pow(10, exponent);
            snprintf(wanted, sizeof wanted, "%.9g", value);
            assert_string_equal(real(value, FLOAT_DIGITS), wanted);
        }
    }
    for (int64_t value = 1; value < INT64_MAX / 8; value = value * -7 + 3) {
        snprintf(wanted, sizeof wanted, "%lld", (long long)value);
        *decimal_whole(text, value) = '\0';
        assert_string_equal(text, wanted);
        if (value < -INT64_MAX / 8)
            break;
    }
}

// Most twentieths are a hair to one side of a tie, and the quarters are on one.
TEST(tenths_round_as_printf_does) {
    char wanted[DECIMAL_SIZE], text[DECIMAL_SIZE];
    for (int i = -100; i < 12000; i++) {
        const double value[] = {i / 20.0, nextafter(i / 20.0, 0), nextafter(i / 20.0, 1e9),
                                i * 98765.4321};
        for (int k = 0; k < 4; k++) {
            snprintf(wanted, sizeof wanted, "%.1f", value[k]);
            *decimal_tenths(text, value[k]) = '\0';
            assert_string_equal(text, wanted);
        }
    }
}

static void expect_as_strtod(const char *text) {
    char *end = NULL;
    double wanted = strtod(text, &end), got = 0;
    bool is_number = end != text && !*end && isfinite(wanted);
    assert_int_equal(number_parse(text, &got), is_number);
    if (is_number)
        assert_memory_equal(&got, &wanted, sizeof got);
}

TEST(any_text_is_read_as_strtod_does) {
    static const char letters[] = "0001234567890123456789012345678999..--+eEd ";
    uint64_t seed = 3;
    for (int i = 0; i < 300000; i++) {
        char text[24] = "";
        for (int k = 0; k < i % 23; k++)
            text[k] = letters[(int)random_between(&seed, 0, sizeof letters - 1)];
        expect_as_strtod(text);
    }
    expect_as_strtod("1e18446744073709551617");
}

RUN_TESTS(T(any_text_is_read_as_strtod_does), T(every_float_reads_back_the_same),
          T(doubles_keep_fourteen_digits), T(round_numbers_look_as_printf_has_them),
          T(tenths_round_as_printf_does))
