// Barriers become chains of straight walls that stand on the ground; cones come singly or in rows.
#include "load/buckets.h"
#include "load/items.h"

#include <stdlib.h>

#define BARRIER_KEYS "points|from|to|offset|height|thickness|layer"
#define CONE_KEYS SPOT_KEYS "|count|spacing|radius|layer"

enum { MOST_BARRIERS = 4096, MOST_PLACED_WALLS = 20000, MOST_NEAR = 500, MOST_HAZARDS = 4096 };
static const double piece = 3;     // m of wall, at most
static const double footing = 0.5; // m that a wall reaches into the ground
static const double smooth = 0.94; // cosine of the sharpest turn that is no corner

typedef struct {
    double height, thickness;
    uint32_t layer;
} Make;

typedef struct {
    Wall *wall;
    int walls, room;
    Make make;
    Vec3 last; // the end of the chain so far
    int chain; // its first wall; -1 before its first point
    Cone *cone;
    int cones;
} Builder;

static void chain_to(Builder *builder, Vec3 point) {
    Vec3 from = builder->last, way = {point.x - from.x, point.y - from.y, 0};
    double length = vec_length(way);
    if (builder->chain >= 0 && length < 0.05)
        return;
    builder->last = point;
    if (builder->chain < 0) {
        builder->chain = builder->walls;
        return;
    }
    if (builder->walls == builder->room) {
        builder->room = 2 * builder->room + 64;
        builder->wall = realloc(builder->wall, (size_t)builder->room * sizeof(Wall));
        if (!builder->wall)
            abort();
    }
    way = vec_unit(way);
    Box box = {vec_scale(vec_add(from, point), 0.5),
               {way, {-way.y, way.x, 0}, {0, 0, 1}},
               {length / 2, builder->make.thickness / 2,
                (builder->make.height + footing + fabs(point.z - from.z) / 2) / 2}};
    box.centre.z += builder->make.height - box.half.z;
    builder->wall[builder->walls++] = (Wall){box,
                                             vec_length((Vec3){box.half.x, box.half.y, 0}),
                                             false,
                                             builder->make.layer,
                                             {from.z, point.z},
                                             builder->make.height};
}

static void chain_end(Builder *builder) {
    for (int i = builder->chain + 1; builder->chain >= 0 && i + 1 < builder->walls; i++) {
        Wall *wall = &builder->wall[i];
        wall->seamless = vec_dot(wall[-1].box.axes.forward, wall->box.axes.forward) > smooth &&
                         vec_dot(wall[1].box.axes.forward, wall->box.axes.forward) > smooth;
    }
    builder->chain = -1;
}

static Vec3 on_road(const Ground *ground, double distance, double offset) {
    Spot spot = TRACK_START;
    spot.distance = distance;
    spot.offset = offset;
    return ground_spot(ground, &spot, &(Locality){.near_zones = false}, &(Vec3){0, 0, 0});
}

static void line_road(const Ground *ground, int side, Builder *builder) {
    const Road *road = &ground->road;
    builder->make = (Make){1, 0.3, 1U << LAYER_BARRIERS};
    int pieces = (int)(road->length / piece) + 1;
    for (int i = 0; i <= pieces; i++) {
        RoadPoint point = road_point(road, road->length * i / pieces, 0);
        double barrier = road->station[point.station].side[side].barrier;
        point.across = (barrier + builder->make.thickness / 2) * (side == SIDE_LEFT ? 1 : -1);
        Vec3 way, place = road_position(road, &point, &way);
        place.z = road_height(road, &point, -1, place.x, place.y) + ground->grade * place.x;
        if (barrier > 0)
            chain_to(builder, place);
        else
            chain_end(builder);
    }
    chain_end(builder);
}

static bool has_room(const Builder *builder, double pieces, Problem *problem) {
    return builder->walls + pieces <= MOST_PLACED_WALLS ||
           problem_set(problem, "barriers may come to %.0f km in all; `run_off` lines a whole road",
                       MOST_PLACED_WALLS * piece / 1000);
}

