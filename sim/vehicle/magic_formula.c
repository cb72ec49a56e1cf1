// Equation numbers are those of Pacejka, Tire and Vehicle Dynamics, 3rd edition, section 4.3.2.
// Where property files follow MF-Tyre instead (the trail's inclination terms and the rolling
// moment), so does this. "Besselink" is Besselink, Schmeitz and Pacejka, An improved Magic
// Formula/Swift tyre model that can handle inflation pressure changes (2010).
#include "vehicle/magic_formula.h"

#include "math/pairs.h"

static const float quarter_turn = (float)(PI / 2);
static const float most_growth = 0.05F; // of the radius, however fast a wheel spins

// One curve of the form sin(C atan(Bx - E (Bx - atan Bx)) + phase).
typedef struct {
    Quad bx, c, e;
    float phase;
} Shape;

enum { PURE_X, PURE_Y, UPRIGHT_Y, TRAIL, WEIGHT_X, WEIGHT_Y, WEIGHT_X0, WEIGHT_Y0, SHAPES };

// Round by round, so that the processor overlaps the independent calls.
static void evaluate(const Shape *shape, int count, Quad *value) {
    for (int i = 0; i < count; i++)
        value[i] = shape[i].bx;
    for (int i = 0; i < count; i += 2)
        pair_atan(&value[i]);
    for (int i = 0; i < count; i++)
        value[i] = shape[i].bx - quad_min(shape[i].e, quad(1)) * (shape[i].bx - value[i]);
    for (int i = 0; i < count; i += 2)
        pair_atan(&value[i]);
    for (int i = 0; i < count; i++)
        value[i] = shape[i].c * value[i] + shape[i].phase;
    for (int i = 0; i < count; i += 2)
        pair_sin(&value[i]);
}

static Quad cos_atan(Quad x) {
    return 1 / quad_sqrt(1 + x * x);
}

static Quad between(Quad x, Quad least, Quad most) {
    return quad_min(quad_max(x, least), most);
}

Quad magic_formula_effective_radius(const MagicFormula *c, Quad fz) {
    Quad load = fz / c->fnomin;
    return c->unloaded_radius * c->q_re0 - // Besselink 7
           c->fnomin / c->radial_stiffness *
               (c->dreff * quad_atan(c->breff * load) + c->freff * load);
}

Quad magic_formula_growth(const MagicFormula *c, Quad spin) {
    Quad speed = spin * c->unloaded_radius / c->longvl; // Besselink 1
    return c->unloaded_radius * quad_clamp(c->q_v1 * speed * speed, 0, most_growth);
}

void magic_formula_load(const MagicFormula *c, Quad fz, Quad gamma, Quad grip, TyreLoad *load) {
    load->carried = fz;
    fz = quad_min(fz, c->fzmax);
    gamma = between(gamma, c->cammin, c->cammax);
    // Below the loads of the fit, the tyre is that of the least of them, shrunk in proportion.
    Quad fitted = quad_max(fz, c->fzmin), gamma2 = gamma * gamma;
    Quad ratio = quad_min(fitted * c->per_nominal_load, c->most_load_ratio);
    Quad dfz = ratio - 1; // 4.E2a

    Quad relative = ratio * c->peak_load_scale; // 4.E25
    Quad upright = quad_sin(c->pky4 * quad_atan(relative / c->pky2));
    Quad leaning = upright;
    if (c->has_camber_peak_load)
        leaning = quad_sin(c->pky4 * quad_atan(relative / (c->pky2 + c->pky5 * gamma2)));
    Quad cornering = c->cornering_scale * (fz / fitted);
    Quad slip = (c->pkx1 + c->pkx2 * dfz) * quad_exp(c->pkx3 * dfz) * c->slip_scale; // 4.E15
    Quad mu_x = (c->pdx1 + c->pdx2 * dfz) * c->friction_x;                           // 4.E13
    Quad mu_y = (c->pdy1 + c->pdy2 * dfz) * c->friction_y;                           // 4.E23

    // The floors keep every later division sound, whatever the coefficients.
    Quad least_mu = quad(0.01F), least_stiffness = 0.1F * fz;
    load->fz = fz;
    load->dfz = dfz;
    load->gamma = gamma;
    load->grip = grip;
    load->peak_x = quad_max(mu_x * (1 - c->pdx3 * gamma2), least_mu) * grip * fz;
    load->peak_y = quad_max(mu_y * (1 - c->pdy3 * gamma2), least_mu) * grip * fz;
    load->upright_peak_y = quad_max(mu_y, least_mu) * grip * fz;
    load->stiffness_x = c->slip_sign * quad_max(slip * fz, least_stiffness);
    load->stiffness_y =
        c->cornering_sign *
        quad_max(cornering * (1 - c->pky3 * quad_abs(gamma)) * leaning, least_stiffness);
    load->upright_stiffness_y = c->cornering_sign * quad_max(cornering * upright, least_stiffness);
}

