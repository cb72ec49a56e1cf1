// OpenCRG roads against the official C API 1.2.0, whose answers are in the shared data.
#include "support.h"

#include "load/crg.h"

#include <stdlib.h>
#include <string.h>

static const char *shared(const char *folder, const char *name, const char *extension) {
    char file[128];
    snprintf(file, sizeof file, "%s/%s.%s", folder, name, extension);
    return shared_road_file(file);
}

static Crg shared_road(const char *name) {
    Crg road;
    Problem problem;
    if (!crg_read(shared("crg", name, "crg"), &road, &problem))
        fail_msg("%s", problem.text);
    return road;
}

// The u of the reference line's nearest row, as a start for crg_locate.
static double nearest_u(const Crg *road, double x, double y) {
    int nearest = 0;
    for (int row = 0; row < road->rows; row++)
        if (hypot(road->x[row] - x, road->y[row] - y) <
            hypot(road->x[nearest] - x, road->y[nearest] - y))
            nearest = row;
    return road->u_first + nearest * road->du;
}

static void compare(const char *name) {
    FILE *table = fopen(shared("crg-reference", name, "csv"), "re");
    Crg road = shared_road(name);
    char line[256];
    double worst_height = 0, worst_place = 0;
    int rows = 0;
    assert_non_null(fgets(line, sizeof line, table));
    for (; fgets(line, sizeof line, table); rows++) {
        enum { INSIDE, U, V, X, Y, Z, COLUMNS };
        double wanted[COLUMNS], x = 0, y = 0;
        char *rest = line;
        for (int i = 0; i < COLUMNS; i++)
            wanted[i] = strtod(strsep(&rest, ","), NULL);
        crg_point(&road, wanted[U], wanted[V], &x, &y);
        CrgPlace place = {.u = nearest_u(&road, wanted[X], wanted[Y])};
        crg_locate(&road, wanted[X], wanted[Y], &place);
        double miss = hypot(x - wanted[X], y - wanted[Y]);
        double error = fabs(crg_height(&road, place.u, place.v) - wanted[Z]);
        if (!(miss < 1e-5 && error < 1e-4))
            fail_msg("%s, u %g, v %g: place off by %g m, height by %g m", name, wanted[U],
                     wanted[V], miss, error);
        worst_place = fmax(worst_place, miss);
        worst_height = fmax(worst_height, error);
    }
    print_message("%-30s %d points: heights within %.4f mm, places within %.4f mm\n", name, rows,
                  1000 * worst_height, 1000 * worst_place);
    assert_true(rows > 100);
    fclose(table);
    crg_free(&road);
}

TEST(heights_and_places_match_the_official_api) {
    const char *names[] = {"belgian_block",
                           "chrono_Barber",
                           "handmade_circle",
                           "handmade_curved_banked_sloped",
                           "handmade_curved_minimalist",
                           "handmade_platform",
                           "handmade_sloped_opts",
                           "handmade_straight",
                           "handmade_straight_double",
                           "handmade_straight_minimalist",
                           "handmade_vtest"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        compare(names[i]);
}

TEST(the_roads_without_a_table_have_the_length_that_their_headers_give) {
    Crg arc = shared_road("handmade_arc"), horstwalde = shared_road("chrono_Horstwalde");
    assert_near(arc.u_last, 88, 1e-9);
    assert_near(horstwalde.u_last, 250.2, 1e-9);
    crg_free(&arc);
    crg_free(&horstwalde);
}

TEST(a_place_follows_a_point_twice_round_barber) {
    Crg road = shared_road("chrono_Barber");
    assert_true(road.closed);
    CrgPlace place = {0};
    for (int step = 0; step * 2.9 < 2 * road.lap; step++) {
        double u = step * 2.9, v = 2.5 * sin(u / 40), x = 0, y = 0;
        crg_point(&road, u, v, &x, &y);
        crg_locate(&road, x, y, &place);
        assert_near(remainder(place.u - u, road.lap), 0, 1e-6);
        assert_near(place.v, v, 1e-6);
    }
    crg_free(&road);
}

TEST(the_converted_belgian_block_is_refused) {
    Crg road;
    Problem problem;
    assert_false(
        crg_read(shared("crg-damaged", "belgian_block_eol_converted", "crg"), &road, &problem));
    assert_non_null(strstr(problem.text, "line-ending conversion (CR LF to LF)"));
}

RUN_TESTS(T(heights_and_places_match_the_official_api),
          T(the_roads_without_a_table_have_the_length_that_their_headers_give),
          T(a_place_follows_a_point_twice_round_barber), T(the_converted_belgian_block_is_refused))
