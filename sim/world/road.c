#include "world/road.h"

#include <math.h>

enum { LONGEST_WALK = 64, MOST_NEIGHBOURS = 1000 };
static const double shoulder = 1.5; // m beyond the edge that keep to the road's plane

static double ahead_of(const Station *station, double x, double y) {
    return station->along_x * (x - station->x) + station->along_y * (y - station->y);
}

static double left_of(const Station *station, double x, double y) {
    return station->along_x * (y - station->y) - station->along_y * (x - station->x);
}

static int last_span(const Road *road) {
    return road->stations - (road->closed ? 1 : 2);
}

// The coordinates come from the two stations' cross lines, so they do not jump at a station.
void road_locate(const Road *road, double x, double y, RoadPoint *point) {
    int i = point->station < last_span(road) ? point->station : last_span(road);
    const Station *from = NULL, *to = NULL;
    double past = 0, short_of = 0;
    for (int left = LONGEST_WALK;; left--) {
        from = &road->station[i];
        to = &road->station[road_wrap(road, i + 1)];
        past = ahead_of(from, x, y);
        short_of = -ahead_of(to, x, y);
        int step = past < 0 ? -1 : short_of < 0 ? 1 : 0;
        if (step == 0 || left == 0 ||
            (!road->closed && (i + step < 0 || i + step > last_span(road))))
            break;
        i = road_wrap(road, i + step);
    }
    if (past < 0)
        *point = (RoadPoint){i, past, left_of(from, x, y), 1};
    else if (!(short_of >= 0))
        *point = (RoadPoint){i, road->spacing - short_of, left_of(to, x, y), 1};
    else {
        double span = past + short_of + 1e-12, share = past / span;
        double bulge = from->curvature * road->spacing * span * share * (1 - share) / 2;
        *point = (RoadPoint){i, share * road->spacing,
                             mix(left_of(from, x, y), left_of(to, x, y), share) - bulge,
                             lesser(road->spacing / span, 10)};
    }
}

static double separation2(const Station *station, Vec3 position) {
    const double steepness = 3; // a metre of height counts for this many on the level
    double x = position.x - station->x, y = position.y - station->y;
    double z = isnan(position.z) ? 0 : steepness * (position.z - station->z);
    return x * x + y * y + z * z;
}

int road_nearby(const Road *road, Vec3 position) {
    const int32_t *end = NULL, *item = buckets_at(&road->buckets, position.x, position.y, &end);
    int best = -1;
    double least = road->reach * road->reach;
    for (int left = MOST_NEIGHBOURS; item < end && left > 0; item++, left--) {
        double here = separation2(&road->station[*item], position);
        best = here < least ? *item : best;
        least = lesser(here, least);
    }
    return best;
}

int road_nearest(const Road *road, Vec3 position) {
    int best = road_nearby(road, position);
    if (best >= 0)
        return best;
    best = 0;
    double least = separation2(road->station, position);
    for (int i = 0, stride = 1 + road->stations / MOST_NEIGHBOURS; i < road->stations;
         i += stride) {
        double here = separation2(&road->station[i], position);
        if (__builtin_expect(here < least, false)) { // a branch, so that no turn waits for the last
            least = here;
            best = i;
        }
    }
    return best;
}

RoadPoint road_point(const Road *road, double distance, double across) {
    if (road->closed && !(distance >= 0 && distance < road->length))
        distance -= road->length * whole_below(distance / road->length);
    int station = (int)clamp(distance / road->spacing, 0, last_span(road));
    return (RoadPoint){station, distance - station * road->spacing, across, 1};
}

