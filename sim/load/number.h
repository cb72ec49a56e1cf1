#pragma once

#include <stdbool.h>

// True if the whole text is one finite number.
bool number_parse(const char *text, double *value);

// Rounded to 15 digits. A parameter that is so survives the trip to SI and back into a file, and a
// recording's model gives the same bits.
double number_rounded(double value);
