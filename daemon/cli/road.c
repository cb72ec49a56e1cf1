// `trackrod road`: what a track is like, or its height at given points.
#include "load/road.h"
#include "cli/commands.h"
#include "cli/points.h"
#include "load/crg.h"
#include "report/decimal.h"
#include "setup.h"

static void print_heights(const Ground *ground, const PointTable *points) {
    puts("x,y,z");
    for (size_t i = 0; i < points->count; i++) {
        Spot spot = TRACK_START;
        spot.x = points->value[2 * i];
        spot.y = points->value[2 * i + 1];
        Locality locality;
        Vec3 heading, place = ground_spot(ground, &spot, &locality, &heading);
        // To the micrometre: the road's floats hold no more.
        const double cell[] = {place.x, place.y, round(place.z * 1e6) / 1e6 + 0.0};
        points_print(cell, 3, DOUBLE_DIGITS);
    }
}

static bool take_point(void *context, const double *value, unsigned present, Problem *problem) {
    if (present != 3)
        return problem_set(problem, "it needs the columns x and y");
    if (fabs(value[0]) > WORLD_REACH || fabs(value[1]) > WORLD_REACH)
        return problem_set(problem, "x and y may be up to %d m", WORLD_REACH);
    return points_add(context, value, 2, problem);
}

// Reads all the points first, so that a bad file prints no table.
static bool probe(const Ground *ground, const char *path, Problem *problem) {
    static const SheetColumn columns[] = {{"x|x_m", "m", NULL}, {"y|y_m", "m", NULL}};
    PointTable points = {0};
    bool ok = sheet_read(path, &(SheetReader){columns, 2, NULL, take_point, &points}, problem);
    if (ok)
        print_heights(ground, &points);
    free(points.value);
    return ok;
}

static void describe_road(const Ground *ground) {
    const Road *road = &ground->road;
    double narrowest = INFINITY, widest = 0, rise = 0, bank = 0;
    for (const Station *at = road->station; at < road->station + road->stations; at++) {
        narrowest = fmin(narrowest, at->side[0].width + at->side[1].width);
        widest = fmax(widest, at->side[0].width + at->side[1].width);
        rise = fmax(rise, fabs(at->rise + ground->grade * at->along_x));
        bank = fmax(bank, fabs((double)at->bank));
    }
    Vec3 low, high;
    road_bounds(road, &low, &high);
    const Station *start = road->station;
    printf("length: %.1f m, %s, in %d sectors\n", road->length, road->closed ? "closed" : "open",
           ground->sectors);
    printf("width: %.1f to %.1f m\n", narrowest, widest);
    printf("start: x %.2f, y %.2f m, heading %.1f°\n", start->x, start->y,
           atan2((double)start->along_y, start->along_x) / DEGREE);
    printf("extent: x %.1f to %.1f, y %.1f to %.1f, z %.2f to %.2f m\n", low.x, high.x, low.y,
           high.y, low.z, high.z);
    double radius = road_tightest_radius(road);
    if (isfinite(radius))
        printf("tightest radius: %.1f m\n", radius);
    printf("steepest: %.1f%%", 100 * rise);
    printf(ground->crg ? "\n" : ", banked by up to %.1f°\n", atan(bank) / DEGREE);
}

static void summarise(const char *name, const TrackParameters *track, const Ground *ground) {
    int length = 0;
    const char *material = word_at(MATERIAL_WORDS, track->material, &length);
    printf("%s: %s of %.*s\n", name,
           ground->crg             ? "an OpenCRG road"
           : ground->road.stations ? "a road"
                                   : "a plane",
           length, material);
    if (ground->road.stations > 0)
        describe_road(ground);
    if (ground->crg)
        crg_describe(ground->crg, stdout);
    if (ground->grade != 0)
        printf("grade: %g%% along x\n", 100 * ground->grade);
    if (track->roughness)
        printf("roughness: ISO 8608 class %c, seed %d\n", 'A' + track->roughness - 1,
               track->roughness_seed);
    double walls = 0;
    for (int i = 0; i < ground->obstacles.walls; i++)
        walls += 2 * ground->obstacles.wall[i].box.half.x;
    if (walls > 0)
        printf("barriers: %.0f m\n", walls);
    if (ground->obstacles.cones > 0)
        printf("cones: %d\n", ground->obstacles.cones);
    for (int i = 0; i < ground->zones; i++) {
        const Outline *outline = &ground->zone[i].outline;
        printf("zone %d: %s%s", i + 1, ground->zone[i].name, *ground->zone[i].name ? ", " : "");
        if (outline->kind == OUTLINE_STRETCH)
            printf("from %.0f to %.0f m\n", outline->x - outline->half_length,
                   outline->x + outline->half_length);
        else
            printf("around x %.0f, y %.0f\n", outline->x, outline->y);
    }
    for (const Deck *deck = ground->deck; deck < ground->deck + ground->decks; deck++)
        printf("deck %d: %s%sat x %.0f, y %.0f\n", (int)(deck - ground->deck) + 1, deck->name,
               *deck->name ? ", " : "", deck->rest[DECK_X], deck->rest[DECK_Y]);
}

const UsageOption road_options[] = {
    {"points", "FILE", "@file",
     .meaning = "CSV of x and y, in metres; prints them with the height z"},
    {0}};

int command_road(int count, char **argument) {
    Problem problem;
    const char *name = NULL, *points = NULL;
    if (!points_arguments(road_options, count, argument,
                          "one road: a .crg, .csv or YAML file, or a track's name", &name, &points,
                          &problem))
        return fail(EXIT_BAD_INPUT, &problem);
    Document document;
    document_init(&document, Rig_table());
    Setup *setup = document_set(&document, "track", name, "", &problem)
                       ? setup_build(&document, &problem)
                       : NULL;
    document_free(&document);
    bool ok = setup && (!points || probe(&setup->model->ground, points, &problem));
    if (ok && !points)
        summarise(name, &setup->rig->track, &setup->model->ground);
    setup_free(setup);
    return ok ? points_finish() : fail(EXIT_BAD_INPUT, &problem);
}
