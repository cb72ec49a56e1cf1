#include "world/ground.h"

#include "scalar.h"

#include <math.h>

static double distance2(const Ground *ground, int station, Vec3 position) {
    double x = position.x - ground->station[station].x, y = position.y - ground->station[station].y;
    return x * x + y * y;
}

static void measure(const Ground *ground, Vec3 position, TrackPlace *place) {
    const Station *station = &ground->station[place->station];
    double x = position.x - station->x, y = position.y - station->y;
    double ahead = station->along_x * x + station->along_y * y;
    place->across = station->along_x * y - station->along_y * x;
    // On the inside of a bend, a metre driven is more than a metre of centre line.
    place->along = ahead / greater(1 - station->curvature * place->across, 0.5);
}

// Walks from the last station, so the cost does not grow with the circuit and a crossing road is
// never mistaken for this one. Only a car that has left the track looks further afield.
static void locate(const Ground *ground, Vec3 position, TrackPlace *place) {
    const Station *station = &ground->station[place->station];
    if (place->across > station->left || place->across < -station->right) {
        place->scout = ground_wrap(ground, place->scout + 1);
        if (distance2(ground, place->scout, position) < distance2(ground, place->station, position))
            place->station = place->scout;
    }
    measure(ground, position, place);
    while (fabs(place->along) > ground->spacing / 2) {
        int next = ground_wrap(ground, place->station + (place->along > 0 ? 1 : -1));
        if (!(distance2(ground, next, position) < distance2(ground, place->station, position)))
            break;
        place->station = next;
        measure(ground, position, place);
    }
}

void ground_arrive(const Ground *ground, Vec3 position, TrackPlace *place) {
    *place = (TrackPlace){0};
    for (int i = 1; i < ground->stations; i++)
        if (distance2(ground, i, position) < distance2(ground, place->station, position))
            place->station = i;
    place->progress = place->station * ground->spacing;
}

void ground_follow(const Ground *ground, Vec3 position, double dt, TrackPlace *place) {
    place->lap_time += dt;
    if (ground->stations == 0) {
        place->along = place->progress = position.x;
        place->across = position.y;
        return;
    }
    double before = place->station * ground->spacing + place->along;
    locate(ground, position, place);
    double length = ground->stations * ground->spacing;
    double moved = place->station * ground->spacing + place->along - before;
    if (fabs(moved) > length / 2)
        moved -= copysign(length, moved);
    place->progress += moved;

    // Progress falls while reversing, so rocking over the line makes no laps.
    double past_line = place->progress - (place->lap + 1) * length;
    if (past_line >= 0 && moved > 0) {
        double since = dt * past_line / moved;
        place->lap++;
        place->last_lap_time = place->lap_time - since;
        place->lap_time = since;
    }
}
