// A road's centre line, as evenly spaced stations. Every search walks on from the last station, so
// its cost does not grow with the road, and a crossing road is never mistaken for this one.
#pragma once

#include "math/vector.h"
#include "world/buckets.h"
#include "world/terrain.h"

#include <stdbool.h>

enum { SIDE_RIGHT, SIDE_LEFT };
#define RUN_ON 30.0     // m beyond an open end over which the terrain keeps the road's grade
#define KERB_WIDTH 1.0F // m, outside the road's edge

typedef struct {
    float width;
    float room;    // from the centre line to where the terrain takes over
    float barrier; // from the centre line; 0 for none
    float kerb;    // share of its full height
    bool gravel;   // between the kerb and the barrier
} Roadside;

typedef struct {
    double x, y, z;
    float along_x, along_y; // unit tangent
    float curvature;        // left positive
    float rise;             // of z, for each metre along
    float bank, bank_rise;  // rise for each metre to the left, and its change along
    Roadside side[2];
    bool crossed; // near here another part of the road crosses, so their lands overlap
} Station;

typedef struct {
    const Station *station;
    int stations; // 0 on open ground
    bool closed, level;
    double spacing, length;
    Buckets buckets; // some of the stations, each within `reach` of the cell
    double reach;
    Terrain terrain;
} Road;

// Road coordinates.
typedef struct {
    int32_t station; // the last before the point
    double along;    // from there; it runs on beyond an open road's ends
    double across;   // to the left
    double stretch;  // metres of centre line for each metre driven here
} RoadPoint;

static inline int road_wrap(const Road *road, int station) {
    if (station >= 0 && station < road->stations)
        return station;
    if (!road->closed)
        return station < 0 ? 0 : road->stations - 1;
    station %= road->stations;
    return station < 0 ? station + road->stations : station;
}

static inline double road_distance(const Road *road, const RoadPoint *point) {
    return point->station * road->spacing + point->along;
}

// The shorter way round, for a difference of lap distances.
static inline double road_gap(const Road *road, double difference) {
    if (!road->closed)
        return difference;
    return difference > road->length / 2    ? difference - road->length
           : difference < -road->length / 2 ? difference + road->length
                                            : difference;
}

// Starts from point->station.
void road_locate(const Road *road, double x, double y, RoadPoint *point);

// A station within a few of the nearest, on the level closest to z unless that is NAN. Returns -1
// if none is within the road's `reach`.
int road_nearby(const Road *road, Vec3 position);

// The same at any distance, at the cost of looking at all if none is near.
int road_nearest(const Road *road, Vec3 position);

RoadPoint road_point(const Road *road, double distance, double across);

// Where a point lies, with the centre line's height, and the level unit vector along the road.
Vec3 road_position(const Road *road, const RoadPoint *point, Vec3 *heading);

// The side that the point lies on.
Roadside road_side(const Road *road, const RoadPoint *point);

// Beyond the edge, or an open road's end, by so many metres.
double road_strayed(const Road *road, const RoadPoint *point);

// The smooth height of a centre line's road, or of the land beside it, at the point (x, y).
// `neighbour` is a station of another part of the road that may be near, or -1.
double road_height(const Road *road, const RoadPoint *point, int neighbour, double x, double y);

// Infinite for a straight road.
double road_tightest_radius(const Road *road);
