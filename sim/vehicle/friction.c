// The impulses minimise the kinetic energy that is left, each within its capacity: a quadratic
// programme with bounds. This is the primal active-set method (Nocedal and Wright, Numerical
// Optimization, section 16.5), which ends at the exact minimum after finitely many passes.
#include "vehicle/friction.h"

#include <math.h>
#include <stdbool.h>

// Stuck contacts can outnumber the shafts (four brakes and a differential). This relative
// compliance shares the load between them; the slip that it allows is rounded away at the end.
static const double compliance = 1e-10;
static const double standstill = 1e-8; // rad/s
enum { MOST_PASSES = 8 * FRICTIONS };

typedef struct {
    const FrictionProblem *problem;
    double speed[SHAFTS];
    int8_t *grip;
    double *impulse;
} Solver;

static double gearing(const FrictionProblem *problem, int contact, int shaft) {
    return contact < SHAFTS ? contact == shaft : problem->gearing[contact - SHAFTS][shaft];
}

static double slip(const Solver *solver, int contact) {
    if (contact < SHAFTS)
        return solver->speed[contact];
    double sum = 0;
    for (int k = 0; k < SHAFTS; k++)
        sum += gearing(solver->problem, contact, k) * solver->speed[k];
    return sum;
}

// The slip at contact `a` for a unit impulse at contact `b`.
static double coupling(const FrictionProblem *problem, int a, int b) {
    double sum = 0;
    for (int k = 0; k < SHAFTS; k++)
        sum += gearing(problem, a, k) * problem->mobility[k] * gearing(problem, b, k);
    return sum;
}

static void push(Solver *solver, int contact, double impulse) {
    const FrictionProblem *problem = solver->problem;
    solver->impulse[contact] += impulse;
    if (contact < SHAFTS)
        solver->speed[contact] += problem->mobility[contact] * impulse;
    else
        for (int k = 0; k < SHAFTS; k++)
            solver->speed[k] += problem->mobility[k] * gearing(problem, contact, k) * impulse;
}

// The change of impulses that would stop all the stuck contacts, by Gaussian elimination.
static void stopping_change(const Solver *solver, const int stuck[], int count, double change[]) {
    const FrictionProblem *problem = solver->problem;
    double m[FRICTIONS][FRICTIONS];
    for (int i = 0; i < count; i++) {
        for (int j = i; j < count; j++)
            m[i][j] = coupling(problem, stuck[i], stuck[j]);
        double give = compliance * m[i][i];
        m[i][i] += give;
        change[i] = -slip(solver, stuck[i]) - give * solver->impulse[stuck[i]];
    }
    for (int k = 0; k < count; k++) {
        for (int i = k + 1; i < count; i++) {
            double factor = m[k][i] / m[k][k];
            for (int j = i; j < count; j++)
                m[i][j] -= factor * m[k][j];
            change[i] -= factor * change[k];
        }
    }
    for (int i = count; i-- > 0;) {
        for (int j = i + 1; j < count; j++)
            change[i] -= m[i][j] * change[j];
        change[i] /= m[i][i];
    }
}

// Moves towards stopping the stuck contacts. Returns false if one reached its capacity on the way.
static bool hold(Solver *solver) {
    const FrictionProblem *problem = solver->problem;
    int stuck[FRICTIONS], count = 0;
    for (int i = 0; i < FRICTIONS; i++)
        if (solver->grip[i] == 0 && problem->capacity[i] > 0)
            stuck[count++] = i;
    double change[FRICTIONS];
    stopping_change(solver, stuck, count, change);

    double share = 1;
    int yields = -1;
    for (int i = 0; i < count; i++) {
        double room = copysign(problem->capacity[stuck[i]], change[i]) - solver->impulse[stuck[i]];
        if (fabs(change[i]) * share > fabs(room)) {
            share = fabs(room / change[i]);
            yields = i;
        }
    }
    for (int i = 0; i < count; i++)
        push(solver, stuck[i], change[i] * share);
    if (yields >= 0)
        solver->grip[stuck[yields]] = change[yields] > 0 ? 1 : -1;
    return yields < 0;
}

// Lets the contact stick that most drives its own slip. Returns false if none does.
static bool catch_worst(Solver *solver) {
    const FrictionProblem *problem = solver->problem;
    double worst = standstill / 10;
    int caught = -1;
    for (int i = 0; i < FRICTIONS; i++) {
        double driven = solver->grip[i] * slip(solver, i);
        if (driven > worst && problem->capacity[i] > 0) {
            worst = driven;
            caught = i;
        }
    }
    if (caught >= 0)
        solver->grip[caught] = 0;
    return caught >= 0;
}

void friction_solve(const FrictionProblem *problem, double speed[SHAFTS], int8_t grip[],
                    double impulse[]) {
    Solver solver = {.problem = problem, .impulse = impulse};
    solver.grip = grip;
    for (int k = 0; k < SHAFTS; k++)
        solver.speed[k] = speed[k];
    for (int i = 0; i < FRICTIONS; i++) {
        impulse[i] = 0;
        push(&solver, i, grip[i] * problem->capacity[i]);
    }
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (hold(&solver) && !catch_worst(&solver))
            break;
    for (int k = 0; k < SHAFTS; k++)
        speed[k] = fabs(solver.speed[k]) < standstill ? 0 : solver.speed[k];
}
