// From a tyre's parameters to the constants that the formula evaluates. Equation numbers are as in
// magic_formula.c.
#include "vehicle/magic_formula.h"

static const float unlimited = 1e12F;

static bool any(Quad x) {
    return quad_any(x != 0);
}

// A curve is the same with its peak negated, as the slope factor turns with it. Only the terms that
// borrow the peak or the slope factor notice.
static void resolve_signs(MagicFormula *c) {
    Quad x = quad_sign(c->pdx1), y = quad_sign(c->pdy1);
    c->pdx1 *= x, c->pdx2 *= x;
    c->pdy1 *= y, c->pdy2 *= y, c->rvy1 *= y, c->rvy2 *= y, c->rvy3 *= y, c->qbz10 *= y;
    c->slip_sign = quad_sign(c->pkx1);
    c->cornering_sign = quad_sign(c->pky1 * c->pky2 * c->pky4);
}

// Each of these scale factors multiplies the inclination throughout one pure-slip formula.
static void scale_inclination(MagicFormula *c) {
    Quad x = c->lgax, y = c->lgay, z = c->lgaz;
    c->pdx3 *= x * x;
    c->pey4 *= y, c->pky3 *= y, c->pky6 *= y, c->pky7 *= y;
    c->phy3 *= y, c->pvy3 *= y, c->pvy4 *= y;
    c->pdy3 *= y * y, c->pey5 *= y * y, c->pky5 *= y * y;
    c->qbz4 *= z, c->qbz5 *= z, c->qdz3 *= z, c->qdz8 *= z, c->qdz9 *= z;
    c->qez5 *= z, c->qhz3 *= z, c->qhz4 *= z;
    c->qdz4 *= z * z, c->qdz10 *= z * z, c->qdz11 *= z * z;
}

// A rig often measures one direction only, such as braking; the car needs the other too.
static void open_both_ways(Quad *least, Quad *most) {
    Quad widest = quad_max(-*least, *most);
    widest = quad_select(widest > 0, widest, quad(unlimited));
    *least = quad_select(*least < -0.1F * widest, *least, -widest);
    *most = quad_select(*most > 0.1F * widest, *most, widest);
}

// A limit that shuts out the nominal value is a placeholder.
static void open_around(Quad nominal, Quad *least, Quad *most) {
    *least = quad_select(*least <= nominal, *least, quad(0));
    *most = quad_select(*most >= nominal, *most, quad(unlimited));
}

static void resolve_ranges(MagicFormula *c) {
    open_both_ways(&c->kpumin, &c->kpumax);
    open_both_ways(&c->alpmin, &c->alpmax);
    open_both_ways(&c->cammin, &c->cammax);
    open_around(c->fnomin, &c->fzmin, &c->fzmax);
    open_around(c->nompres, &c->presmin, &c->presmax);
    c->per_nominal_load = 1 / (c->fnomin * c->lfzo);
    // Far beyond the measured loads the fits turn negative. Where the tyre does not say how far
    // they went, hold them at three times nominal.
    c->most_load_ratio = quad_select(c->fzmax < 10 * c->fnomin, quad(unlimited), quad(3));
}

static void note_terms(MagicFormula *c) {
    c->has_camber_peak_load = any(c->pky5);
    c->has_combined_shifts = any(c->rhx1) || any(c->rhy1) || any(c->rhy2);
    c->has_induced_side_force = any(c->rvy5 * c->rvy6 * c->lvyka);
    c->has_trail_asymmetry = any(c->qez4) || any(c->qez5);
    c->has_rolling_exponent = any(c->qsy7 - 1);
    c->has_slip_range = any(c->kpumax - unlimited) || any(c->alpmax - unlimited);
    c->has_sliding_decay = any(c->lmuv);
    c->has_bounded_angles = quad_any(c->bounded_angles);
    c->has_ellipse = quad_any(c->ellipse_x | c->ellipse_y);
    c->has_overturning_curves = any(c->qsx4 * c->qsx7) || any(c->qsx4 * c->qsx8) || any(c->qsx10);
    c->has_overturning = c->has_overturning_curves || any(c->qsx1) || any(c->qsx2) ||
                         any(c->qsx3) || any(c->qsx12) || any(c->qsx13) || any(c->qsx14);
}

void magic_formula_build(MagicFormula *formula, const TyreParameters *const tyres[4]) {
    *formula = (MagicFormula){0};
    for (int i = 0; i < 4; i++) {
        const TyreParameters *tyre = tyres[i];
#define COPY_LANE(kind, name, ...) formula->name[i] = (float)tyre->name;
        TYRE_NUMBERS(COPY_LANE)
        formula->side[i] = tyre->tyreside == TYRE_RIGHT ? -1 : 1;
        formula->older[i] = -formula_is_older(tyre->formula);
        formula->bounded_angles[i] = -(tyre->formula != FORMULA_PACEJKA);
        formula->ellipse_x[i] = formula->ellipse_y[i] = -tyre->friction_ellipse;
        // MF-Tyre writes this exponent with the opposite sign.
        formula->ptx3[i] *= tyre->formula == FORMULA_PAC2002 ? 1 : -1;
    }
    // Without these coefficients a force would keep its full grip however the tyre slid across it.
    formula->ellipse_x |= quad_abs(formula->rbx1 * formula->rcx1) < 0.01F;
    formula->ellipse_y |= quad_abs(formula->rby1 * formula->rcy1) < 0.01F;
    resolve_signs(formula);
    scale_inclination(formula);
    resolve_ranges(formula);
    note_terms(formula);
    magic_formula_inflate(formula, formula->inflpres);
}

void magic_formula_inflate(MagicFormula *formula, Quad pressure) {
    MagicFormula *c = formula;
    c->inflpres = quad_min(quad_max(pressure, c->presmin), c->presmax);
    Quad dpi = c->dpi = c->inflpres / (c->nompres * c->lip) - 1; // 4.E2b
    c->friction_x = (1 + (c->ppx3 + c->ppx4 * dpi) * dpi) * c->lmux;
    c->friction_y = (1 + (c->ppy3 + c->ppy4 * dpi) * dpi) * c->lmuy;
    c->slip_scale = c->slip_sign * (1 + (c->ppx1 + c->ppx2 * dpi) * dpi) * c->lkx;
    c->cornering_scale =
        c->cornering_sign * c->pky1 * c->fnomin * c->lfzo * (1 + c->ppy1 * dpi) * c->lky;
    c->peak_load_scale = 1 / (1 + c->ppy2 * dpi);
    c->camber_scale = (1 + c->ppy5 * dpi) * c->lkyc;
    c->trail_scale = c->unloaded_radius * (1 - c->ppz1 * dpi) * c->ltr * c->lfzo;
    c->rolling_scale = c->unloaded_radius * c->fnomin * quad_pow(1 + dpi, c->qsy8) * c->lmy;
    c->radial_stiffness = c->vertical_stiffness * (1 + c->pfz1 * dpi) * c->lcz; // Besselink 5
}
