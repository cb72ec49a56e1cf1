// With deflection u, spring C, damper Cτ and the tread's slip s (Pacejka, chapter 7):
//
//     du/dt = -(slip speed) - |forward speed| s          C (u + τ du/dt) = F(s)
//
// Nothing is divided by speed. Forces are counted here in units of the peak, and slips in units of
// peak over slip stiffness, so that f = s while the tyre is linear. An implicit step then reads
//
//     f(s) + flow s = trial
//
// where `trial` is the force if the tread did not slip. The Magic Formula cannot be inverted, so
// f(s) is a stand-in of the same look: straight up to a knee, then a hyperbola. It decides only how
// far the carcass is bent; the force on the car is the Magic Formula's, at the slip found here.
#include "vehicle/carcass.h"

static const float knee = 0.5F;
static const float headroom = 0.7F;      // f tends to knee + headroom
static const float full_slide = 200.0F;  // the most slip: a wheel that spins on the spot
static const float twist_length = 0.04F; // m of rolling that relax the twist

// Solves f(s) + flow s = trial, a quadratic beyond the knee, and returns f(s) / s.
static Quad secant(Quad trial, Quad flow) {
    Quad excess = quad_max(trial - knee * (1 + flow), quad(0));
    Quad b = headroom * (1 + flow) - excess, c = 2 * excess * headroom;
    Quad beyond = c / quad_max(b + quad_sqrt(b * b + 2 * flow * c), c / full_slide);
    return (knee * (headroom + beyond) + beyond * headroom) /
           ((headroom + beyond) * (knee + beyond));
}

void carcass_deflect(const CarcassSprings *spring, const TyreLoad *load, const WheelMotion *motion,
                     Carcass *carcass, Quad *kappa, Quad *alpha) {
    // The deflection points where it did while the wheel turns over it; otherwise steering would
    // walk a parked car along.
    Quad turn = motion->turn, straight = 1 - 0.5F * turn * turn, x = carcass->x;
    carcass->x = straight * x + turn * carcass->y;
    carcass->y = straight * carcass->y - turn * x;

    Quad horizon = motion->dt + motion->damping_time;
    Quad rolled = quad_abs(motion->forward) * horizon;
    Quad reach_x = load->peak_x / spring->x;
    Quad reach_y = load->peak_y / spring->y;
    Quad trial_x = (carcass->x - motion->slip_x * horizon) / reach_x;
    Quad trial_y = (carcass->y - motion->slip_y * horizon) / reach_y;
    Quad softness_x = 1 / load->stiffness_x, softness_y = -1 / load->stiffness_y;
    Quad flow_x = rolled * spring->x * softness_x;
    Quad flow_y = rolled * spring->y * softness_y;

    // Both directions saturate together, with the flow of the direction that the tyre is pulled in.
    Quad x2 = trial_x * trial_x, y2 = trial_y * trial_y, trial2 = x2 + y2 + 1e-12F;
    Quad share = secant(quad_sqrt(trial2), (flow_x * x2 + flow_y * y2) / trial2);
    Quad slip_x = trial_x / (share + flow_x), slip_y = trial_y / (share + flow_y);
    Quad slip = quad_sqrt(slip_x * slip_x + slip_y * slip_y);
    Quad within = full_slide / quad_max(slip, quad(full_slide));
    slip_x *= within;
    slip_y *= within;

    Quad follow = motion->dt / horizon;
    carcass->x = quad_flush(carcass->x + (share * slip_x * reach_x - carcass->x) * follow);
    carcass->y = quad_flush(carcass->y + (share * slip_y * reach_y - carcass->y) * follow);
    *kappa = slip_x * load->peak_x * softness_x;
    *alpha = -slip_y * load->peak_y * softness_y;
}

// The tread winds up ever more softly towards its friction limit and unwinds elastically. The limit
// is Gough's estimate for a standing tyre, μ Fz^1.5 / (3 √p).
Quad carcass_twist(const MagicFormula *tyre, const CarcassSprings *spring, const TyreLoad *load,
                   const WheelMotion *motion, Carcass *carcass) {
    Quad limit = tyre->lmp * load->peak_y * quad_sqrt(load->fz / (9 * tyre->inflpres));
    Quad most = limit / (spring->twist + 1e-3F);
    Quad used = carcass->twist / (most + 1e-20F);
    Quad winding = quad_select(used * motion->turn < 0, quad_min(used * used, quad(1)), quad(0));
    Quad twist = (carcass->twist - motion->turn * (1 - winding)) /
                 (1 + quad_abs(motion->forward) * (motion->dt / twist_length));
    carcass->twist = quad_flush(quad_max(quad_min(twist, most), -most));
    return carcass->twist * spring->twist;
}
