// The tyre's carcass: a spring and damper between the wheel and the tread's contact with the road.
// At speed it gives the relaxation length, and at rest it holds the car like the spring it is.
#pragma once

#include "vehicle/chassis.h"

// How the wheel moves over the ground, in its own axes.
typedef struct {
    Quad forward;        // m/s
    Quad slip_x, slip_y; // of the tread if the carcass were rigid, m/s
    Quad turn;           // about the ground's normal in this substep, rad
    Quad damping_time;   // the damper over the spring, s
    float dt;
} WheelMotion;

// Advances the deflection, and gives the slip that the tread is left with.
void carcass_deflect(const CarcassSprings *spring, const TyreLoad *load, const WheelMotion *motion,
                     Carcass *carcass, Quad *kappa, Quad *alpha);

// Advances the twist, and returns its moment.
Quad carcass_twist(const MagicFormula *tyre, const CarcassSprings *spring, const TyreLoad *load,
                   const WheelMotion *motion, Carcass *carcass);
