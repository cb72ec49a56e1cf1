#include "live/safety.h"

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
