// The ground: an inclined plane, with or without a circuit marked out on it.
#pragma once

#include "math/vector.h"
#include "parameter.h"

// clang-format off
#define TRACK_PARAMETERS(P, G) \
    P(REAL, grade,          ONE,       "0",     -1,   1,   "Rise of the ground for each metre along x") \
    P(REAL, grip,           ONE,       "1",     0.02, 2,   "Friction over that of the surface the tyres were measured on") \
    P(REAL, left_grip,      ONE,       "1",     0.02, 2,   "Scales the grip where y is above 0, for tests on split grip") \
    P(REAL, off_track_grip, ONE,       "0.55",  0.02, 2,   "The same beyond a circuit's edges") \
    P(REAL, air_density,    KG_PER_M3, "1.204", 0,    2,   "Of the air") \
    P(PATH, centre_line,    M,         "[]",    -1e5, 1e5, "A closed circuit, as points [x, y, width to the right, width to the left] in driving order; it starts at the first")
// clang-format on
PARAMETER_STRUCT(TrackParameters, TRACK_PARAMETERS)

// A point of a circuit's centre line.
typedef struct {
    double x, y;
    float along_x, along_y; // unit tangent
    float curvature;        // left positive
    float right, left;      // widths
} Station;

typedef struct {
    double grade, air_density;
    float grip, left_grip, off_track_grip;
    Vec3 normal;
    const Station *station; // evenly spaced around the lap
    int stations;           // 0 without a circuit
    double spacing;
} Ground;

// Where a car is on the circuit.
typedef struct {
    int32_t station; // the nearest
    int32_t scout;   // roams the lap for a nearer one while the car is off the track
    int32_t lap;
    double along, across; // from the station: ahead, and to the left
    double progress;      // along the centre line since the start, over all laps
    double lap_time, last_lap_time;
} TrackPlace;

// World axes; points are relative to the query's origin, so floats do on a track of any size.
typedef struct {
    Vec3x4 point, normal, velocity;
    Quad grip;
    QuadMask on_track;
} GroundPatch;

// The ground under four points, given relative to `origin`, of the car at `place`.
void ground_query(const Ground *ground, const TrackPlace *place, Vec3 origin, const Vec3x4 *points,
                  GroundPatch *patch);

// A point on the ground, and a heading along it. Each NAN stands for that of the track's start.
void ground_pose(const Ground *ground, double x, double y, double yaw, Vec3 *position,
                 Quaternion *orientation);

// Finds the nearest station of the whole circuit, for a car that is put down there.
void ground_arrive(const Ground *ground, Vec3 position, TrackPlace *place);

// Follows a car along the circuit and times its laps.
void ground_follow(const Ground *ground, Vec3 position, double dt, TrackPlace *place);

static inline int ground_wrap(const Ground *ground, int station) {
    station %= ground->stations;
    return station < 0 ? station + ground->stations : station;
}
