// Between Trackrod's units and those that DBC files name.
#pragma once

#include <stdbool.h>

// How many of `theirs` make one of `ours`. Returns false if the units do not say.
bool conversion_scale(const char *ours, const char *theirs, double *scale);
