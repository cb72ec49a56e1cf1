#include "vehicle/carcass_springs.h"

// Of the radial spring, as is usual for a radial tyre.
static const float usual_x = 1.5F, usual_y = 0.6F;
static const float least_scale = 1e-4F;

// Besselink 17 and 18. The parabola in the load may turn negative outside the fit.
static Quad measured(const MagicFormula *c, Quad dfz, Quad nominal, Quad by_load, Quad by_load2,
                     Quad by_pressure) {
    Quad share = (1 + (by_load + by_load2 * dfz) * dfz) * (1 + by_pressure * c->dpi);
    return nominal * quad_max(share, quad(0.2F));
}

static Quad best(Quad spring, Quad slip_stiffness, Quad length, Quad estimate) {
    return quad_select(spring > 0, spring,
                       quad_select(length > 0, quad_abs(slip_stiffness) / length, estimate));
}

CarcassSprings carcass_springs(const MagicFormula *c, Quad fz) {
    TyreLoad load;
    magic_formula_load(c, quad_max(fz, c->fzmin), quad(0), quad(1), &load);
    Quad dfz = load.dfz, radius = c->unloaded_radius * c->lfzo;

    // The relaxation lengths of MF-Tyre 5.2; sin(2 atan x) is 2x / (1 + x²).
    Quad ratio = dfz + 1;
    Quad length_x = radius * ratio * (c->ptx1 + c->ptx2 * dfz) * quad_exp(c->ptx3 * dfz);
    Quad length_y = radius * c->pty1 * 2 * ratio * c->pty2 / (ratio * ratio + c->pty2 * c->pty2);

    Quad x = best(measured(c, dfz, c->longitudinal_stiffness, c->pcfx1, c->pcfx2, c->pcfx3),
                  load.stiffness_x, length_x, usual_x * c->radial_stiffness);
    Quad y = best(measured(c, dfz, c->lateral_stiffness, c->pcfy1, c->pcfy2, c->pcfy3),
                  load.stiffness_y, length_y, usual_y * c->radial_stiffness);
    return (CarcassSprings){x / quad_max(c->lsgkp, quad(least_scale)),
                            y / quad_max(c->lsgal, quad(least_scale)),
                            measured(c, dfz, c->yaw_stiffness, quad(0), quad(0), c->pcmz1)};
}
