#include "load/items.h"

#include <stdio.h>

#define DECK_KEYS \
    "name|" SPOT_KEYS "|length|width|radius|material|move|belt|belt_mass|road_load|tether|posts"
#define AXIS_KEYS "x|y|z|roll_deg|pitch_deg|yaw_deg"
#define MOTION_KEYS "rate|amplitude|frequency|end_frequency|sweep_time|phase_deg|keys|repeat"

static const double fastest_post = 15; // m/s
static const double least_arm = 3;     // m: a car turns with a deck that is smaller than itself

// Rates that never overshoot a key (Fritsch and Butland 1984). It starts and ends at rest.
static void find_rates(MotionKey *key, int keys) {
    for (MotionKey *at = key + 1; at + 1 < key + keys; at++) {
        double before = (at->value - at[-1].value) / (at->time - at[-1].time);
        double after = (at[1].value - at->value) / (at[1].time - at->time);
        at->rate = before * after > 0 ? 2 * before * after / (before + after) : 0;
    }
}

static bool read_keys(const Site *site, const json_t *list, double scale, Motion *motion) {
    bool constant = json_is_number(list);
    motion->keys = constant ? 2 : (int)json_array_size(list);
    MotionKey *key = POOL_ARRAY(site->pool, MotionKey, motion->keys);
    motion->key = key;
    if (motion->keys < 2 || fabs(json_number_value(list)) > WORLD_REACH)
        return problem_set(site->problem,
                           "give a number, two or more [time, value], or a map with " MOTION_KEYS);
    for (int i = 0; i < motion->keys; i++) {
        double pair[2] = {i, json_number_value(list)};
        if (!constant && !item_pair(list, (size_t)i, pair, "[time, value]", site->problem))
            return false;
        key[i] = (MotionKey){pair[0], pair[1] * scale, 0};
        if (i > 0 && key[i].time < key[i - 1].time + 1e-4)
            return problem_set(site->problem, "the time %g follows %g; times must rise",
                               key[i].time, key[i - 1].time);
    }
    find_rates(key, motion->keys);
    return !motion->repeats || key[0].value == key[motion->keys - 1].value ||
           problem_set(site->problem, "to repeat, it must end at the value that it began with");
}

static bool read_wave(const json_t *map, Motion *motion, Problem *problem) {
    double frequency = NAN, end_frequency = NAN, phase = 0;
    if (!request_number(map, "frequency", 0, 100, &frequency, problem) ||
        !request_number(map, "end_frequency", 0, 100, &end_frequency, problem) ||
        !request_number(map, "sweep_time", 0.01, 1e6, &motion->sweep_time, problem) ||
        !request_number(map, "phase_deg", -360, 360, &phase, problem))
        return false;
    motion->frequency = 2 * PI * frequency;
    motion->end_frequency = 2 * PI * end_frequency;
    motion->phase = phase * DEGREE;
    if (isnan(frequency) == request_has_any(map, "amplitude"))
        return problem_set(problem, "`amplitude` and `frequency` go together");
    return isnan(end_frequency) == (motion->sweep_time == 0) ||
           problem_set(problem, "`end_frequency` and `sweep_time` go together");
}

static bool read_motion(const Site *site, const json_t *owner, const char *name, double scale,
                        Motion *motion) {
    Problem *problem = site->problem;
    json_t *given = json_object_get(owner, name), *keys = json_object_get(given, "keys");
    bool ok = !given ||
              (json_is_object(given)
                   ? request_has_only(given, MOTION_KEYS, problem) &&
                         request_number(given, "rate", -360, 360, &motion->rate, problem) &&
                         request_number(given, "amplitude", 0, 1e4, &motion->amplitude, problem) &&
                         request_flag(given, "repeat", &motion->repeats, problem) &&
                         read_wave(given, motion, problem) &&
                         (!keys || read_keys(site, keys, scale, motion))
                   : read_keys(site, given, scale, motion));
    motion->rate *= scale;
    motion->amplitude *= scale;
    return ok || problem_prefix(problem, "%s: ", name);
}

// A map of motions, whose names are the `words`. Those from `first_angle` on are in degrees.
static bool read_motions(const Site *site, json_t *map, const char *words, int first_angle,
                         Motion *motion) {
    if (map && !request_has_only(map, words, site->problem))
        return false;
    int length = 0;
    const char *word = NULL;
    for (int i = 0; (word = word_at(words, i, &length)); i++) {
        char name[16];
        snprintf(name, sizeof name, "%.*s", length, word);
        if (!read_motion(site, map, name, i < first_angle ? 1 : DEGREE, &motion[i]))
            return false;
    }
    return true;
}

