// Equation numbers are those of Pacejka, Tire and Vehicle Dynamics, 3rd edition, section 4.3.2.
// Where property files follow MF-Tyre instead (the trail's inclination terms and the rolling
// moment), so does this.
#include "vehicle/magic_formula.h"

static const float quarter_turn = (float)(PI / 2);

// One curve of the form sin(C atan(Bx - E (Bx - atan Bx)) + phase).
typedef struct {
    Quad bx, c, e;
    float phase;
} Shape;

enum { PURE_X, PURE_Y, UPRIGHT_Y, TRAIL, WEIGHT_X, WEIGHT_Y, WEIGHT_X0, WEIGHT_Y0, SHAPES };

// Round by round, so that the processor overlaps the independent calls.
static void evaluate(const Shape *shape, int count, Quad *value) {
    for (int i = 0; i < count; i++)
        value[i] = quad_atan(shape[i].bx);
    for (int i = 0; i < count; i++)
        value[i] =
            quad_atan(shape[i].bx - quad_min(shape[i].e, quad(1)) * (shape[i].bx - value[i]));
    for (int i = 0; i < count; i++)
        value[i] = quad_sin(shape[i].c * value[i] + shape[i].phase);
}

static Quad cos_atan(Quad x) {
    return 1 / quad_sqrt(1 + x * x);
}

static bool any(Quad x) {
    return quad_sum(quad_abs(x)) > 0;
}

void magic_formula_build(MagicFormula *formula, const TyreParameters *const tyres[4]) {
    for (int i = 0; i < 4; i++) {
#define COPY_LANE(kind, name, ...) formula->name[i] = (float)tyres[i]->name;
        TYRE_NUMBERS(COPY_LANE)
    }
    formula->dpi = formula->inflpres / formula->nompres - 1; // 4.E2b
    formula->rolling_with_pressure = quad_pow(1 + formula->dpi, formula->qsy8);
    formula->has_camber_peak_load = any(formula->pky5);
    formula->has_combined_shifts = any(formula->rhx1) || any(formula->rhy1) || any(formula->rhy2);
    formula->has_induced_side_force = any(formula->rvy5 * formula->rvy6 * formula->lvyka);
    formula->has_trail_asymmetry = any(formula->qez4) || any(formula->qez5);
    formula->has_rolling_exponent = any(formula->qsy7 - 1);
}

Quad magic_formula_radial_stiffness(const MagicFormula *c) {
    return c->vertical_stiffness * (1 + c->pfz1 * c->dpi);
}

Quad magic_formula_effective_radius(const MagicFormula *c, Quad fz) {
    Quad load = fz / c->fnomin;
    return c->unloaded_radius - c->fnomin / magic_formula_radial_stiffness(c) *
                                    (c->dreff * quad_atan(c->breff * load) + c->freff * load);
}

void magic_formula_load(const MagicFormula *c, Quad fz, Quad gamma, Quad grip, TyreLoad *load) {
    Quad fz0 = c->fnomin * c->lfzo, dpi = c->dpi, gamma2 = gamma * gamma;
    // Far beyond the measured loads the fits turn negative; hold them at three times nominal.
    Quad ratio = quad_min(fz / fz0, quad(3));
    Quad dfz = ratio - 1; // 4.E2a

    Quad relative = ratio / (1 + c->ppy2 * dpi); // 4.E25
    Quad upright = quad_sin(c->pky4 * quad_atan(relative / c->pky2));
    Quad leaning = upright;
    if (c->has_camber_peak_load)
        leaning = quad_sin(c->pky4 * quad_atan(relative / (c->pky2 + c->pky5 * gamma2)));
    Quad cornering = c->pky1 * fz0 * (1 + c->ppy1 * dpi) * c->lky;
    Quad slip = (c->pkx1 + c->pkx2 * dfz) * quad_exp(c->pkx3 * dfz) * // 4.E15
                (1 + (c->ppx1 + c->ppx2 * dpi) * dpi) * c->lkx;
    Quad mu_x =
        (c->pdx1 + c->pdx2 * dfz) * (1 + (c->ppx3 + c->ppx4 * dpi) * dpi) * c->lmux; // 4.E13
    Quad mu_y =
        (c->pdy1 + c->pdy2 * dfz) * (1 + (c->ppy3 + c->ppy4 * dpi) * dpi) * c->lmuy; // 4.E23

    // The floors keep every later division sound, whatever the coefficients.
    Quad least_mu = quad(0.01F), least_stiffness = 0.1F * fz;
    load->fz = fz;
    load->dfz = dfz;
    load->gamma = gamma;
    load->grip = grip;
    load->peak_x = quad_max(mu_x * (1 - c->pdx3 * gamma2), least_mu) * grip * fz;
    load->peak_y = quad_max(mu_y * (1 - c->pdy3 * gamma2), least_mu) * grip * fz;
    load->upright_peak_y = quad_max(mu_y, least_mu) * grip * fz;
    load->stiffness_x = quad_max(slip * fz, least_stiffness);
    load->stiffness_y =
        quad_min(cornering * (1 - c->pky3 * quad_abs(gamma)) * leaning, -least_stiffness);
    load->upright_stiffness_y = quad_min(cornering * upright, -least_stiffness);
}

