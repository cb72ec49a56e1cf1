// Writes what a document has changed in one of its groups, as a small file that extends the
// group's own. The original keeps its comments.
#pragma once

#include "load/document.h"

#include <limits.h>

// `target` is a path, or a name for the user's folder. The file appears whole or not at all. It
// replaces another only with `overwrite`, and never one that the document was read from.
bool document_save(const Document *document, const char *group, const char *target, bool overwrite,
                   char path[PATH_MAX], Problem *problem);
