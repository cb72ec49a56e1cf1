#include "support.h"

#include <string.h>

TEST(a_clutch_locks_two_shafts_and_keeps_their_momentum) {
    FrictionProblem problem = {{1 / 2.0, 1 / 3.0}, {{{1, -1}, 100}}, 1};
    double speed[SHAFTS] = {10, 0}, impulse[1];
    friction_solve(&problem, speed, (int8_t[]){1}, impulse);
    assert_near(speed[0], 4, 1e-8);
    assert_near(speed[1], 4, 1e-8);
    assert_near(impulse[0], -12, 1e-8);
}

TEST(a_brake_stops_a_shaft_but_never_reverses_it) {
    FrictionProblem problem = {{1}, {{{1}, 3}}, 1};
    double speed[SHAFTS] = {5}, impulse[1];
    int8_t grip[1] = {0};
    friction_solve(&problem, speed, grip, impulse);
    assert_near(speed[0], 2, 1e-12);
    friction_solve(&problem, speed, grip, impulse);
    assert_true(speed[0] == 0);
}

// Cars' shapes: a brake on each shaft, and couplings between them of widely different gearing.
static FrictionProblem random_problem(uint64_t *seed) {
    FrictionProblem problem = {.count = MOST_FRICTIONS};
    for (int k = 0; k < SHAFTS; k++)
        problem.mobility[k] = exp(random_between(seed, -1, 3));
    for (int i = 0; i < MOST_FRICTIONS; i++) {
        Friction *contact = &problem.contact[i];
        contact->capacity = random_between(seed, 0, 1) < 0.2 ? 0 : exp(random_between(seed, -6, 3));
        contact->gearing[i % SHAFTS] = 1;
        for (int k = 1; i >= SHAFTS && k < 3; k++)
            contact->gearing[(i + k) % SHAFTS] = round(random_between(seed, -8, 8));
    }
    return problem;
}

// Coulomb's law is also the optimality condition, so an answer that obeys it is the exact one.
TEST(every_answer_obeys_coulombs_law_from_any_start) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 20000; trial++) {
        FrictionProblem problem = random_problem(&seed);
        double speed[SHAFTS], wanted[SHAFTS], impulse[MOST_FRICTIONS];
        int8_t grip[MOST_FRICTIONS];
        for (int k = 0; k < SHAFTS; k++)
            wanted[k] = speed[k] = random_between(&seed, -1, 1) * exp(random_between(&seed, -5, 5));
        for (int i = 0; i < MOST_FRICTIONS; i++)
            grip[i] = (int8_t)round(random_between(&seed, -1.49, 1.49));
        friction_solve(&problem, speed, grip, impulse);
        for (int i = 0; i < MOST_FRICTIONS; i++) {
            const Friction *contact = &problem.contact[i];
            double slip = 0;
            for (int k = 0; k < SHAFTS; k++) {
                slip += contact->gearing[k] * speed[k];
                wanted[k] += problem.mobility[k] * contact->gearing[k] * impulse[i];
            }
            assert_near(impulse[i], 0, contact->capacity * (1 + 1e-9));
            if (fabs(slip) > 1e-5)
                assert_within(impulse[i], -copysign(contact->capacity, slip), 1e-9);
        }
        for (int k = 0; k < SHAFTS; k++)
            assert_near(speed[k], wanted[k], 1e-7);
    }
}

RUN_TESTS(T(a_clutch_locks_two_shafts_and_keeps_their_momentum),
          T(a_brake_stops_a_shaft_but_never_reverses_it),
          T(every_answer_obeys_coulombs_law_from_any_start))
