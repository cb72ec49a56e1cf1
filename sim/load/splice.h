// Replaces one top-level key of a user's YAML file, and leaves every other line as it is.
#pragma once

#include "problem.h"

#include <limits.h>

// `block` is the key with all that it holds. The file need not exist. It changes in one step, and
// only if `accept` takes a draft of it; the old one then lives on as `kept`, which is otherwise
// empty.
bool file_splice(const char *path, const char *key, const char *block,
                 bool (*accept)(const char *draft, Problem *problem), char kept[PATH_MAX],
                 Problem *problem);
