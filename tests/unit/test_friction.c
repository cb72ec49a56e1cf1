#include "support.h"

#include <string.h>

TEST(a_clutch_locks_two_shafts_and_keeps_their_momentum) {
    FrictionProblem problem = {{1 / 2.0, 1 / 3.0}, {[SHAFTS] = 100}, {{1, -1}}};
    double speed[SHAFTS] = {10, 0}, impulse[FRICTIONS];
    friction_solve(&problem, speed, (int8_t[FRICTIONS]){[SHAFTS] = 1}, impulse);
    assert_near(speed[0], 4, 1e-8);
    assert_near(speed[1], 4, 1e-8);
    assert_near(impulse[SHAFTS], -12, 1e-8);
}

TEST(a_brake_stops_a_shaft_but_never_reverses_it) {
    FrictionProblem problem = {.mobility = {1}, .capacity = {3}};
    double speed[SHAFTS] = {5}, impulse[FRICTIONS];
    int8_t grip[FRICTIONS] = {0};
    friction_solve(&problem, speed, grip, impulse);
    assert_near(speed[0], 2, 1e-12);
    friction_solve(&problem, speed, grip, impulse);
    assert_true(speed[0] == 0);
}

// Cars' shapes: a brake on each shaft, and couplings between them of widely different gearing.
static FrictionProblem random_problem(uint64_t *seed) {
    FrictionProblem problem = {0};
    for (int k = 0; k < SHAFTS; k++)
        problem.mobility[k] = exp(random_between(seed, -1, 3));
    for (int i = 0; i < FRICTIONS; i++) {
        problem.capacity[i] =
            random_between(seed, 0, 1) < 0.2 ? 0 : exp(random_between(seed, -6, 3));
        for (int k = 0; i >= SHAFTS && k < 3; k++)
            problem.gearing[i - SHAFTS][(i + k) % SHAFTS] =
                k == 0 ? 1 : round(random_between(seed, -8, 8));
    }
    return problem;
}

// Coulomb's law is also the optimality condition, so an answer that obeys it is the exact one.
TEST(every_answer_obeys_coulombs_law_from_any_start) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        FrictionProblem problem = random_problem(&seed);
        double speed[SHAFTS], wanted[SHAFTS], impulse[FRICTIONS];
        int8_t grip[FRICTIONS];
        for (int k = 0; k < SHAFTS; k++)
            wanted[k] = speed[k] = random_between(&seed, -1, 1) * exp(random_between(&seed, -5, 5));
        for (int i = 0; i < FRICTIONS; i++)
            grip[i] = (int8_t)round(random_between(&seed, -1.49, 1.49));
        friction_solve(&problem, speed, grip, impulse);
        for (int i = 0; i < FRICTIONS; i++) {
            double slip = 0;
            for (int k = 0; k < SHAFTS; k++) {
                double gearing = i < SHAFTS ? i == k : problem.gearing[i - SHAFTS][k];
                slip += gearing * speed[k];
                wanted[k] += problem.mobility[k] * gearing * impulse[i];
            }
            assert_near(impulse[i], 0, problem.capacity[i] * (1 + 1e-9));
            if (fabs(slip) > 1e-5)
                assert_within(impulse[i], -copysign(problem.capacity[i], slip), 1e-9);
        }
        for (int k = 0; k < SHAFTS; k++)
            assert_near(speed[k], wanted[k], 1e-7);
    }
}

RUN_TESTS(T(a_clutch_locks_two_shafts_and_keeps_their_momentum),
          T(a_brake_stops_a_shaft_but_never_reverses_it),
          T(every_answer_obeys_coulombs_law_from_any_start))