// Returns the vertical shift.
static Quad shape_pure_x(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                         Shape *shape) {
    Quad dfz = load->dfz;
    Quad kappa = slip->kappa + (c->phx1 + c->phx2 * dfz) * c->lhx * slip->rolling; // 4.E10, E17
    shape->c = c->pcx1 * c->lcx;
    shape->bx = load->stiffness_x / (shape->c * load->peak_x) * kappa; // 4.E16
    shape->e = (c->pex1 + (c->pex2 + c->pex3 * dfz) * dfz) *           // 4.E14
               (1 - c->pex4 * quad_sign(kappa)) * c->lex;
    shape->phase = 0;
    return load->fz * (c->pvx1 + c->pvx2 * dfz) * c->lvx * c->lmux * load->grip * slip->rolling;
}

typedef struct {
    Quad horizontal, vertical, upright_vertical;
} SideShifts;

// The side force as it is, and as it would be upright: the trail acts on the second (4.E74).
static SideShifts shape_pure_y(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                               Shape *leaning, Shape *upright) {
    Quad dfz = load->dfz, gamma = load->gamma, fade = quad_abs(slip->rolling);
    Quad friction = load->fz * c->lmuy * load->grip * fade;
    Quad camber_shift = friction * (c->pvy3 + c->pvy4 * dfz) * gamma * c->lkyc; // 4.E28
    Quad camber_thrust = load->fz * (c->pky6 + c->pky7 * dfz) *                 // 4.E30
                         (1 + c->ppy5 * c->dpi) * c->lkyc * gamma * fade;
    Quad upright_horizontal = (c->phy1 + c->phy2 * dfz) * c->lhy * fade;
    SideShifts shifts;
    shifts.horizontal = upright_horizontal + (camber_thrust - camber_shift) / load->stiffness_y;
    shifts.upright_vertical = friction * (c->pvy1 + c->pvy2 * dfz) * c->lvy; // 4.E29
    shifts.vertical = shifts.upright_vertical + camber_shift;

    Quad cy = c->pcy1 * c->lcy, ey = (c->pey1 + c->pey2 * dfz) * c->ley; // 4.E21, E24
    Quad alpha = slip->alpha + shifts.horizontal;
    *leaning = (Shape){
        load->stiffness_y / (cy * load->peak_y) * alpha, cy,
        ey * (1 + c->pey5 * gamma * gamma - (c->pey3 + c->pey4 * gamma) * quad_sign(alpha)), 0};
    alpha = slip->alpha + upright_horizontal;
    *upright = (Shape){load->upright_stiffness_y / (cy * load->upright_peak_y) * alpha, cy,
                       ey * (1 - c->pey3 * quad_sign(alpha)), 0};
    return shifts;
}

// How each slip weakens the other direction's force: 4.E51 to E57 and 4.E59 to E65.
static void shape_weights(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                          Shape *shape) {
    Quad dfz = load->dfz, gamma2 = load->gamma * load->gamma;
    Quad bx = (c->rbx1 + c->rbx3 * gamma2) * cos_atan(c->rbx2 * slip->kappa) * c->lxal;
    Quad by = (c->rby1 + c->rby4 * gamma2) * cos_atan(c->rby2 * (slip->alpha - c->rby3)) * c->lyka;
    Quad ex = c->rex1 + c->rex2 * dfz, ey = c->rey1 + c->rey2 * dfz;
    Quad shift_y = c->rhy1 + c->rhy2 * dfz;
    shape[WEIGHT_X] = (Shape){bx * (slip->alpha + c->rhx1), c->rcx1, ex, quarter_turn};
    shape[WEIGHT_Y] = (Shape){by * (slip->kappa + shift_y), c->rcy1, ey, quarter_turn};
    shape[WEIGHT_X0] = (Shape){bx * c->rhx1, c->rcx1, ex, quarter_turn};
    shape[WEIGHT_Y0] = (Shape){by * shift_y, c->rcy1, ey, quarter_turn};
}

