// Solves dry friction between spinning shafts, all contacts at once and exactly.
#pragma once

#include <stdint.h>

enum { SHAFTS = 5, COUPLINGS = 5, FRICTIONS = SHAFTS + COUPLINGS };

// The contacts are a brake on each shaft, and then the couplings: clutches and bearings, which slip
// at the sum of their gearing times the shafts' speeds. Each resists with whatever impulse stops
// its slip, up to its capacity.
typedef struct {
    double mobility[SHAFTS];    // 1 / inertia
    double capacity[FRICTIONS]; // N·m·s; 0 if the contact is open
    double gearing[COUPLINGS][SHAFTS];
} FrictionProblem;

// `speed` comes in as it would be without friction, and leaves as it is with it. `grip` is the
// solver's memory: 0 for a contact that sticks, else the sign of its impulse. Any start gives the
// same speeds; the last substep's usually gives them in one pass.
void friction_solve(const FrictionProblem *problem, double speed[SHAFTS], int8_t grip[],
                    double impulse[]);
