// Steady-state forces of four tyres by the Magic Formula 5.2 to 6.2, without turn slip. Axes are
// ISO-W, and each tyre is as its coefficients describe it: mirroring is the caller's.
#pragma once

#include "math/quad.h"
#include "vehicle/tyre_parameters.h"

#define TYRE_LANES(kind, name, ...) Quad name;
typedef struct {
    TYRE_NUMBERS(TYRE_LANES)        // with signs, ranges and scales of inclination resolved
    Quad side;                      // 1 for a left-hand tyre, -1 for a right-hand one
    Quad slip_sign, cornering_sign; // of the stiffnesses: 1 and -1 in any tyre that can drive
    Quad per_nominal_load, most_load_ratio;
    QuadMask older;                // MF 5.2 or PAC2002
    QuadMask bounded_angles;       // Mz takes equivalent slips as angles, as all property files do
    QuadMask ellipse_x, ellipse_y; // a friction ellipse weakens this force

    // What the pressure settles, with the scale factor of each.
    Quad dpi; // pressure over nominal, less one
    Quad friction_x, friction_y, slip_scale, cornering_scale, peak_load_scale, camber_scale;
    Quad trail_scale, rolling_scale, radial_stiffness;

    // Terms that cost transcendental functions are skipped where all four tyres lack them.
    bool has_camber_peak_load, has_combined_shifts, has_induced_side_force, has_trail_asymmetry,
        has_rolling_exponent, has_slip_range, has_sliding_decay, has_bounded_angles, has_ellipse,
        has_overturning, has_overturning_curves;
} MagicFormula;

void magic_formula_build(MagicFormula *formula, const TyreParameters *const tyres[4]);

// Changes the pressure from the tyres' own.
void magic_formula_inflate(MagicFormula *formula, Quad pressure);

// What depends on load and inclination alone. The carcass needs it to find the slip.
typedef struct {
    Quad fz, dfz, gamma;           // within the ranges of the fit, but fz may be below
    Quad carried;                  // the load as given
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
    Quad fx, fy, mz, mx;
    Quad rolling_resistance; // size of the moment
} TyreForces;

// The load must be positive.
void magic_formula_load(const MagicFormula *c, Quad fz, Quad gamma, Quad grip, TyreLoad *load);
void magic_formula_forces(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                          TyreForces *forces);
Quad magic_formula_effective_radius(const MagicFormula *c, Quad fz);

// What a spin, in rad/s, adds to the effective radius.
Quad magic_formula_growth(const MagicFormula *c, Quad spin);
