// One tyre on a test rig: steady state, unmirrored, with the angles entering the formula as given.
#pragma once

#include "vehicle/magic_formula.h"

typedef struct {
    double fz, kappa, alpha, gamma, vx, pressure;
} RigPoint;

typedef struct {
    double fx, fy, mz, mx, my;
} RigReading;

typedef struct {
    MagicFormula formula; // the same tyre in every lane
    RigPoint nominal; // rolling freely at its nominal load, its measuring speed and its pressure
} TyreRig;

void tyre_rig_mount(TyreRig *rig, const TyreParameters *tyre);
void tyre_rig_measure(const TyreRig *rig, const RigPoint *point, size_t count, RigReading *reading);
