#include "live/safety.h"

#include <math.h>

// A quick counter-steer reaches about 1,000°/s. The time rides out a single false reading.
static const double runaway_rate = 25; // rad/s
static const double runaway_time = 0.06;

void safety_pedal(Safety *safety) {
    if (safety->state == SAFETY_WAITING)
        safety->state = SAFETY_ARMED;
}

void safety_arm(Safety *safety) {
    *safety = (Safety){.state = SAFETY_ARMED};
}

void safety_disarm(Safety *safety) {
    if (safety->state != SAFETY_FAULT)
        safety->state = SAFETY_DISARMED;
}

void safety_trip(Safety *safety, Fault cause) {
    if (safety->state != SAFETY_FAULT)
        safety->fault = cause;
    safety->state = SAFETY_FAULT;
}

void safety_watch_rim(Safety *safety, double rim_rate, double torque, double dt) {
    // Slow moments count the time down rather than clear it: a rim that thrashes from side to side
    // is slow at every reversal.
    bool racing = fabs(rim_rate) > runaway_rate && torque != 0;
    safety->racing = racing ? safety->racing + dt : fmax(safety->racing - dt / 2, 0);
    if (safety->racing > runaway_time)
        safety_trip(safety, FAULT_RUNAWAY);
}
