// The limits are wide enough for anything from a truck's tyre on ice to a racing slick.
#include "load/tyre_check.h"

#include "load/tyre_figures.h"

#include <ctype.h>

typedef struct {
    const char *what;
    double value, least, most;
    const char *unit;
    const char *keys;
    const char *remedy; // besides correcting the keys
} Limit;

static bool refuse(const Limit *limit, double fz, Problem *problem) {
    problem_blame(problem, limit->keys, "the tyre's %s is %.3g%s at a load of %.0f N", limit->what,
                  limit->value, limit->unit, fz);
    if (limit->value < 0 && limit->least > -limit->most / 4)
        problem_append(problem, ", which is the wrong sign");
    else
        problem_append(problem, ", outside %.3g to %.3g%s", limit->least, limit->most, limit->unit);
    problem_append(problem, "; check ");
    for (const char *letter = limit->keys; *letter; letter++)
        problem_append(problem, *letter == ' ' ? ",%c" : "%c", toupper((unsigned char)*letter));
    return problem_append(problem, "%s", limit->remedy);
}

static bool within(const Limit *limit, size_t count, double fz, Problem *problem) {
    for (; count > 0; count--, limit++)
        if (!(limit->value >= limit->least && limit->value <= limit->most))
            return refuse(limit, fz, problem);
    return true;
}

static bool check_forces(const TyreFigures *f, Problem *problem) {
    double least_held = 0.03 * f->y.friction[0]; // or a car that spins would never stop
    const char *const iso = ", and that the fit is for ISO axes and radians";
    const char *const keys_x = "pdx1 pdx2 lmux kpumin kpumax inflpres";
    const char *const keys_y = "pdy1 pdy2 lmuy alpmin alpmax inflpres";
    // clang-format off
    const Limit limits[] = {
        {"slip stiffness over load",      f->x.stiffness,     1,     300, "",         "pkx1 pkx2 pkx3 lkx inflpres", ""},
        {"cornering stiffness over load", f->y.stiffness,     1,     300, " per rad", "pky1 pky2 pky4 lky inflpres", iso},
        {"braking friction",              f->x.friction[0],   0.03,  4,   "",         keys_x, ""},
        {"driving friction",              f->x.friction[1],   0.03,  4,   "",         keys_x, ""},
        {"friction to the left",          f->y.friction[0],   0.03,  4,   "",         keys_y, ""},
        {"friction to the right",         f->y.friction[1],   0.03,  4,   "",         keys_y, ""},
        {"Fx over load with no slip",     f->x.offset,        -0.35, 0.35, "",        "phx1 phx2 pvx1 pvx2 lhx lvx", ", or set lhx and lvx to 0"},
        {"Fy over load with no slip",     f->y.offset,        -0.35, 0.35, "",        "phy1 phy2 pvy1 pvy2 lhy lvy", ", or set lhy and lvy to 0"},
        {"friction when it spins or locks", f->x.least_sliding, -0.02, 4, "",         "pcx1 pex1 lcx lex", ", or give the fit's kpumin and kpumax"},
        {"friction when it slides sideways", f->y.least_sliding, least_held, 4, "",   "pcy1 pey1 lcy ley", ", or give the fit's alpmin and alpmax"},
    };
    // clang-format on
    return within(limits, sizeof limits / sizeof *limits, f->fz, problem);
}

// Over combined slip and inclination, where a wild coefficient shows that pure slip hides.
static bool check_extremes(const TyreFigures *f, double radius, Problem *problem) {
    double moment = f->fz * radius;
    // clang-format off
    const Limit limits[] = {
        {"greatest force, over its pure peak,", f->most_combined, 0, 1.7, "", "rvy1 rvy2 rhx1 rhy1 rhy2 lvyka", ", or set lvyka to 0"},
        {"greatest force when it leans, over its pure peak,", f->most_leaning, 0, 2, "", "pdx3 pdy3 pvy3 pvy4 rvy3 lgax lgay", ""},
        {"greatest aligning moment", f->most_mz, 0, 0.6 * moment, " N·m", "qdz1 qdz2 qdz6 qdz8 ssz1 ssz3 ltr lres ls", ""},
        {"greatest overturning moment", f->most_mx, 0, 0.8 * moment, " N·m", "qsx1 qsx2 qsx3 qsx4 qsx10 lmx", ", or set lmx to 0"},
    };
    // clang-format on
    return within(limits, sizeof limits / sizeof *limits, f->fz, problem) &&
           (f->finite || problem_blame(problem, "fnomin",
                                       "the tyre's forces are not finite at a load of %.0f N; look "
                                       "for a coefficient that is far too large",
                                       f->fz));
}

static bool check_nominal(const TyreFigures *f, double radius, Problem *problem) {
    // clang-format off
    const Limit limits[] = {
        {"rolling resistance over load", f->rolling_resistance, -1e-3, 0.08, "", "qsy1 qsy2 qsy3 qsy4 lmy", ", which give the rolling moment My, or set lmy to 0"},
        {"rolling resistance over load at speed", f->fast_rolling_resistance, -1e-3, 0.2, "", "qsy3 qsy4 longvl lmy", ", which give the rolling moment My, or set lmy to 0"},
        {"camber thrust toward the lean, over load,", f->camber_stiffness, -0.3, 10, " per rad", "pky6 phy3 pvy3 lkyc lgay", ", or set lgay to 0"},
        {"pneumatic trail", f->trail, -0.03 * radius, 0.6 * radius, " m", "qdz1 qdz2 ltr", ""},
        // Full grip both ways at once is √2.
        {"grip in combined slip, over that in pure slip,", f->most_combined, 0, 1.38, "", "rbx1 rcx1 rby1 rcy1 rvy1 lxal lyka", ", or set friction_ellipse to true"},
        {"deflection", f->deflection, 0, radius / 2, " m", "vertical_stiffness pfz1 lcz inflpres", ""},
        {"effective radius", f->effective_radius, 0.7 * radius, 1.1 * radius, " m", "breff dreff freff q_re0", ""},
        {"relaxation length of Fx", f->x.relaxation, 0, 20 * radius, " m", "longitudinal_stiffness ptx1 lsgkp", ""},
        {"relaxation length of Fy", f->y.relaxation, 0, 20 * radius, " m", "lateral_stiffness pty1 lsgal", ""},
    };
    // clang-format on
    return within(limits, sizeof limits / sizeof *limits, f->fz, problem);
}

bool tyre_check(const TyreParameters *tyre, Problem *problem) {
    if (tyre->pcx1 == 0 || tyre->pcy1 == 0 || tyre->pky2 == 0)
        return problem_blame(
            problem, "pcx1 pcy1 pky2",
            "PCX1, PCY1 and PKY2 must not be 0; the tyre needs a fit of both Fx and Fy");
    TyreRig rig;
    tyre_rig_mount(&rig, tyre);
    // A wheel meets the other two loads in any bend. Fits are rougher there, so less is asked.
    static const double loads[] = {1, 0.5, 1.5};
    double radius = tyre->unloaded_radius;
    for (size_t i = 0; i < sizeof loads / sizeof *loads; i++) {
        TyreFigures figures = tyre_figures(&rig, loads[i] * rig.nominal.fz);
        if (!check_forces(&figures, problem) ||
            (i == 0 && !check_nominal(&figures, radius, problem)) ||
            !check_extremes(&figures, radius, problem))
            return false;
    }
    return true;
}
