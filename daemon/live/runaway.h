// Tells a rim that its motor has run away with from one that hands are turning.
#pragma once

#include <stdbool.h>

typedef struct {
    double racing, pinned;       // s
    double mark_rim, mark_speed; // at the last of the evenly spaced marks
    double since_mark;           // s
    int gains, unbroken;         // marks in a row at which it was faster, and no slower
} Runaway;

typedef struct {
    double rim, rate, torque; // the torque is that asked for, left positive
    bool at_end;              // of the sensor's range
    bool endless;             // the base may have no stop there
} RimMotion;

bool runaway_watch(Runaway *runaway, const RimMotion *motion, double dt);
