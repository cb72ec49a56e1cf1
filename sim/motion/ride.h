// A platform from parked to live and back. Whatever it is told, and whatever it is fed, it moves
// only through the limiter.
#pragma once

#include "motion/cues.h"

// An offset on one axis, with a sine on it.
typedef struct {
    int axis; // -1 for none
    double position, amplitude, frequency;
} Jog;

typedef struct {
    Strokes from, velocity;
    bool to_park;
    double time, length;
} Transit;

typedef struct {
    PlatformState state;
    PlatformFault fault; // the first cause
    Transit transit;     // while rising or fading

    Posture gain; // as far as it has followed the parameters
    double level; // of the cues, 0 to 1
    double shock; // what is left of a crash, 1 to 0
    Cues cues;
    HeadFeed wanted;
    Strokes asked; // by the cues in the last step, from neutral
    Travel shrink; // the share of that which is held back

    Jog jog;
    Travel jogged[POSTURE_AXES], swing[POSTURE_AXES];
    double phase;

    Strokes target;
    Actuators actuators;
    bool limited;
    Posture posture, before;
    Vec3 head, head_velocity;
    double delivered[YAW + 1];
} Ride;

// At rest: parked, or live in neutral.
void ride_start(const Platform *platform, bool live, Ride *ride);

// `feed` is NULL while the car stands paused.
void ride_step(const Platform *platform, const HeadFeed *feed, double dt, Ride *ride);
void ride_show(const Platform *platform, const Ride *ride, Signals *signals);

void ride_arm(const Platform *platform, Ride *ride);
void ride_park(const Platform *platform, Ride *ride);

// The car has jumped, or ticks were missed: it fades to neutral, and is then live again.
void ride_interrupt(const Platform *platform, Ride *ride);

// A non-finite value parks it. Any other fault halts it where it is.
void ride_trip(const Platform *platform, PlatformFault fault, Ride *ride);

// It is known to stand here. Unless that is parked, or a fault is latched, that is a fault too.
void ride_locate(const Platform *platform, const Strokes *position, Ride *ride);

static inline bool ride_can_jog(const Ride *ride) {
    return ride->state == PLATFORM_LIVE ||
           (ride->state == PLATFORM_FADING && !ride->transit.to_park);
}

// Does nothing unless it can.
void ride_jog(const Platform *platform, const Jog *jog, Ride *ride);

static inline bool ride_is_driven(const Ride *ride) {
    return ride->state != PLATFORM_PARKED && ride->state != PLATFORM_FAULT;
}

static inline bool ride_is_moving(const Platform *platform, const Ride *ride) {
    return ride_is_driven(ride) || !actuators_rest(&platform->limits, &ride->actuators);
}
