#include "service/geometry.h"

#include "load/requests.h"
#include "zmq/codec.h"

enum { MOST_LINE_POINTS = 20000, MOST_PROBES = 50000 };

static json_t *vector_json(Vec3 vector) {
    return json_pack("[fff]", vector.x, vector.y, vector.z);
}

static json_t *material_json(const Covering *covering) {
    return word_json(MATERIAL_WORDS, covering->material[0]);
}

// A map of lists, one for each of the names.
static json_t *table_open(const char *names) {
    json_t *table = json_object();
    int length = 0;
    const char *name = NULL;
    for (int i = 0; (name = word_at(names, i, &length)); i++)
        json_object_setn_new(table, name, (size_t)length, json_array());
    return table;
}

static void table_add_row(json_t *table, const double *row, size_t count) {
    void *column = json_object_iter(table);
    for (size_t i = 0; i < count; i++, column = json_object_iter_next(table, column))
        json_array_append_new(json_object_iter_value(column), json_real(row[i]));
}
#define TABLE_ADD(table, ...) \
    table_add_row(table, (double[]){__VA_ARGS__}, sizeof((double[]){__VA_ARGS__}) / sizeof(double))

static json_t *line_json(const Ground *ground) {
    const Road *road = &ground->road;
    json_t *line = table_open("distance|x|y|z|yaw|curvature|bank|right|left|kerb_right|kerb_left|"
                              "barrier_right|barrier_left|gravel_right|gravel_left");
    int stride = 1 + (road->stations - 2) / (MOST_LINE_POINTS - 1);
    for (int next = 0; next < road->stations + stride - 1; next += stride) {
        int i = next < road->stations ? next : road->stations - 1;
        const Station *at = &road->station[i];
        const Roadside *right = &at->side[SIDE_RIGHT], *left = &at->side[SIDE_LEFT];
        TABLE_ADD(line, i * road->spacing, at->x, at->y, at->z + ground->grade * at->x,
                  atan2((double)at->along_y, at->along_x), at->curvature, atan((double)at->bank),
                  right->width, left->width, right->kerb, left->kerb, right->barrier, left->barrier,
                  right->gravel, left->gravel);
    }
    return line;
}

static json_t *outline_json(const Outline *outline) {
    double length = 2.0 * outline->half_length, width = 2.0 * outline->half_width;
    if (outline->kind == OUTLINE_STRETCH)
        return json_pack("{sssfsfsfsf}", "shape", "stretch", "from", outline->x - length / 2, "to",
                         outline->x + length / 2, "offset", outline->y, "width", width);
    if (outline->kind == OUTLINE_RING)
        return json_pack("{sssfsfsfsf}", "shape", "ring", "x", outline->x, "y", outline->y,
                         "radius", length / 2, "inner_radius", (double)outline->inner_radius);
    return json_pack("{sssfsfsfsfsf}", "shape", "box", "x", outline->x, "y", outline->y, "yaw",
                     atan2((double)outline->along_y, outline->along_x), "length", length, "width",
                     width);
}

static json_t *zones_json(const Ground *ground) {
    json_t *zones = json_array();
    for (const Zone *zone = ground->zone; zone < ground->zone + ground->zones; zone++) {
        const Relief *relief = &zone->relief;
        json_t *entry = outline_json(&zone->outline);
        json_object_update_new(
            entry, json_pack("{soso?sosfsfsf}", "name", codec_text(zone->name), "material",
                             zone->has_covering ? material_json(&zone->covering) : NULL, "relief",
                             word_json(RELIEF_WORDS, (int)relief->kind), "height",
                             relief->kind ? relief->height : 0.0, "pitch", (double)relief->pitch,
                             "edge", (double)relief->edge));
        json_array_append_new(zones, entry);
    }
    return zones;
}

static json_t *decks_json(const Ground *ground) {
    json_t *decks = json_array();
    for (const Deck *deck = ground->deck; deck < ground->deck + ground->decks; deck++)
        json_array_append_new(
            decks, json_pack("{sosbsfsfsosb}", "name", codec_text(deck->name), "round", deck->round,
                             "length", 2 * deck->half_length, "width", 2 * deck->half_width,
                             "material", material_json(&deck->covering), "posts", deck->has_posts));
    return decks;
}

static json_t *walls_json(const Obstacles *obstacles) {
    json_t *walls = table_open("x0|y0|z0|x1|y1|z1|height|thickness");
    for (const Wall *wall = obstacles->wall; wall < obstacles->wall + obstacles->walls; wall++) {
        Vec3 middle = wall->box.centre, half = vec_scale(wall->box.axes.forward, wall->box.half.x);
        TABLE_ADD(walls, middle.x - half.x, middle.y - half.y, wall->foot[0], middle.x + half.x,
                  middle.y + half.y, wall->foot[1], wall->height, 2 * wall->box.half.y);
    }
    return walls;
}

