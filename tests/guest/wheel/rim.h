// A steering wheel's rim. SI units, left positive.
#pragma once

#include <stdbool.h>

typedef struct {
    double reach; // to either end stop
    double inertia, friction, damping;
    double angle, rate;
    bool held;
    double goal; // where the hand takes it
} Rim;

void rim_step(Rim *rim, double torque, double dt);
