#include "load/items.h"

#define ZONE_KEYS \
    "name|" SPOT_KEYS "|length|width|radius|inner_radius|from|to|material|grip|drag|wind|gravity|" \
    "teleport|repair|relief|height|pitch|edge"

static bool read_stretch(const Site *site, const json_t *item, Outline *outline) {
    const Road *road = &site->ground->road;
    Problem *problem = site->problem;
    double from = NAN, to = NAN, width = 400, offset = 0;
    if (!request_number(item, "from", -WORLD_REACH, WORLD_REACH, &from, problem) ||
        !request_number(item, "to", -WORLD_REACH, WORLD_REACH, &to, problem) ||
        !request_number(item, "width", 0.01, 1e5, &width, problem) ||
        !request_number(item, "offset", -1e5, 1e5, &offset, problem))
        return false;
    if (request_has_any(item, "x|y|distance|length|radius"))
        return problem_set(
            problem,
            "`from` and `to` place it along the road; leave out x, y, distance, length and radius");
    if (road->closed && !(from >= 0 && from <= road->length && to >= 0))
        return problem_set(problem, "give `from` and `to` within the lap of %.0f m", road->length);
    // It may cross the line. An end that is more than a lap on stands for the end of the lap.
    if (road->closed)
        to = to < from ? to + road->length : to > from + road->length ? road->length : to;
    if (!(to > from))
        return problem_set(problem, "give `from`, and a `to` that lies beyond it");
    double middle = (from + to) / 2;
    *outline = (Outline){OUTLINE_STRETCH,
                         road->closed && middle > road->length ? middle - road->length : middle,
                         offset, .half_length = (float)(to - from) / 2, (float)width / 2};
    return true;
}

static bool read_outline(const Site *site, const json_t *item, Outline *outline) {
    if (request_has_any(item, "from|to"))
        return read_stretch(site, item, outline);
    Problem *problem = site->problem;
    bool round = json_object_get(item, "radius");
    double length = 0, width = 0, inner = 0, half = round ? 1 : 0.5;
    Vec3 place, heading;
    if (!item_place(site, item, &place, &heading) ||
        !item_size(item, round ? "radius" : "length", &length, problem) ||
        !item_size(item, round ? "radius" : "width", &width, problem) ||
        !request_number(item, "inner_radius", 0, round ? length : 0, &inner, problem))
        return false;
    *outline = (Outline){round ? OUTLINE_RING : OUTLINE_BOX,
                         place.x,
                         place.y,
                         (float)heading.x,
                         (float)heading.y,
                         (float)(length * half),
                         (float)(width * half),
                         (float)inner};
    return true;
}

static bool read_relief(const json_t *item, Relief *relief, Problem *problem) {
    int kind = request_has_any(item, "height") ? RELIEF_BLOCK : RELIEF_NONE;
    if (!request_word(item, "relief", RELIEF_WORDS, &kind, problem))
        return false;
    double height = kind == RELIEF_COBBLES ? 0.025 : NAN, pitch = kind == RELIEF_COBBLES ? 0.18 : 1,
           edge = 0;
    if (!request_number(item, "height", -1000, 1000, &height, problem) ||
        !request_number(item, "pitch", 0.05, 1000, &pitch, problem) ||
        !request_number(item, "edge", 0, 1e4, &edge, problem))
        return false;
    *relief = (Relief){(ReliefKind)kind, (float)height, (float)pitch, (float)edge};
    return kind == RELIEF_NONE || !isnan(height) ||
           problem_set(problem, "a relief needs a `height`");
}

static bool read_wind(const json_t *wind, Vec3 *velocity, Problem *problem) {
    double part[3] = {0};
    bool ok = json_array_size(wind) == 2 || json_array_size(wind) == 3;
    for (size_t i = 0; ok && i < json_array_size(wind); i++) {
        part[i] = json_number_value(json_array_get(wind, i));
        ok = json_is_number(json_array_get(wind, i)) && fabs(part[i]) <= 100;
    }
    *velocity = (Vec3){part[0], part[1], part[2]};
    return ok || problem_set(problem, "wind must be [x, y] or [x, y, z], each up to 100 m/s");
}

static bool read_zone(const Site *site, json_t *item, void *context) {
    Zone **next = context, *zone = (*next)++;
    Problem *problem = site->problem;
    json_t *wind = json_object_get(item, "wind"), *target = json_object_get(item, "teleport");
    *zone = (Zone){.has_wind = wind, .teleports = target, .gravity = NAN, .target = TRACK_START};
    zone->target.follows_road = true;
    int material = -1;
    double grip = 1;
    bool ok = item_name(item, zone->name, problem) && read_outline(site, item, &zone->outline) &&
              read_relief(item, &zone->relief, problem) &&
              request_word(item, "material", MATERIAL_WORDS, &material, problem) &&
              request_number(item, "grip", 0, 2, &grip, problem) &&
              request_number(item, "drag", 0, 50, &zone->drag, problem) &&
              request_number(item, "gravity", 0, 30, &zone->gravity, problem) &&
              request_flag(item, "repair", &zone->repairs, problem) &&
              (!wind || read_wind(wind, &zone->wind, problem)) &&
              (!target || (request_has_only(target, SPOT_KEYS, problem) &&
                           request_spot(target, &zone->target, problem)));
    zone->grip = (float)grip;
    zone->has_covering = material >= 0;
    if (zone->has_covering)
        zone->covering = covering_of(site->track, material);
    return ok;
}

bool zones_read(const Site *site, json_t *list) {
    int count = (int)lesser((double)json_array_size(list), MOST_ZONES);
    Zone *first = POOL_ARRAY(site->pool, Zone, count), *next = first;
    if (!items_read(site, list, "zone", MOST_ZONES, ZONE_KEYS, read_zone, &next))
        return false;
    site->ground->zone = first;
    site->ground->zones = count;
    return true;
}
