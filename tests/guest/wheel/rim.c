#include "rim.h"

#include <math.h>

static const double hand_speed = 8; // rad/s

static double within(double x, double limit) {
    return fmax(-limit, fmin(x, limit));
}

void rim_step(Rim *rim, double torque, double dt) {
    if (rim->held) { // the hand is far stronger than the motor
        rim->rate = within((rim->goal - rim->angle) / dt, hand_speed);
    } else {
        double rate = rim->rate + (torque - rim->damping * rim->rate) * dt / rim->inertia;
        // Friction can stop the rim, but never reverse it.
        rim->rate = rate - within(rate, rim->friction * dt / rim->inertia);
    }
    rim->angle += rim->rate * dt;
    if (fabs(rim->angle) > rim->reach) {
        rim->angle = within(rim->angle, rim->reach);
        rim->rate = 0;
    }
}