static bool follow_points(const Site *site, const json_t *points, Builder *builder) {
    Spot spot = TRACK_START;
    double from[2], to[2];
    if (json_array_size(points) < 2)
        return problem_set(
            site->problem,
            "give `points`, two or more [x, y]; or `from`, `to` and `offset` along the road");
    for (size_t i = 1; i < json_array_size(points); i++) {
        if (!item_pair(points, i - 1, from, "[x, y]", site->problem) ||
            !item_pair(points, i, to, "[x, y]", site->problem))
            return false;
        double pieces =
            whole_below(vec_length((Vec3){to[0] - from[0], to[1] - from[1], 0}) / piece) + 1;
        if (!has_room(builder, pieces, site->problem))
            return false;
        for (int k = 0; k <= (int)pieces; k++) {
            spot.x = mix(from[0], to[0], k / pieces);
            spot.y = mix(from[1], to[1], k / pieces);
            chain_to(builder, ground_spot(site->ground, &spot, &(Locality){.near_zones = false},
                                          &(Vec3){0, 0, 0}));
        }
    }
    return true;
}

static bool follow_road(const Site *site, const json_t *item, Builder *builder) {
    const Road *road = &site->ground->road;
    double from = NAN, to = NAN, offset = NAN;
    if (!request_number(item, "from", -WORLD_REACH, WORLD_REACH, &from, site->problem) ||
        !request_number(item, "to", -WORLD_REACH, WORLD_REACH, &to, site->problem) ||
        !request_number(item, "offset", -1000, 1000, &offset, site->problem))
        return false;
    to += road->closed && to < from ? road->length : 0;
    if (!(to > from) || isnan(offset) || request_has_any(item, "points"))
        return problem_set(site->problem,
                           "give `from`, a `to` beyond it, and `offset`; or else `points`");
    double pieces = whole_below((to - from) / piece) + 1;
    if (!has_room(builder, pieces, site->problem))
        return false;
    for (int k = 0; k <= (int)pieces; k++)
        chain_to(builder, on_road(site->ground, mix(from, to, k / pieces), offset));
    return true;
}

static bool read_barrier(const Site *site, json_t *item, void *context) {
    Builder *builder = context;
    int layer = LAYER_BARRIERS;
    builder->make = (Make){1, 0.3, 0};
    if (!request_number(item, "height", 0.2, 100, &builder->make.height, site->problem) ||
        !request_number(item, "thickness", 0.01, 10, &builder->make.thickness, site->problem) ||
        !request_word(item, "layer", LAYER_WORDS, &layer, site->problem))
        return false;
    builder->make.layer = 1U << layer;
    bool ok = request_has_any(item, "from|to|offset")
                  ? follow_road(site, item, builder)
                  : follow_points(site, json_object_get(item, "points"), builder);
    chain_end(builder);
    return ok;
}

// A row runs along the road, or the way of `yaw_deg`; with a `radius` it is a circle.
static bool read_cones(const Site *site, json_t *item, void *context) {
    Builder *builder = context;
    Problem *problem = site->problem;
    double count = 1, spacing = 5, radius = 0;
    int layer = LAYER_CONES;
    Spot spot = TRACK_START;
    Vec3 place, way;
    if (!request_spot(item, &spot, problem) || !item_place(site, item, &place, &way) ||
        !request_number(item, "count", 1, MOST_CONES, &count, problem) ||
        !request_number(item, "spacing", 2 * CONE_RADIUS, 1e4, &spacing, problem) ||
        !request_number(item, "radius", 1, 1e4, &radius, problem) ||
        !request_word(item, "layer", LAYER_WORDS, &layer, problem))
        return false;
    if (builder->cones + (int)count > MOST_CONES)
        return problem_set(problem, "there may be at most %d cones", MOST_CONES);
    bool along_road = isnan(spot.x) && isnan(spot.y) && isnan(spot.yaw) && radius == 0;
    spot.distance = isnan(spot.distance) ? 0 : spot.distance;
    for (int i = 0; i < (int)count; i++) {
        double angle = 2 * PI * i / (int)count;
        Vec3 at = vec_add(
            place, radius > 0 ? vec_scale((Vec3){exact_cos(angle), exact_sin(angle), 0}, radius)
                              : vec_scale(way, spacing * i));
        Spot here = {at.x,
                     at.y,
                     NAN,
                     at.z,
                     along_road ? spot.distance + spacing * i : NAN,
                     along_road ? spot.offset : NAN,
                     false};
        Locality locality;
        at = ground_spot(site->ground, &here, &locality, &(Vec3){0, 0, 0});
        builder->cone[builder->cones++] = (Cone){at, locality.road.station, 1U << layer};
    }
    return true;
}