// `kappa2` is the square of the slip ratio as an equivalent slip angle (4.E77). Returns the peak.
static Quad shape_trail(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                        Quad kappa2, Shape *shape) {
    Quad dfz = load->dfz, gamma = load->gamma;
    Quad alpha = slip->alpha + c->qhz1 + c->qhz2 * dfz + (c->qhz3 + c->qhz4 * dfz) * gamma; // 4.E34
    Quad b = (c->qbz1 + (c->qbz2 + c->qbz3 * dfz) * dfz) *                                  // 4.E40
             (1 + c->qbz4 * gamma + c->qbz5 * quad_abs(gamma)) * c->lky / (c->lmuy * load->grip);
    Quad e = c->qez1 + (c->qez2 + c->qez3 * dfz) * dfz; // 4.E44
    if (c->has_trail_asymmetry)
        e *= 1 + (c->qez4 + c->qez5 * gamma) * quad_atan(b * c->qcz1 * alpha) / quarter_turn;
    *shape = (Shape){b * quad_sqrt(alpha * alpha + kappa2), c->qcz1, e, quarter_turn};
    return (dfz + 1) * c->unloaded_radius * (c->qdz1 + c->qdz2 * dfz) * // 4.E42, E43
           (1 - c->ppz1 * c->dpi) * (1 + (c->qdz3 + c->qdz4 * gamma) * gamma) * c->ltr * c->lfzo;
}

static Quad residual_moment(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                            Quad kappa2, const SideShifts *shifts) {
    Quad dfz = load->dfz, gamma = load->gamma, mu = c->lmuy * load->grip;
    Quad alpha = slip->alpha + shifts->horizontal + shifts->vertical / load->stiffness_y; // 4.E37
    Quad b = c->qbz9 * c->lky / mu + c->qbz10 * load->stiffness_y / load->peak_y;         // 4.E45
    Quad camber = (c->qdz8 + c->qdz9 * dfz) * (1 + c->ppz2 * c->dpi) +
                  (c->qdz10 + c->qdz11 * dfz) * quad_abs(gamma);
    Quad peak = load->fz * c->unloaded_radius * mu * // 4.E47
                ((c->qdz6 + c->qdz7 * dfz) * c->lres + camber * gamma * c->lkzc);
    return peak / quad_sqrt(1 + b * b * (alpha * alpha + kappa2)); // 4.E75, E78
}

static Quad induced_side_force(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip) {
    if (!c->has_induced_side_force)
        return quad(0);
    return load->peak_y * (c->rvy1 + c->rvy2 * load->dfz + c->rvy3 * load->gamma) * // 4.E66, E67
           cos_atan(c->rvy4 * slip->alpha) * quad_sin(c->rvy5 * quad_atan(c->rvy6 * slip->kappa)) *
           c->lvyka * quad_abs(slip->rolling);
}

static Quad rolling_resistance(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                               Quad fx) {
    Quad speed = quad_abs(slip->speed) / c->longvl, speed2 = speed * speed;
    Quad ratio = load->fz / c->fnomin;
    Quad factor = c->qsy1 + c->qsy2 * fx / c->fnomin + c->qsy3 * speed + // 4.E70
                  c->qsy4 * speed2 * speed2 +
                  (c->qsy5 + c->qsy6 * ratio) * load->gamma * load->gamma;
    if (c->has_rolling_exponent)
        ratio = quad_pow(ratio, c->qsy7);
    return c->unloaded_radius * c->fnomin * factor * ratio * c->rolling_with_pressure * c->lmy;
}

void magic_formula_forces(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                          TyreForces *forces) {
    Quad kappa = slip->kappa * load->stiffness_x / load->stiffness_y, kappa2 = kappa * kappa;
    Shape shape[SHAPES];
    Quad shift_x = shape_pure_x(c, load, slip, &shape[PURE_X]);
    SideShifts shifts = shape_pure_y(c, load, slip, &shape[PURE_Y], &shape[UPRIGHT_Y]);
    Quad peak_trail = shape_trail(c, load, slip, kappa2, &shape[TRAIL]);
    shape_weights(c, load, slip, shape);

    Quad value[SHAPES];
    value[WEIGHT_X0] = value[WEIGHT_Y0] = quad(1);
    evaluate(shape, c->has_combined_shifts ? SHAPES : WEIGHT_X0, value);

    // A weight below zero would push a sliding tyre along.
    Quad weight_x = quad_max(value[WEIGHT_X] / value[WEIGHT_X0], quad(0));
    Quad weight_y = quad_max(value[WEIGHT_Y] / value[WEIGHT_Y0], quad(0));
    Quad fx = weight_x * (load->peak_x * value[PURE_X] + shift_x);          // 4.E9, E50
    Quad fy = weight_y * (load->peak_y * value[PURE_Y] + shifts.vertical) + // 4.E19, E58
              induced_side_force(c, load, slip);
    Quad upright_fy =
        weight_y * (load->upright_peak_y * value[UPRIGHT_Y] + shifts.upright_vertical);
    Quad arm = c->unloaded_radius * c->ls * // 4.E76
               (c->ssz1 + c->ssz2 * fy / c->fnomin + (c->ssz3 + c->ssz4 * load->dfz) * load->gamma);
    Quad aligning =
        residual_moment(c, load, slip, kappa2, &shifts) - peak_trail * value[TRAIL] * upright_fy;

    forces->fx = fx;
    forces->fy = fy;
    forces->mz = aligning * slip->cos_alpha * slip->rolling + arm * fx; // 4.E71
    forces->rolling_resistance = rolling_resistance(c, load, slip, fx);
}
