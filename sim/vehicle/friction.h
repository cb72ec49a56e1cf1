// Solves dry friction between spinning shafts, all contacts at once and exactly.
#pragma once

#include <stdint.h>

enum { SHAFTS = 5, MOST_FRICTIONS = 10 };

// A brake, clutch or bearing. It slips at the sum of `gearing` times the shafts' speeds, and
// resists that with whatever impulse stops the slip, up to its capacity.
typedef struct {
    double gearing[SHAFTS];
    double capacity; // N·m·s; 0 if the contact is open
} Friction;

typedef struct {
    double mobility[SHAFTS]; // 1 / inertia
    Friction contact[MOST_FRICTIONS];
    int count;
} FrictionProblem;

// `speed` comes in as it would be without friction, and leaves as it is with it. `grip` is the
// solver's memory: 0 for a contact that sticks, else the sign of its impulse. Any start gives the
// same speeds; the last substep's usually gives them in one pass.
void friction_solve(const FrictionProblem *problem, double speed[SHAFTS], int8_t grip[],
                    double impulse[]);
