#include "load/tyre_figures.h"

#include "scalar.h"
#include "vehicle/carcass_springs.h"

#include <math.h>

static const double small_angle = 0.01, usual_lean = 0.05; // rad
static const double sliding = 0.2;                         // slip: no offset reaches this far

static RigReading read_at(const TyreRig *rig, double fz, double kappa, double alpha, double gamma) {
    RigPoint point = {fz, kappa, alpha, gamma, rig->nominal.vx, rig->nominal.pressure};
    RigReading reading;
    tyre_rig_measure(rig, &point, 1, &reading);
    return reading;
}

// From a slip of 0.01 to one of 10, as of a wheel that spins or a car that slides sideways.
static void sweep(const TyreRig *rig, double fz, bool lateral, SlipFigures *figures) {
    enum { POINTS = 176 };
    RigPoint point[POINTS];
    RigReading reading[POINTS];
    figures->least_sliding = INFINITY;
    for (int way = 0; way < 2; way++) {
        double slip = way ? 0.01 : -0.01;
        for (int i = 0; i < POINTS; i++) {
            point[i] = (RigPoint){fz, lateral ? 0 : slip, lateral ? slip : 0,
                                  0,  rig->nominal.vx,    rig->nominal.pressure};
            slip *= 1.04;
        }
        tyre_rig_measure(rig, point, POINTS, reading);
        for (int i = 0; i < POINTS; i++) {
            slip = point[i].kappa + point[i].alpha;
            double force = (lateral ? -reading[i].fy : reading[i].fx) / (way ? fz : -fz);
            if (fabs(force) > figures->friction[way] * (1 + 1e-6)) {
                figures->friction[way] = fabs(force);
                figures->peak_slip[way] = slip;
            }
            if (fabs(slip) > sliding)
                figures->least_sliding = lesser(figures->least_sliding, force);
        }
    }
}

static void combine(const TyreRig *rig, TyreFigures *figures) {
    static const double slips[] = {-1, -0.3, -0.15, -0.08, -0.03, 0, 0.03, 0.08, 0.15, 0.3, 1};
    enum { SLIPS = sizeof slips / sizeof *slips, POINTS = 3 * SLIPS * SLIPS };
    RigPoint point[POINTS];
    RigReading reading[POINTS];
    for (int i = 0; i < POINTS; i++) {
        int lean = i / (SLIPS * SLIPS) - 1;
        point[i] = (RigPoint){figures->fz,       slips[i % SLIPS], slips[i / SLIPS % SLIPS],
                              lean * usual_lean, rig->nominal.vx,  rig->nominal.pressure};
    }
    tyre_rig_measure(rig, point, POINTS, reading);
    figures->finite = true;
    for (int i = 0; i < POINTS; i++) {
        const RigReading *at = &reading[i];
        figures->finite &= isfinite(at->fx + at->fy + at->mz + at->mx + at->my) != 0;
        figures->most_mz = greater(figures->most_mz, fabs(at->mz));
        figures->most_mx = greater(figures->most_mx, fabs(at->mx));
        double x = at->fx / figures->x.friction[at->fx > 0],
               y = at->fy / figures->y.friction[at->fy < 0];
        double *most = point[i].gamma == 0 ? &figures->most_combined : &figures->most_leaning;
        *most = greater(*most, sqrt(x * x + y * y) / figures->fz);
    }
}

static double rolling_resistance(const TyreRig *rig, double fz, double speed) {
    RigPoint point = {.fz = fz, .vx = speed, .pressure = rig->nominal.pressure};
    RigReading reading;
    tyre_rig_measure(rig, &point, 1, &reading);
    return 0 - reading.my / (fz * rig->formula.unloaded_radius[0]);
}

TyreFigures tyre_figures(const TyreRig *rig, double fz) {
    const MagicFormula *formula = &rig->formula;
    TyreFigures figures = {.fz = fz};
    TyreLoad load;
    magic_formula_load(formula, quad((float)fz), quad(0), quad(1), &load);
    CarcassSprings springs = carcass_springs(formula, load.carried);
    RigReading free = read_at(rig, fz, 0, 0, 0);
    figures.x = (SlipFigures){.stiffness = load.stiffness_x[0] / fz,
                              .offset = free.fx / fz,
                              .relaxation = quad_abs(load.stiffness_x / springs.x)[0]};
    figures.y = (SlipFigures){.stiffness = -load.stiffness_y[0] / fz,
                              .offset = free.fy / fz,
                              .relaxation = quad_abs(load.stiffness_y / springs.y)[0]};
    sweep(rig, fz, false, &figures.x);
    sweep(rig, fz, true, &figures.y);
    combine(rig, &figures);

    // A positive inclination leans the wheel to the right, where y is negative.
    RigReading left = read_at(rig, fz, 0, 0, -small_angle),
               right = read_at(rig, fz, 0, 0, small_angle);
    figures.camber_stiffness = (left.fy - right.fy) / (2 * small_angle * fz);
    left = read_at(rig, fz, 0, -small_angle, 0);
    right = read_at(rig, fz, 0, small_angle, 0);
    figures.trail = (right.mz - left.mz) / (left.fy - right.fy);
    figures.rolling_resistance = rolling_resistance(rig, fz, rig->nominal.vx);
    figures.fast_rolling_resistance = rolling_resistance(rig, fz, FAST_ROLLING);
    figures.effective_radius = magic_formula_effective_radius(formula, load.carried)[0];
    figures.deflection = fz / formula->radial_stiffness[0];
    return figures;
}
