#include "vehicle/tyre_rig.h"

void tyre_rig_mount(TyreRig *rig, const TyreParameters *tyre) {
    magic_formula_build(&rig->formula, (const TyreParameters *[]){tyre, tyre, tyre, tyre});
    rig->nominal =
        (RigPoint){.fz = tyre->fnomin * tyre->lfzo, .vx = tyre->longvl, .pressure = tyre->inflpres};
}

static void measure_four(MagicFormula *formula, const RigPoint *const point[4], size_t count,
                         RigReading *reading) {
#define LANES(member) \
    ((Quad){(float)point[0]->member, (float)point[1]->member, (float)point[2]->member, \
            (float)point[3]->member})
    Quad fz = LANES(fz), alpha = LANES(alpha), speed = LANES(vx);
    magic_formula_inflate(formula, LANES(pressure));
    TyreLoad load;
    magic_formula_load(formula, quad_max(fz, quad(1e-6F)), LANES(gamma), quad(1), &load);
    TyreSlip slip = {LANES(kappa), alpha, quad_abs(quad_sincos(alpha).y), speed,
                     quad_clamp(speed / formula->vxlow, -1, 1)};
    TyreForces forces;
    magic_formula_forces(formula, &load, &slip, &forces);
    Quad my = -forces.rolling_resistance * slip.rolling;
    for (size_t i = 0; i < count; i++)
        reading[i] =
            fz[i] > 0 ? (RigReading){forces.fx[i], forces.fy[i], forces.mz[i], forces.mx[i], my[i]}
                      : (RigReading){0};
}

void tyre_rig_measure(const TyreRig *rig, const RigPoint *point, size_t count,
                      RigReading *reading) {
    MagicFormula formula = rig->formula;
    for (size_t first = 0; first < count; first += 4) {
        size_t lanes = count - first < 4 ? count - first : 4;
        const RigPoint *four[4];
        for (size_t i = 0; i < 4; i++)
            four[i] = &point[first + i % lanes];
        measure_four(&formula, four, lanes, &reading[first]);
    }
}