// Both slips shrink alike into the ranges of the fit, so that a sliding tyre's force still opposes
// the way it slides.
static void limit_slips(const MagicFormula *c, TyreSlip *slip) {
    Quad excess = quad_max(slip->kappa / quad_select(slip->kappa < 0, c->kpumin, c->kpumax),
                           slip->alpha / quad_select(slip->alpha < 0, c->alpmin, c->alpmax));
    Quad share = 1 / quad_max(excess, quad(1));
    slip->kappa *= share;
    slip->alpha *= share;
}

static void decay_friction(const MagicFormula *c, const TyreSlip *slip, TyreLoad *load) {
    Quad sliding =
        quad_abs(slip->speed) * quad_sqrt(slip->kappa * slip->kappa + slip->alpha * slip->alpha);
    Quad share = 1 / (1 + c->lmuv * sliding / c->longvl); // 4.E7
    load->grip *= share;
    load->peak_x *= share;
    load->peak_y *= share;
    load->upright_peak_y *= share;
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
    Quad camber_thrust =
        load->fz * (c->pky6 + c->pky7 * dfz) * c->camber_scale * gamma * fade; // 4.E30
    Quad upright_horizontal = (c->phy1 + c->phy2 * dfz) * c->lhy * fade;
    SideShifts shifts;
    shifts.horizontal =
        upright_horizontal + quad_select(c->older, c->phy3 * gamma * c->lkyc * fade, // 4.E27
                                         (camber_thrust - camber_shift) / load->stiffness_y);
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
    // On a slippery road everything happens at less slip (the similarity method, section 4.2).
    Quad sooner = 1 / load->grip;
    Quad bx =
        (c->rbx1 + c->rbx3 * gamma2) * cos_atan(c->rbx2 * slip->kappa * sooner) * c->lxal * sooner;
    Quad by = (c->rby1 + c->rby4 * gamma2) * cos_atan(c->rby2 * (slip->alpha - c->rby3) * sooner) *
              c->lyka * sooner;
    Quad ex = c->rex1 + c->rex2 * dfz, ey = c->rey1 + c->rey2 * dfz;
    Quad shift_x = c->rhx1 * load->grip, shift_y = (c->rhy1 + c->rhy2 * dfz) * load->grip;
    shape[WEIGHT_X] = (Shape){bx * (slip->alpha + shift_x), c->rcx1, ex, quarter_turn};
    shape[WEIGHT_Y] = (Shape){by * (slip->kappa + shift_y), c->rcy1, ey, quarter_turn};
    shape[WEIGHT_X0] = (Shape){bx * shift_x, c->rcx1, ex, quarter_turn};
    shape[WEIGHT_Y0] = (Shape){by * shift_y, c->rcy1, ey, quarter_turn};
}

// Both slips as one slip angle; `kappa2` is the square of the slip ratio's part. The book adds the
// two as they are (4.E77), and MF-Tyre as tangents. A series stands in for the tangent, as it has
// no pole.
static Quad equivalent_angle(const MagicFormula *c, Quad alpha, Quad kappa2) {
    Quad alpha2 = alpha * alpha, plain = quad_sqrt(alpha2 + kappa2);
    if (!c->has_bounded_angles)
        return plain;
    alpha2 = quad_min(alpha2, quad(4));
    Quad tangent =
        alpha * (1 + alpha2 * (1.0F / 3 + alpha2 * (2.0F / 15 + alpha2 * (17.0F / 315))));
    return quad_select(c->bounded_angles, quad_atan(quad_sqrt(tangent * tangent + kappa2)), plain);
}

