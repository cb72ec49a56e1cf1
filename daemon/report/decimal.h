// Numbers as text, some ten times faster than printf, which would be most of a batch's time.
#pragma once

#include <stdint.h>

enum { DECIMAL_SIZE = 40, MOST_CELLS = 64, FLOAT_DIGITS = 9, DOUBLE_DIGITS = 15 };

// Each writes without a NUL, may scribble on up to DECIMAL_SIZE bytes for a number, and returns the
// end.
char *decimal_whole(char *out, int64_t value);

// Up to MOST_CELLS numbers, each with a comma after it. Like %.*g, to within one in the last digit.
// `digits` is FLOAT_DIGITS, which read back as the same float, or DOUBLE_DIGITS.
char *decimal_cells(char *out, const double *value, int count, int digits);

// Exactly as %.1f, for a size under 1e30.
char *decimal_tenths(char *out, double value);
