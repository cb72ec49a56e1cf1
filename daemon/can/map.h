// A map file: what the signals of someone else's DBC mean to Trackrod.
#pragma once

#include "can/plan.h"

// Reads the DBC at `dbc`, or if that is NULL the one that the map names, and maps it.
bool map_read(const char *path, const char *dbc, CanPlan *plan, Problem *problem);

// Whether a YAML file is a map, by its keys.
bool map_is_one(const char *path);

bool dbc_read(const char *path, Dbc *dbc, Problem *problem);
