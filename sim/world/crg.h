// An ASAM OpenCRG road: a grid of heights along (u) and across (v) a reference line. It is constant
// after loading. docs/opencrg.md describes the behaviour.
#pragma once

#include "math/quad.h"

#include <stdbool.h>
#include <stdint.h>

// The values are those of BORDER_MODE_U and BORDER_MODE_V.
typedef enum { CRG_ZERO = 1, CRG_KEEP, CRG_REPEAT, CRG_MIRROR } CrgBorderMode;

typedef struct {
    CrgBorderMode mode;
    double offset;
} CrgBorder;

typedef struct {
    double along_x, along_y; // unit direction of rising u beyond this end
    double smoothing;        // length of the zone in which heights fade to `smooth_height`
    double smooth_height;
} CrgEnd;

typedef struct {
    double v, per_width; // the width is that to the next long section
} CrgSection;

// Rows of similar height share a level, which keeps the grid's floats precise on a mountain.
typedef struct {
    float height;
    int last_row;
} CrgLevel;

typedef struct {
    double u_first, u_last, v_right, v_left; // v_right < v_left
    double du, dv;                           // row spacing; the finest spacing of the long sections
    bool closed;                             // the reference line is continued as a closed track
    double lap;      // if closed, the period in u (it includes any gap between the ends)
    uint64_t digest; // of the file's bytes

    double u_seam; // if closed, a lap runs from here, at or before u_first
    int rows, columns;
    double per_du, per_dv;
    double *x, *y; // the reference line, a point a row
    CrgEnd start, end;
    CrgBorder border_u, border_v;

    // A height is lift + level[row].height + cell[row * columns + column], slope and banking
    // included. A spare row and cell of zeros follow the last row.
    double lift;
    CrgLevel *level;
    float *cell;

    bool even; // the long sections are all dv apart
    CrgSection *section;
    int *column_near; // for each of the equal strips of the width, a column at or right of it
    double strips_per_metre;

    char *summary;
} Crg;

typedef struct {
    double u, v;
    float along_x, along_y; // unit direction of rising u here
    float stretch;          // metres of u for each metre along that direction at this v; 0.1 to 10
} CrgPlace;

// Starts from place->u and stays on that part of the road, so a crossing is never mistaken. On a
// closed track the answer lies from u_seam to u_seam + lap. It is finite for any arguments.
void crg_locate(const Crg *road, double x, double y, CrgPlace *place);

static inline double crg_middle(const Crg *road) {
    return (road->v_right + road->v_left) / 2;
}

void crg_point(const Crg *road, double u, double v, double *x, double *y);

// With reference height, banking, border modes, offsets and smoothing zones. Always finite.
double crg_height(const Crg *road, double u, double v);

enum { LONGEST_LINE = 64 };

// Four lines of points: height[k] = crg_height(u0 + u + k du, v + k dv) - z0, to float rounding.
void crg_sample(const Crg *road, double u0, double z0, Quad u, Quad v, Quad du, Quad dv, int count,
                Quad *height);
