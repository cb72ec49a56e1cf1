#pragma once

#include "setup.h"

// The library stays loaded until the program ends.
bool plugin_load(const char *path, const char *argument, Plugin *plugin, Problem *problem);

// The one that a setup names; without one, the path is empty. Problems are located in its document.
bool plugin_find(const Setup *setup, char path[PATH_MAX], Problem *problem);
bool plugin_load_for(const Setup *setup, Plugin *plugin, Problem *problem);