// Returns the peak.
static Quad shape_trail(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                        Quad kappa2, Shape *shape) {
    Quad dfz = load->dfz, gamma = load->gamma;
    Quad alpha = slip->alpha + c->qhz1 + c->qhz2 * dfz + (c->qhz3 + c->qhz4 * dfz) * gamma; // 4.E34
    Quad b = (c->qbz1 + (c->qbz2 + c->qbz3 * dfz) * dfz) *                                  // 4.E40
             (1 + c->qbz4 * gamma + c->qbz5 * quad_abs(gamma)) * c->lky / (c->lmuy * load->grip);
    Quad e = c->qez1 + (c->qez2 + c->qez3 * dfz) * dfz; // 4.E44
    if (c->has_trail_asymmetry)
        e *= 1 + (c->qez4 + c->qez5 * gamma) * quad_atan(b * c->qcz1 * alpha) / quarter_turn;
    *shape = (Shape){b * equivalent_angle(c, alpha, kappa2), c->qcz1, e, quarter_turn};
    return (dfz + 1) * (c->qdz1 + c->qdz2 * dfz) * c->trail_scale * // 4.E42, E43
           (1 + (c->qdz3 + c->qdz4 * gamma) * gamma);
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
    return peak * cos_atan(b * equivalent_angle(c, alpha, kappa2)); // 4.E75, E78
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
    Quad ratio = load->carried / c->fnomin;
    Quad factor = c->qsy1 + c->qsy2 * fx / c->fnomin + c->qsy3 * speed + // 4.E70
                  c->qsy4 * speed2 * speed2 +
                  (c->qsy5 + c->qsy6 * ratio) * load->gamma * load->gamma;
    if (c->has_rolling_exponent) {
        Quad fitted = quad_max(ratio, c->fzmin / c->fnomin);
        ratio = quad_pow(fitted, c->qsy7) * (ratio / fitted);
    }
    return factor * ratio * c->rolling_scale;
}

// 4.E69, with the terms that MF-Tyre adds.
static Quad overturning(const MagicFormula *c, const TyreLoad *load, Quad fy) {
    Quad gamma = load->gamma, lean = quad_abs(gamma), side = fy / c->fnomin;
    Quad arm = c->qsx1 * c->lvmx + c->qsx3 * side -
               (c->qsx2 * (1 + c->ppmx1 * c->dpi) + c->qsx12 * lean) * gamma;
    if (c->has_overturning_curves) {
        Quad ratio = load->fz / c->fnomin, squash = c->qsx6 * ratio;
        Quad by_load = quad_atan(squash * squash), by_side = quad_atan(c->qsx9 * side);
        arm += c->qsx10 * quad_atan(c->qsx11 * ratio) * gamma;
        arm += c->qsx4 * quad_sin(c->qsx5 * by_load + quarter_turn) *
               quad_sin(c->qsx7 * gamma + c->qsx8 * by_side);
    }
    return c->unloaded_radius * c->lmx * (load->fz * arm + fy * (c->qsx13 + c->qsx14 * lean));
}

typedef struct {
    Quad x, y;
} Weights;

// A pure-slip curve's force over its slip.
static Quad secant(const Shape *shape, Quad value, Quad stiffness) {
    const float speck = 1e-6F;
    return quad_abs(stiffness) * (quad_abs(value) + speck) /
           (quad_abs(shape->c * shape->bx) + speck);
}

