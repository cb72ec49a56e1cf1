// Steady-state forces of four left-hand tyres by the Magic Formula 6.1, without turn slip.
#pragma once

#include "math/quad.h"
#include "vehicle/tyre_parameters.h"

#define TYRE_LANES(kind, name, ...) Quad name;
typedef struct {
    TYRE_NUMBERS(TYRE_LANES)
    Quad dpi;                   // pressure over nominal, less one
    Quad rolling_with_pressure; // (p / p0) ^ QSY8
    // Terms that cost transcendental functions are skipped where all four tyres lack them.
    bool has_camber_peak_load, has_combined_shifts, has_induced_side_force, has_trail_asymmetry,
        has_rolling_exponent;
} MagicFormula;

void magic_formula_build(MagicFormula *formula, const TyreParameters *const tyres[4]);

// What depends on load and inclination alone. The carcass needs it to find the slip.
typedef struct {
    Quad fz, dfz, gamma;
    Quad grip;                     // the ground's friction over that of the tyre's test surface
    Quad peak_x, peak_y;           // N
    Quad stiffness_x, stiffness_y; // N for unit slip; the lateral one is negative
    Quad upright_peak_y, upright_stiffness_y;
} TyreLoad;

typedef struct {
    Quad kappa, alpha;
    Quad cos_alpha;
    Quad speed;   // forward, m/s
    Quad rolling; // 1 forward, -1 in reverse, 0 at rest: fades what only a rolling tyre has
} TyreSlip;

typedef struct {
    Quad fx, fy, mz;
    Quad rolling_resistance; // size of the moment
} TyreForces;

// The load must be positive.
void magic_formula_load(const MagicFormula *c, Quad fz, Quad gamma, Quad grip, TyreLoad *load);
void magic_formula_forces(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                          TyreForces *forces);
Quad magic_formula_effective_radius(const MagicFormula *c, Quad fz);
Quad magic_formula_radial_stiffness(const MagicFormula *c);
