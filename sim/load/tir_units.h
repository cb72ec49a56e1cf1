// The [UNITS] section of a tyre property file.
#pragma once

#include "load/tir_text.h"
#include "parameter.h"

// Each is the file's unit in SI.
typedef struct {
    double length, force, angle, mass, time, pressure;
} TirUnits;

// Units that the file does not name are SI, but its pressure is its force over its length squared.
bool tir_units_read(const TirText *file, TirUnits *given);

// What takes a tyre parameter from the file's units to SI.
double tir_units_scale(const TirUnits *given, const Parameter *row);
