#pragma once

#include "parameter.h"
#include "problem.h"

// Which of the tables (a list that ends with NULL) a file or name is meant for: the one that its
// keys, and those of the files it extends, are nearest to. Returns NULL if it cannot be read.
const ParameterTable *kind_of_file(const char *reference, const ParameterTable *const *kinds,
                                   Problem *problem);
