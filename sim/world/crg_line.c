// Between x, y and u, v. As in the ASAM OpenCRG C API, the reference line is a polygon, v is the
// distance from a segment, and a row lies square to the chord between its two neighbours.
#include "world/crg_range.h"

#include <math.h>

enum { MOST_STEPS = 96 };

typedef struct {
    double x, y;
} Flat;

static inline double flat_dot(Flat a, Flat b) {
    return a.x * b.x + a.y * b.y;
}

static inline double flat_cross(Flat a, Flat b) {
    return a.x * b.y - a.y * b.x;
}

static inline Flat from_row(const Crg *road, int row, Flat point) {
    return (Flat){point.x - road->x[row], point.y - road->y[row]};
}

static inline Flat chord(const Crg *road, int from, int to) {
    return from_row(road, from, (Flat){road->x[to], road->y[to]});
}

static inline Flat tangent(const Crg *road, int row) {
    return chord(road, row - (row > 0), row + (row < road->rows - 1));
}

// How far a point lies past a segment's first row and short of its second, in segment lengths,
// on a parallel to the segment.
typedef struct {
    double past, short_of;
} Span;

static inline Span span_in(const Crg *road, int row, Flat point) {
    Flat along = chord(road, row, row + 1);
    Flat first = tangent(road, row), second = tangent(road, row + 1);
    return (Span){flat_dot(from_row(road, row, point), first) / flat_dot(along, first),
                  -flat_dot(from_row(road, row + 1, point), second) / flat_dot(along, second)};
}

// Newton's method on the segment's number, within a shrinking bracket. The first steps are short,
// so as not to leap to another part of the road.
static int find_segment(const Crg *road, int row, Flat point, Span *span) {
    const double first_reach = 4; // metres
    double reach = greater(first_reach * road->per_du, 1);
    int least = 0, most = road->rows - 2;
    // Taking the road as straight needs no division, and from nearby it usually hits.
    double straight = flat_dot(from_row(road, row, point), chord(road, row, row + 1)) *
                      (road->per_du * road->per_du);
    if (straight < 0 || straight > 1)
        row = (int)clamp(row + clamp(straight, -reach, reach), least, most);
    for (int step = 0;; step++) {
        *span = span_in(road, row, point);
        if (span->past < 0)
            most = row - 1;
        else if (span->short_of < 0)
            least = row + 1;
        else
            return row;
        if (least > most || step == MOST_STEPS)
            return row;
        double ahead = span->past / clamp(span->past + span->short_of, 0.5, 2);
        row = (int)clamp(row + clamp(ahead, -reach, reach), least, most);
        reach *= 1.5;
    }
}

static void place_in_segment(const Crg *road, int row, Flat point, Span span, CrgPlace *place) {
    Flat along = chord(road, row, row + 1);
    double per_length = 1 / sqrt(flat_dot(along, along));
    // Rows cross at a bend's centre, where u has no meaning.
    double per_span = 1 / greater(span.past + span.short_of, 1e-9);
    *place = (CrgPlace){.u = road->u_first + (row + clamp(span.past * per_span, 0, 1)) * road->du,
                        .v = flat_cross(along, from_row(road, row, point)) * per_length,
                        .along_x = (float)(along.x * per_length),
                        .along_y = (float)(along.y * per_length),
                        .stretch = (float)clamp(road->du * per_length * per_span, 0.1, 10)};
}

static void place_beyond(const Crg *road, bool before, Flat point, CrgPlace *place) {
    const CrgEnd *end = before ? &road->start : &road->end;
    Flat along = {end->along_x, end->along_y};
    Flat offset = from_row(road, before ? 0 : road->rows - 1, point);
    *place = (CrgPlace){.u = (before ? road->u_first : road->u_last) + flat_dot(along, offset),
                        .v = flat_cross(along, offset),
                        .along_x = (float)along.x,
                        .along_y = (float)along.y,
                        .stretch = 1};
}

static void locate_from(const Crg *road, int row, Flat point, CrgPlace *place) {
    Span span;
    row = find_segment(road, row, point, &span);
    bool before = row == 0 && span.past < 0;
    if (before || (row == road->rows - 2 && span.short_of < 0))
        place_beyond(road, before, point, place);
    else
        place_in_segment(road, row, point, span, place);
}

void crg_locate(const Crg *road, double x, double y, CrgPlace *place) {
    Flat point = {crg_bounded(x), crg_bounded(y)};
    locate_from(road, crg_segment_at(road, crg_within_lap(road, place->u)), point, place);
    double lap_end = road->u_seam + road->lap;
    if (!road->closed || (place->u >= road->u_seam && place->u <= lap_end))
        return;
    locate_from(road, place->u > lap_end ? 0 : road->rows - 2, point, place);
    // Outside a kink at the seam is a wedge that belongs to neither end.
    place->u = clamp(place->u, road->u_seam, lap_end);
}

// Where a row meets the parallel to `along` at distance v.
static Flat on_row(const Crg *road, int row, Flat along, double v) {
    Flat forward = tangent(road, row);
    double reach = v * sqrt(flat_dot(along, along)) / flat_dot(along, forward);
    return (Flat){road->x[row] - reach * forward.y, road->y[row] + reach * forward.x};
}

void crg_point(const Crg *road, double u, double v, double *x, double *y) {
    u = crg_within_lap(road, u);
    bool before = u < road->u_first;
    if (before || u > road->u_last) {
        const CrgEnd *end = before ? &road->start : &road->end;
        int row = before ? 0 : road->rows - 1;
        double beyond = u - (before ? road->u_first : road->u_last);
        *x = road->x[row] + beyond * end->along_x - v * end->along_y;
        *y = road->y[row] + beyond * end->along_y + v * end->along_x;
        return;
    }
    int row = crg_segment_at(road, u);
    Flat along = chord(road, row, row + 1);
    Flat first = on_row(road, row, along, v), second = on_row(road, row + 1, along, v);
    double share = crg_row_position(road, u) - row;
    *x = mix(first.x, second.x, share);
    *y = mix(first.y, second.y, share);
}
