// Numbers as text, some ten times faster than printf, which would be most of a batch's time.
#pragma once

#include <stdint.h>

enum { DECIMAL_SIZE = 40, FLOAT_DIGITS = 9, DOUBLE_DIGITS = 15 };

// Each writes without a NUL, may scribble on up to DECIMAL_SIZE bytes, and returns the end.
char *decimal_whole(char *out, int64_t value);

// Like %.*g, to within one in the last digit. FLOAT_DIGITS read back as the same float.
char *decimal_real(char *out, double value, int digits);
