#include "world/ground.h"

#include "scalar.h"

#include <math.h>

void ground_query(const Ground *ground, const TrackPlace *place, Vec3 origin, const Vec3x4 *points,
                  GroundPatch *patch) {
    float under_origin = (float)(ground->grade * origin.x - origin.z);
    patch->point = (Vec3x4){points->x, points->y, under_origin + (float)ground->grade * points->x};
    patch->normal = vec4_from(ground->normal);
    patch->velocity = vec4_from((Vec3){0, 0, 0});
    patch->on_track = (QuadMask){-1, -1, -1, -1};
    if (ground->stations > 0) {
        const Station *station = &ground->station[place->station];
        Quad x = points->x + (float)(origin.x - station->x);
        Quad y = points->y + (float)(origin.y - station->y);
        Quad across = station->along_x * y - station->along_y * x;
        patch->on_track = (across <= station->left) & (across >= -station->right);
    }
    patch->grip = quad_select(patch->on_track, quad(ground->grip), quad(ground->off_track_grip));
    patch->grip *= quad_select(points->y > (float)-origin.y, quad(ground->left_grip), quad(1));
}

// The rotation about a unit axis by the angle with this cosine and this sign of sine.
static Quaternion rotation(Vec3 axis, double cosine, double sine) {
    double s = copysign(sqrt(greater(1 - cosine, 0) / 2), sine);
    return (Quaternion){sqrt(greater(1 + cosine, 0) / 2), axis.x * s, axis.y * s, axis.z * s};
}

void ground_start(const Ground *ground, Vec3 *position, Quaternion *orientation) {
    Station start = ground->stations > 0 ? ground->station[0] : (Station){.along_x = 1};
    *position = (Vec3){start.x, start.y, ground->grade * start.x};
    *orientation = quaternion_product(rotation((Vec3){0, 1, 0}, ground->normal.z, ground->normal.x),
                                      rotation((Vec3){0, 0, 1}, start.along_x, start.along_y));
}