static void add_hazard(const Ground *ground, Vec3 place, Hazard hazard, Hazard *all, int *count) {
    const double near_road = 2; // m
    Locality locality;
    ground_arrive(ground, place, &locality);
    hazard.x = place.x;
    hazard.y = place.y;
    hazard.distance = road_distance(&ground->road, &locality.road);
    hazard.across = locality.road.across;
    if (ground->road.stations == 0 ||
        fabs(hazard.across) <
            road_side(&ground->road, &locality.road).width + hazard.radius + near_road)
        all[(*count)++] = hazard;
}

// Where there is very much wall, the discs grow fewer and larger.
static void list_hazards(const Site *site, const Builder *builder, int placed) {
    Obstacles *obstacles = &site->ground->obstacles;
    int each = (int)clamp((double)MOST_HAZARDS / (placed + 1), 1, 6);
    Hazard *all = POOL_ARRAY(site->pool, Hazard, each * placed + builder->cones);
    obstacles->hazard = all;
    for (int i = 0; i < builder->cones; i++)
        add_hazard(site->ground, builder->cone[i].position,
                   (Hazard){.radius = CONE_RADIUS, .layer = builder->cone[i].layer, .cone = i}, all,
                   &obstacles->hazards);
    for (int i = 0; i < each * placed; i++) {
        const Wall *wall = &builder->wall[i / each];
        double half = wall->box.half.x / each;
        add_hazard(
            site->ground,
            vec_add(wall->box.centre,
                    vec_scale(wall->box.axes.forward, half * (2 * (i % each) + 1 - each))),
            (Hazard){.radius = greater(half, wall->box.half.y), .layer = wall->layer, .cone = -1},
            all, &obstacles->hazards);
    }
}

static bool index_walls(const Site *site, const Builder *builder) {
    Obstacles *obstacles = &site->ground->obstacles;
    Pool scratch = {0};
    Wall *wall = POOL_ARRAY(site->pool, Wall, builder->walls);
    BucketEntry *entry = POOL_ARRAY(&scratch, BucketEntry, builder->walls);
    for (int i = 0; i < builder->walls; i++) {
        wall[i] = builder->wall[i];
        entry[i] = (BucketEntry){wall[i].box.centre.x, wall[i].box.centre.y,
                                 LARGEST_CAR + wall[i].radius, i};
    }
    obstacles->wall = wall;
    obstacles->walls = builder->walls;
    int fullest = 0;
    const BucketEntry *crowded =
        buckets_build(site->pool, entry, builder->walls, 8, &obstacles->buckets, &fullest);
    bool ok =
        fullest <= MOST_NEAR ||
        problem_blame(site->problem, "barriers",
                      "over %d pieces of barrier stand near x %.0f, y %.0f; give fewer points",
                      MOST_NEAR, crowded->x, crowded->y);
    pool_free(&scratch);
    return ok;
}

bool obstacles_read(const Site *site, json_t *barriers, json_t *cones) {
    Ground *ground = site->ground;
    Builder builder = {
        .chain = -1, .cone = POOL_ARRAY(site->pool, Cone, json_array_size(cones) ? MOST_CONES : 0)};
    bool ok = items_read(site, barriers, "barrier", MOST_BARRIERS, BARRIER_KEYS, read_barrier,
                         &builder) &&
              items_read(site, cones, "cone", MOST_CONES, CONE_KEYS, read_cones, &builder);
    if (ok) {
        ground->obstacles.cone = builder.cone;
        ground->obstacles.cones = builder.cones;
        list_hazards(site, &builder, builder.walls);
        for (int side = SIDE_RIGHT;
             site->track->run_off > 0 && ground->road.stations > 0 && side <= SIDE_LEFT; side++)
            line_road(ground, side, &builder);
        ok = index_walls(site, &builder);
    }
    free(builder.wall);
    return ok;
}
