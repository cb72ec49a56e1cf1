#include "world/ground.h"

#include "scalar.h"

#include <math.h>
#include <sleef.h>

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

void ground_pose(const Ground *ground, double x, double y, double yaw, Vec3 *position,
                 Quaternion *orientation) {
    Station start = ground->stations > 0 ? ground->station[0] : (Station){.along_x = 1};
    x = isnan(x) ? start.x : x;
    *position = (Vec3){x, isnan(y) ? start.y : y, ground->grade * x};
    Quaternion heading = isnan(yaw) ? rotation((Vec3){0, 0, 1}, start.along_x, start.along_y)
                                    : (Quaternion){Sleef_cinz_cosd1_u10purec(yaw / 2), 0, 0,
                                                   Sleef_cinz_sind1_u10purec(yaw / 2)};
    *orientation =
        quaternion_product(rotation((Vec3){0, 1, 0}, ground->normal.z, ground->normal.x), heading);
}
