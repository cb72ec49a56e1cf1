// What a tyre does at one load, found by evaluating it.
#pragma once

#include "vehicle/tyre_rig.h"

// One direction of pure slip. Forces are over the load, and positive where they oppose the slip.
typedef struct {
    double stiffness;     // for unit slip
    double friction[2];   // the peak for negative slip, and for positive
    double peak_slip[2];  // where it lies
    double least_sliding; // the least force well beyond zero slip
    double offset;        // with no slip, along the axis
    double relaxation;    // m
} SlipFigures;

typedef struct {
    double fz;
    SlipFigures x, y;
    double camber_stiffness;   // toward the lean, over the load, for each radian
    double trail;              // m, at small slip angles
    double rolling_resistance; // over the load
    double fast_rolling_resistance;
    double effective_radius, deflection; // m
    double most_mz, most_mx;             // N·m, over combined slips and some inclination
    double most_combined;                // upright, of the ellipse through the pure peaks
    double most_leaning;                 // the same with some inclination
    bool finite;
} TyreFigures;

enum { FAST_ROLLING = 40 }; // m/s

TyreFigures tyre_figures(const TyreRig *rig, double fz);