static bool read_belt(const Site *site, const json_t *item, Deck *deck) {
    Problem *problem = site->problem;
    const json_t *load = json_object_get(item, "road_load");
    for (size_t i = 0; load && i < 3; i++) {
        deck->road_load[i] = json_number_value(json_array_get(load, i));
        if (json_array_size(load) != 3 || !json_is_number(json_array_get(load, i)) ||
            fabs(deck->road_load[i]) > 1e6)
            return problem_set(problem,
                               "road_load must be [A, B, C], for A + B v + C v² in N and m/s");
    }
    if (request_has_any(item, "belt_mass") ? request_has_any(item, "belt") : load != NULL)
        return problem_set(
            problem,
            "give `belt` for a driven belt, or `belt_mass` and perhaps `road_load` for a free one");
    return read_motion(site, item, "belt", 1, &deck->belt) &&
           request_number(item, "belt_mass", 100, 1e6, &deck->belt_mass, problem) &&
           request_flag(item, "tether", &deck->tethers, problem);
}

// As if all its parts peaked together. Between two keys it counts the mean.
static double top_rate(const Motion *motion) {
    double keyed = 0;
    for (int i = 1; i < motion->keys; i++) {
        const MotionKey *at = &motion->key[i];
        keyed = greater(keyed, fabs(at->value - at[-1].value) / (at->time - at[-1].time));
    }
    double frequency = motion->sweep_time > 0 ? greater(motion->frequency, motion->end_frequency)
                                              : motion->frequency;
    return fabs(motion->rate) + keyed + (motion->amplitude > 0 ? motion->amplitude * frequency : 0);
}

static double top_value(const Motion *motion) {
    double keyed = 0;
    for (int i = 0; i < motion->keys; i++)
        keyed = greater(keyed, fabs(motion->key[i].value));
    return keyed + motion->amplitude;
}

static bool check_speed(const Deck *deck, Problem *problem) {
    Vec3 corner = {deck->half_length, deck->round ? 0 : deck->half_width, 0};
    double arm = greater(vec_length(corner), least_arm), speed = top_value(&deck->belt);
    for (int axis = 0; axis < DECK_AXES; axis++)
        speed += top_rate(&deck->move[axis]) * (axis < DECK_ROLL ? 1 : arm);
    if (speed > FASTEST_DECK)
        return problem_set(problem,
                           "its edge or belt would reach %.4g m/s, over the limit of %g; move it "
                           "more slowly, or make it smaller",
                           speed, FASTEST_DECK);
    for (int i = 0; i < WHEELS; i++)
        if (top_rate(&deck->post[i]) > fastest_post)
            return problem_set(problem,
                               "a post would reach %.4g m/s, over the limit of %g; are its heights "
                               "in metres, and does each step take some time?",
                               top_rate(&deck->post[i]), fastest_post);
    return true;
}

static bool read_deck(const Site *site, json_t *item, void *context) {
    Deck **next = context, *deck = (*next)++;
    Problem *problem = site->problem;
    json_t *posts = json_object_get(item, "posts");
    deck->round = json_object_get(item, "radius");
    deck->has_posts = posts;
    int material = 0;
    Vec3 place, heading;
    if (!item_name(item, deck->name, problem) || !item_place(site, item, &place, &heading) ||
        !request_number(item, "z", -WORLD_REACH, WORLD_REACH, &place.z, problem) ||
        !item_size(item, deck->round ? "radius" : "length", &deck->half_length, problem) ||
        !item_size(item, deck->round ? "radius" : "width", &deck->half_width, problem) ||
        !request_word(item, "material", MATERIAL_WORDS, &material, problem))
        return false;
    deck->half_length /= deck->round ? 1 : 2;
    deck->half_width /= deck->round ? 1 : 2;
    deck->rest[DECK_X] = place.x;
    deck->rest[DECK_Y] = place.y;
    deck->rest[DECK_Z] = place.z;
    deck->rest[DECK_YAW] = exact_atan2(heading.y, heading.x);
    deck->covering = covering_of(site->track, material);
    return read_motions(site, json_object_get(item, "move"), AXIS_KEYS, DECK_ROLL, deck->move) &&
           read_motions(site, posts, "fl|fr|rl|rr", WHEELS, deck->post) &&
           read_belt(site, item, deck) && check_speed(deck, problem);
}

bool decks_read(const Site *site, json_t *list) {
    int count = (int)lesser((double)json_array_size(list), MOST_DECKS);
    Deck *next = POOL_ARRAY(site->pool, Deck, count);
    site->ground->deck = next;
    site->ground->decks = count;
    return items_read(site, list, "deck", MOST_DECKS, DECK_KEYS, read_deck, &next);
}
