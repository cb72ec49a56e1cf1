// Smooth tables, made from curves when the model is built.
#pragma once

#include "curve.h"
#include "math/quad.h"

enum { TABLE_CELLS = 64 };

// Four functions of one argument as a uniform quadratic B-spline. Slopes turn into forces by
// virtual work, so they must not jump as those of straight segments do.
typedef struct {
    double first;
    double cells_per_unit;
    Quad node[TABLE_CELLS + 3];
} QuadTable;

static inline Quad quad_table_at(const QuadTable *table, double x, Quad *slope) {
    double place = clamp((x - table->first) * table->cells_per_unit, 0, TABLE_CELLS) + 0.5;
    int cell = (int)place;
    float t = (float)(place - cell - 0.5);
    const Quad *node = &table->node[cell];
    Quad rise = (node[2] - node[0]) * 0.5F;
    Quad bend = (node[2] + node[0]) - 2 * node[1];
    *slope = (rise + bend * t) * (float)table->cells_per_unit;
    return node[1] + rise * t + bend * (0.125F + 0.5F * t * t);
}

typedef Quad (*QuadFunction)(const void *context, double x);

// Fills the table so that it reproduces any quadratic exactly.
static inline void quad_table_fill(QuadTable *table, double first, double last,
                                   QuadFunction function, const void *context) {
    double cell = (last - first) / TABLE_CELLS;
    table->first = first;
    table->cells_per_unit = 1 / cell;
    for (int i = 0; i < TABLE_CELLS + 3; i++) {
        double x = first + (i - 1) * cell;
        Quad here = function(context, x);
        Quad bend = (function(context, x - cell) + function(context, x + cell)) - 2 * here;
        table->node[i] = here - bend * 0.125F;
    }
}
