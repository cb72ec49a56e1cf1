// An OpenCRG road, and the file inner.crg that it may include. It is then queried and driven on.
#include "load/crg.h"
#include "fuzz.h"

#include <math.h>
#include <stdlib.h>

static void query(const Crg *road, double u, double v) {
    double x = 0, y = 0;
    crg_point(road, u, v, &x, &y);
    CrgPlace place = {.u = road->u_first};
    crg_locate(road, x, y, &place);
    if (!isfinite(place.u + place.v + crg_height(road, u, v)))
        abort();
    Quad height[8];
    crg_sample(road, u, 0, quad(0), quad((float)v), (Quad){0.05F, -0.05F, 0, 1},
               (Quad){0, 0.01F, 0.05F, -1}, 8, height);
}

bool fuzz_crg(Bytes input) {
    static const double shares[] = {-2.3, 0, 0.4, 1, 1.01, 7};
    const char *path = put_file("./road.crg", take_part(&input));
    put_file("./inner.crg", input);
    Crg road;
    Problem problem;
    if (!crg_read(path, &road, &problem))
        return false;
    for (size_t i = 0; i < sizeof shares / sizeof *shares; i++)
        for (size_t k = 0; k < sizeof shares / sizeof *shares; k++)
            query(&road, road.u_first + shares[i] * (road.u_last - road.u_first),
                  road.v_right + shares[k] * (road.v_left - road.v_right));
    // A car takes a hundred times as long as the rest, so only one road in eight gets one.
    bool driven = road.digest % 8 != 0 || drive("track", path);
    crg_free(&road);
    return driven;
}
