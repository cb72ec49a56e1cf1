// How stiff a tyre's carcass is. A slip stiffness over its spring is a relaxation length.
#pragma once

#include "vehicle/magic_formula.h"

typedef struct {
    Quad x, y;  // N/m
    Quad twist; // N·m/rad
} CarcassSprings;

// At one load. A car keeps those of its static loads: a spring that stiffened while it was bent
// would make energy.
CarcassSprings carcass_springs(const MagicFormula *c, Quad fz);
