#pragma once

#include <stdbool.h>

// True if the whole text is one finite number.
bool number_parse(const char *text, double *value);
