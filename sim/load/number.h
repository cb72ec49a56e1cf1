#pragma once

#include <stdbool.h>

// True if the whole text is one finite number.
bool number_parse(const char *text, double *value);

// The usual numbers, as strtod gives them but several times as fast; false for any other text.
// `fortran` adds the exponent D, and up to 19 digits within two units of the last place.
bool number_quickly(const char *text, const char *end, bool fortran, double *value);

// Rounded to 15 digits. A parameter that is so survives the trip to SI and back into a file, and a
// recording's model gives the same bits.
double number_rounded(double value);