static json_t *vehicle_json(const char *name, const Car *car) {
    const Chassis *chassis = &car->chassis;
    const BodyParameters *body = &chassis->body;
    const EngineParameters *engine = &car->powertrain.engine;
    json_t *hubs = json_array(), *radii = json_array();
    for (int i = 0; i < WHEELS; i++) {
        json_array_append_new(hubs, vector_json(vec4_lane(chassis->hub, i)));
        json_array_append_new(radii, json_real(chassis->tyre.unloaded_radius[i]));
    }
    return json_pack(
        "{sososososososfsfsfsfsfsisb}", "name", codec_text(name), "size",
        vector_json(vec_scale(chassis->hull.half, 2)), "centre", vector_json(chassis->hull.centre),
        "head", vector_json((Vec3){body->head_x, body->head_y, body->head_z}), "hubs", hubs,
        "radii", radii, "mass", body->mass, "lock", chassis->steering.lock, "steering_ratio",
        chassis->steering.ratio, "idle_rpm", engine->idle / RPM, "limit_rpm", engine->limit / RPM,
        "gears", car->powertrain.gearbox.ratios.count, "electric", is_electric(&car->powertrain));
}

static json_t *platform_json(const Setup *setup) {
    const Platform *platform = &setup->model->platform;
    if (platform->limits.count == 0)
        return json_null();
    json_t *base = json_array(), *top = json_array(), *reach = json_array();
    for (int i = 0; i < platform->legs; i++) {
        Vec3 under = vec_sub(platform->top[i], (Vec3){0, 0, 2 * platform->parameters.stroke});
        json_array_append_new(base,
                              vector_json(platform->moves[SURGE] ? platform->base[i] : under));
        json_array_append_new(top, vector_json(platform->top[i]));
    }
    for (int axis = SURGE; axis <= YAW; axis++)
        json_array_append_new(reach, json_real(platform->reach.axis[axis] +
                                               (axis == YAW ? platform->reach.axis[SLIDE] : 0)));
    return json_pack("{sososo}", "base", base, "top", top, "reach", reach);
}

// The part that can change without a new world.
static json_t *settings_json(const Setup *setup) {
    const Model *model = setup->model;
    json_t *vehicles = json_array();
    for (int kind = 0; kind < model->kinds; kind++)
        json_array_append_new(
            vehicles, vehicle_json(setup_vehicle_name(setup, kind), model_car(model, kind)));
    return json_pack("{sosososo}", "material", material_json(&model->ground.paving), "verge",
                     material_json(&model->ground.verge), "platform", platform_json(setup),
                     "vehicles", vehicles);
}

bool geometry_settings_differ(const Setup *one, const Setup *other) {
    json_t *first = settings_json(one), *second = settings_json(other);
    bool differ = !json_equal(first, second);
    json_decref(first);
    json_decref(second);
    return differ;
}

json_t *geometry_of_track(const Setup *setup) {
    const Ground *ground = &setup->model->ground;
    json_t *sectors = json_array(), *cones = json_array();
    for (int i = 0; i < ground->sectors; i++)
        json_array_append_new(sectors, json_real(ground->sector_start[i]));
    for (int i = 0; i < ground->obstacles.cones; i++)
        json_array_append_new(cones, vector_json(ground->obstacles.cone[i].position));
    const char *name = document_source(&setup->document, "track");
    json_t *track = json_pack(
        "{sosssbsfsfsosososososo}", "name", codec_text(name ? name : ""), "kind",
        ground->crg             ? "crg"
        : ground->road.stations ? "centre_line"
                                : "plane",
        "closed", ground->road.closed, "length", ground->road.length, "grade", ground->grade,

        "sectors", sectors, "line", line_json(ground), "zones", zones_json(ground), "decks",
        decks_json(ground), "walls", walls_json(&ground->obstacles), "cones", cones);
    json_object_update_new(track, settings_json(setup));
    return track;
}

json_t *geometry_probe(const Ground *ground, const json_t *request, Problem *problem) {
    bool on_map = request_has_any(request, "x|y");
    const json_t *first = json_object_get(request, on_map ? "x" : "distance"),
                 *second = json_object_get(request, on_map ? "y" : "offset");
    size_t count = json_array_size(first);
    bool ok = json_is_array(first) && json_is_array(second) && json_array_size(second) == count &&
              count <= MOST_PROBES && !(on_map && request_has_any(request, "distance|offset"));
    json_t *points = table_open("x|y|z"), *materials = json_array();
    for (size_t i = 0; ok && i < count; i++) {
        const json_t *a = json_array_get(first, i), *b = json_array_get(second, i);
        Spot spot = TRACK_START;
        *(on_map ? &spot.x : &spot.distance) = json_number_value(a);
        *(on_map ? &spot.y : &spot.offset) = json_number_value(b);
        const json_t *level = json_array_get(json_object_get(request, "z"), i);
        spot.z = json_is_number(level) ? json_number_value(level) : NAN;
        ok = json_is_number(a) && json_is_number(b) && fabs(json_number_value(a)) <= WORLD_REACH &&
             fabs(json_number_value(b)) <= WORLD_REACH;
        if (!ok)
            break;
        Locality locality;
        Vec3 heading, place = ground_spot(ground, &spot, &locality, &heading);
        TABLE_ADD(points, place.x, place.y, place.z);
        json_array_append_new(materials, json_integer(ground_material(ground, &locality, place)));
    }
    json_object_set_new(points, "material", materials);
    if (ok)
        return points;
    json_decref(points);
    problem_set(
        problem,
        "give the lists x and y, or distance and offset, with up to %d numbers in metres each",
        MOST_PROBES);
    return NULL;
}
