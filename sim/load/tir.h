// Tyre property files (.tir) of PAC2002 and MF-Tyre 5.0 to 6.2, into a tyre's parameters.
#pragma once

#include "problem.h"
#include "vehicle/tyre_parameters.h"

#define TIR_ROW(kind, name, ...) TIR_##name,
enum { TYRE_PARAMETERS(TIR_ROW, TIR_ROW) TIR_ROWS };

typedef struct {
    int line[TIR_ROWS]; // where each row of the table was set, or 0
    int fault;          // the line of a problem
} TirOrigins;

bool tir_is_named(const char *path);

// `tyre` must hold the table's defaults. A required value may stay unset, for another file to give.
// `text` ends in a NUL, and is spoilt.
bool tir_read(char *text, size_t size, TyreParameters *tyre, TirOrigins *origins, Problem *problem);