// PAC2002's friction ellipse, written with secants so that no slip divides another. It leaves pure
// slip as it is.
static void weigh_by_ellipse(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                             const Shape *shape, const Quad *value, Weights *weight) {
    Quad across =
        slip->alpha * secant(&shape[PURE_X], value[PURE_X], load->stiffness_x) / load->peak_y;
    Quad along =
        slip->kappa * secant(&shape[PURE_Y], value[PURE_Y], load->stiffness_y) / load->peak_x;
    Quad x = quad_select(c->ellipse_x, cos_atan(across), weight->x);
    Quad y = quad_select(c->ellipse_y, cos_atan(along), weight->y);

    // Where one force has coefficients of its own, the other gets no more than that one leaves.
    Quad used_x = quad_abs(x * value[PURE_X]), used_y = quad_abs(y * value[PURE_Y]);
    Quad left_x = quad_sqrt(quad_max(1 - used_y * used_y, quad(0)));
    Quad left_y = quad_sqrt(quad_max(1 - used_x * used_x, quad(0)));
    weight->x =
        quad_select(c->ellipse_x & ~c->ellipse_y & (used_x > left_x), x * left_x / used_x, x);
    weight->y =
        quad_select(c->ellipse_y & ~c->ellipse_x & (used_y > left_y), y * left_y / used_y, y);
}

static Weights weigh(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                     const Shape *shape, const Quad *value) {
    // A weight below zero would push a sliding tyre along.
    Weights weight = {quad_max(value[WEIGHT_X], quad(0)), quad_max(value[WEIGHT_Y], quad(0))};
    if (c->has_combined_shifts) {
        weight.x /= quad_max(value[WEIGHT_X0], quad(0.1F));
        weight.y /= quad_max(value[WEIGHT_Y0], quad(0.1F));
    }
    if (c->has_ellipse)
        weigh_by_ellipse(c, load, slip, shape, value, &weight);
    return weight;
}

static void forces_within_range(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                                TyreForces *forces) {
    Quad kappa = slip->kappa * load->stiffness_x / load->stiffness_y, kappa2 = kappa * kappa;
    Shape shape[SHAPES];
    Quad shift_x = shape_pure_x(c, load, slip, &shape[PURE_X]);
    SideShifts shifts = shape_pure_y(c, load, slip, &shape[PURE_Y], &shape[UPRIGHT_Y]);
    Quad peak_trail = shape_trail(c, load, slip, kappa2, &shape[TRAIL]);
    shape_weights(c, load, slip, shape);

    Quad value[SHAPES];
    evaluate(shape, c->has_combined_shifts ? SHAPES : WEIGHT_X0, value);

    Weights weight = weigh(c, load, slip, shape, value);
    Quad fx = weight.x * (load->peak_x * value[PURE_X] + shift_x);    // 4.E9, E50
    Quad pure_fy = load->peak_y * value[PURE_Y] + shifts.vertical;    // 4.E19
    Quad fy = weight.y * pure_fy + induced_side_force(c, load, slip); // 4.E58
    // Before version 6 the trail acts on the side force as it is, camber thrust included.
    Quad trailing_fy =
        weight.y * quad_select(c->older, pure_fy,
                               load->upright_peak_y * value[UPRIGHT_Y] + shifts.upright_vertical);
    Quad arm = c->unloaded_radius * c->ls * // 4.E76
               (c->ssz1 + c->ssz2 * fy / c->fnomin + (c->ssz3 + c->ssz4 * load->dfz) * load->gamma);
    Quad aligning =
        residual_moment(c, load, slip, kappa2, &shifts) - peak_trail * value[TRAIL] * trailing_fy;

    forces->fx = fx;
    forces->fy = fy;
    forces->mz = aligning * slip->cos_alpha * slip->rolling + arm * fx; // 4.E71
    forces->mx = c->has_overturning ? overturning(c, load, fy) : quad(0);
    forces->rolling_resistance = rolling_resistance(c, load, slip, fx);
}

void magic_formula_forces(const MagicFormula *c, const TyreLoad *load, const TyreSlip *slip,
                          TyreForces *forces) {
    TyreLoad sliding = *load;
    TyreSlip limited = *slip;
    if (c->has_sliding_decay)
        decay_friction(c, slip, &sliding);
    if (c->has_slip_range)
        limit_slips(c, &limited);
    forces_within_range(c, &sliding, &limited, forces);
}
