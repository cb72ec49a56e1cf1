// The carcass of a tyre from a property file, against the relaxation lengths that the file states.
#include "support.h"

#include "vehicle/carcass.h"

// The distance rolled until a small step in slip has built up 1 - 1/e of its force.
static double distance_to_relax(const Setup *setup, bool lateral) {
    const Chassis *chassis = &setup->model->car.chassis;
    const float speed = 10, step = 1e-3F;
    TyreLoad load;
    magic_formula_load(&chassis->tyre, chassis->static_load, quad(0), quad(1), &load);
    WheelMotion motion = {.forward = quad(speed), .dt = 1e-5F};
    *(lateral ? &motion.slip_y : &motion.slip_x) = quad(speed * step);
    Carcass carcass = {0};
    Quad kappa = {0}, alpha = {0};
    int steps = 0;
    for (; steps < 100000 && (alpha[FL] - kappa[FL]) / step < 1 - exp(-1); steps++)
        carcass_deflect(&chassis->carcass_springs, &load, &motion, &carcass, &kappa, &alpha);
    return steps * (double)motion.dt * speed;
}

#define OLDER_TYRE \
    "vehicle.front.tyre={formula: pac2002, longitudinal_stiffness: 0, lateral_stiffness: 0, " \
    "ptx1: 2, ptx3: 0.5, pty1: 1.8, pty2: 2}"

TEST(older_files_state_their_relaxation_lengths) {
    Setup *setup = SETUP(OLDER_TYRE, "vehicle.front.tyre.lsgal=0.5");
    double load = 1138 * GRAVITY * 0.52 / 2 / 3500, radius = 0.308;
    assert_within(distance_to_relax(setup, false), radius * load * 2 * exp(0.5 * (load - 1)), 0.01);
    assert_within(distance_to_relax(setup, true), 0.5 * radius * 1.8 * sin(2 * atan(load / 2)),
                  0.01);
    setup_free(setup);
}

TEST(scale_factors_of_zero_leave_a_few_centimetres) {
    Setup *setup = SETUP(OLDER_TYRE, "vehicle.front.tyre={lsgal: 0, lsgkp: 0}");
    assert_between(distance_to_relax(setup, false), 0.005, 0.03);
    assert_between(distance_to_relax(setup, true), 0.005, 0.03);
    setup_free(setup);
}

RUN_TESTS(T(older_files_state_their_relaxation_lengths),
          T(scale_factors_of_zero_leave_a_few_centimetres))
