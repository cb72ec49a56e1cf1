#include "world/laps.h"

static const double at_the_line = 1; // m
static const double short_cut = 50;  // m of centre line in one substep

void laps_join(const Ground *ground, double distance, Laps *laps) {
    bool just_before = ground->road.closed && distance > ground->road.length - at_the_line;
    laps->distance = just_before ? distance - ground->road.length : distance;
    laps->whole = fabs(laps->distance) < at_the_line && laps->lap_time == 0;
    laps->finished =
        ground->sectors == 0 || (!ground->road.closed && distance >= ground->road.length);
    laps->sector = 0;
    while (laps->sector + 1 < ground->sectors &&
           laps->distance >= ground->sector_start[laps->sector + 1])
        laps->sector++;
}

static void end_lap(const Ground *ground, double since, Laps *laps) {
    laps->lap++;
    laps->last_lap_time = laps->lap_time - since;
    if (laps->whole && (laps->best_lap_time == 0 || laps->last_lap_time < laps->best_lap_time))
        laps->best_lap_time = laps->last_lap_time;
    laps->lap_time = since;
    laps->whole = true;
    laps->finished = !ground->road.closed;
    laps->sector = laps->finished ? ground->sectors - 1 : 0;
    laps->distance -= laps->finished ? 0 : ground->road.length;
}

// Only the next line counts, so rocking over one makes no laps.
void laps_advance(const Ground *ground, double moved, double dt, Laps *laps) {
    laps->lap_time += dt;
    laps->sector_time += dt;
    laps->distance += moved;
    if (fabs(moved) > short_cut) {
        RoadPoint landed = ground->sectors ? road_point(&ground->road, laps->distance, 0)
                                           : (RoadPoint){.along = laps->distance};
        laps_join(ground, road_distance(&ground->road, &landed), laps);
        return;
    }
    if (laps->finished || !(moved > 0))
        return;
    if (!laps->whole && laps->distance >= 0 && laps->distance < moved) { // after a run-up
        laps->lap_time = laps->sector_time = dt * laps->distance / moved;
        laps->sector = 0;
        laps->whole = true;
    }
    bool last = laps->sector + 1 >= ground->sectors;
    double past =
        laps->distance - (last ? ground->road.length : ground->sector_start[laps->sector + 1]);
    if (past < 0)
        return;
    double since = dt * lesser(past / moved, 1);
    laps->last_sector_time = laps->sector_time - since;
    laps->sector_time = since;
    laps->sector++;
    if (last)
        end_lap(ground, since, laps);
}
