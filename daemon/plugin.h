#pragma once

#include "setup.h"

// The library stays loaded until the program ends.
bool plugin_load(const char *path, const char *argument, Plugin *plugin, Problem *problem);

// The one that a setup names, if any. Problems are located in its document.
bool plugin_load_for(const Setup *setup, Plugin *plugin, Problem *problem);