Vec3 road_position(const Road *road, const RoadPoint *point, Vec3 *heading) {
    const Station *a = &road->station[point->station];
    const Station *b = &road->station[road_wrap(road, point->station + 1)];
    double share = clamp(point->along / road->spacing, 0, 1);
    Vec3 way = {mix(a->along_x, b->along_x, share), mix(a->along_y, b->along_y, share), 0};
    *heading = way = vec_scale(way, 1 / sqrt(vec_dot(way, way) + 1e-30));
    // The chord lies inside the arc; steering by it would shake the rim at every station.
    double across = point->across - mix(a->curvature, b->curvature, share) * road->spacing *
                                        road->spacing * share * (1 - share) / 2;
    double beyond = point->along - share * road->spacing;
    return (Vec3){mix(a->x, b->x, share) + way.x * beyond - way.y * across,
                  mix(a->y, b->y, share) + way.y * beyond + way.x * across, mix(a->z, b->z, share)};
}

Roadside road_side(const Road *road, const RoadPoint *point) {
    const Roadside *a = &road->station[point->station].side[point->across > 0];
    const Roadside *b = &road->station[road_wrap(road, point->station + 1)].side[point->across > 0];
    double share = clamp(point->along / road->spacing, 0, 1);
    return (Roadside){(float)mix(a->width, b->width, share), (float)mix(a->room, b->room, share),
                      a->barrier, (float)mix(a->kerb, b->kerb, share), a->gravel};
}

double road_strayed(const Road *road, const RoadPoint *point) {
    return greater(fabs(point->across) -
                       road->station[point->station].side[point->across > 0].width,
                   greater(-point->along, point->along - road->spacing));
}

static double plane_height(const Road *road, const RoadPoint *point) {
    const Station *a = &road->station[point->station];
    const Station *b = &road->station[road_wrap(road, point->station + 1)];
    double h = road->spacing, share = clamp(point->along / h, 0, 1), across = point->across;
    double beyond = clamp(point->along - share * h, -RUN_ON, RUN_ON);
    double from_rise = a->rise + a->bank_rise * across, to_rise = b->rise + b->bank_rise * across;
    return hermite(a->z + a->bank * across, from_rise * h, b->z + b->bank * across, to_rise * h,
                   share) +
           beyond * (beyond < 0 ? from_rise : to_rise);
}

// How far a point is into the road's land: 0 at the shoulder, 1 where the terrain takes over.
static double into_land(const Road *road, const RoadPoint *point, double *metres_beyond) {
    Roadside side = road_side(road, point);
    double past_end = greater(greater(-point->along, point->along - road->spacing), 0);
    double out = sqrt(point->across * point->across + past_end * past_end) - side.width - shoulder;
    double land = greater(side.room - side.width - shoulder, 1);
    *metres_beyond = out - land;
    return hermite(0, 0, 1, 0, ramp(out, 0, land));
}

// A quick answer for the usual wheel.
static bool is_well_within(const Road *road, const RoadPoint *point) {
    int side = point->across > 0;
    return point->along > -shoulder / 2 && point->along < road->spacing + shoulder / 2 &&
           fabs(point->across) < road->station[point->station].side[side].width &&
           fabs(point->across) <
               road->station[road_wrap(road, point->station + 1)].side[side].width;
}

// Each part of the road bends the terrain to itself within its own land. Two lands meet without a
// step, except around a crossing, where the neighbour's is eased in.
double road_height(const Road *road, const RoadPoint *point, int neighbour, double x, double y) {
    const double easing = 4; // m
    double beyond = 0, land = is_well_within(road, point) ? 0 : into_land(road, point, &beyond);
    if (land == 0)
        return plane_height(road, point);
    double terrain = terrain_height(&road->terrain, x, y);
    if (beyond <= 0)
        return mix(plane_height(road, point), terrain, land);
    if (neighbour < 0)
        return terrain;
    RoadPoint other = {.station = neighbour};
    road_locate(road, x, y, &other);
    double share = road->station[other.station].crossed ? ramp(beyond, 0, easing) : 1;
    return mix(terrain, plane_height(road, &other), share * (1 - into_land(road, &other, &beyond)));
}

double road_tightest_radius(const Road *road) {
    double bend = 0;
    for (int i = 0; i < road->stations; i++)
        bend = greater(bend, fabs((double)road->station[i].curvature));
    return bend > 1e-5 ? 1 / bend : INFINITY;
}
