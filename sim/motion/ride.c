#include "motion/ride.h"

#include "scalar.h"

static const double gain_time = 0.5;  // s: a changed gain is followed with this lag
static const double run_out = 0.5;    // s in which a transit loses the velocity that it began with
static const double jog_corner = 2.5; // rad/s
static const double fastest_turn = 2; // rad/s of the car that are conveyed
static const double shock_cut = 0.75, shock_time = 1;     // of the cues, after a crash; s
static const double noticeable = 0.02;                    // share of the cues that is held back
static const double arrived = 1e-6, parked_within = 0.03; // of the stroke

static void quieten(Ride *ride) {
    ride->cues = (Cues){0};
    ride->asked = (Strokes){{0}};
    ride->shrink = (Travel){0, 0};
    ride->level = ride->shock = ride->phase = 0;
    ride->jog.axis = -1;
    for (int axis = 0; axis < POSTURE_AXES; axis++)
        ride->jogged[axis] = ride->swing[axis] = (Travel){0, 0};
}

static Vec3 head_of(const Platform *platform, const Posture *posture, const Axes *axes) {
    const double *at = posture->axis;
    return vec_add((Vec3){at[SURGE], at[SWAY], at[HEAVE]},
                   vec_scale(axes->up, platform->parameters.head_height));
}

static void stand_at(const Platform *platform, const Strokes *position, Ride *ride) {
    ride->actuators = (Actuators){*position, {{0}}};
    ride->target = *position;
    platform_posture(platform, position, &ride->posture);
    ride->before = ride->posture;
    Axes axes = posture_axes(&ride->posture);
    ride->head = head_of(platform, &ride->posture, &axes);
    ride->head_velocity = (Vec3){0, 0, 0};
}

static Posture gains_of(const Platform *platform) {
    const GainParameters *gain = &platform->parameters.cueing.gain;
    return (Posture){
        {gain->surge, gain->sway, gain->heave, gain->roll, gain->pitch, gain->yaw, gain->slide}};
}

void ride_start(const Platform *platform, bool live, Ride *ride) {
    *ride = (Ride){live ? PLATFORM_LIVE : PLATFORM_PARKED, .gain = gains_of(platform),
                   .level = live, .jog.axis = -1, .delivered[HEAVE] = GRAVITY};
    Strokes start = live ? platform_neutral(platform) : platform->parked;
    stand_at(platform, &start, ride);
}

static Strokes goal_of(const Platform *platform, const Transit *transit) {
    return transit->to_park ? platform->parked : platform_neutral(platform);
}

static void set_out(const Platform *platform, PlatformState state, bool to_park, Ride *ride) {
    const PlatformParameters *times = &platform->parameters;
    Transit *transit = &ride->transit;
    *transit = (Transit){ride->actuators.position, ride->actuators.velocity, to_park, 0,
                         to_park || state == PLATFORM_RISING ? times->rise_time : times->fade_time};
    // The easing peaks at 15/8 of its mean speed, which is to be half the limit at most.
    Strokes goal = goal_of(platform, transit);
    for (int i = 0; i < platform->limits.count; i++)
        transit->length = greater(transit->length, 3.75 * fabs(goal.at[i] - transit->from.at[i]) /
                                                       platform->limits.speed.at[i]);
    ride->state = state;
    ride->target = transit->from;
    quieten(ride);
}

void ride_arm(const Platform *platform, Ride *ride) {
    ride->fault = PLATFORM_SOUND;
    if (!ride_is_driven(ride) || (ride->state == PLATFORM_FADING && ride->transit.to_park))
        set_out(platform, PLATFORM_RISING, false, ride);
}

void ride_park(const Platform *platform, Ride *ride) {
    if (ride->state == PLATFORM_FAULT)
        ride->fault = PLATFORM_SOUND;
    if (ride->state != PLATFORM_PARKED &&
        !(ride->state == PLATFORM_FADING && ride->transit.to_park))
        set_out(platform, PLATFORM_FADING, true, ride);
}

void ride_interrupt(const Platform *platform, Ride *ride) {
    if (ride->state == PLATFORM_LIVE)
        set_out(platform, PLATFORM_FADING, false, ride);
}

void ride_trip(const Platform *platform, PlatformFault fault, Ride *ride) {
    if (fault == PLATFORM_NON_FINITE && ride_is_driven(ride))
        ride_park(platform, ride);
    else
        ride->state = PLATFORM_FAULT;
    ride->fault = ride->fault ? ride->fault : fault;
}

void ride_locate(const Platform *platform, const Strokes *position, Ride *ride) {
    stand_at(platform, position, ride);
    if (ride->fault == PLATFORM_NOT_LOCATED || ride->fault == PLATFORM_NOT_PARKED)
        ride->fault = PLATFORM_SOUND;
    ride->state = ride->fault ? PLATFORM_FAULT : PLATFORM_PARKED;
    if (strokes_apart(platform->limits.count, position, &platform->parked) > parked_within)
        ride_trip(platform, PLATFORM_NOT_PARKED, ride);
}

void ride_jog(const Platform *platform, const Jog *jog, Ride *ride) {
    if (!ride_can_jog(ride))
        return;
    if (jog->axis < 0 ? ride->jog.axis >= 0 : ride->level > 0)
        ride_interrupt(platform, ride);
    double frequency =
        jog->amplitude > 0 ? jog->frequency : ride->jog.frequency; // for a sine to die away at
    ride->jog = *jog;
    ride->jog.frequency = frequency;
}

// Starts and ends with no velocity and no acceleration.
static double eased(double share) {
    return share * share * share * (10 + share * (6 * share - 15));
}

static Strokes transit_target(const Platform *platform, double dt, Ride *ride) {
    Transit *transit = &ride->transit;
    transit->time += dt;
    double left = 1 - lesser(transit->time / run_out, 1),
           share = eased(lesser(transit->time / transit->length, 1));
    Strokes target = goal_of(platform, transit);
    for (int i = 0; i < platform->limits.count; i++)
        target.at[i] = clamp(mix(transit->from.at[i], target.at[i], share) +
                                 transit->velocity.at[i] * transit->time * left * left * left,
                             0, 1);
    if (share == 1 &&
        strokes_apart(platform->limits.count, &target, &ride->actuators.position) < arrived)
        ride->state = !transit->to_park ? PLATFORM_LIVE
                      : ride->fault     ? PLATFORM_FAULT
                                        : PLATFORM_PARKED;
    return target;
}

// As it is up to three quarters of `most`, and from there ever less, with no kink.
static double softened(double value, double most) {
    double over = greater(fabs(value) - 0.75 * most, 0);
    return copysign(fabs(value) - over + over / (1 + over / (0.25 * most)), value);
}

// A blow that the softening cuts hard also turns all cues down for a moment.
static void scale(const Platform *platform, const HeadFeed *feed, double dt, Ride *ride) {
    double most = platform->parameters.cueing.max_force, hardest = 0;
    Posture gain = gains_of(platform);
    for (int axis = SURGE; axis <= HEAVE; axis++)
        hardest = greater(hardest, fabs(feed->felt.axis[axis]));
    ride->shock = greater(lag(ride->shock, 0, dt, shock_time), ramp(hardest, 2 * most, 4 * most));
    for (int axis = 0; axis < POSTURE_AXES; axis++) {
        ride->gain.axis[axis] = lag(ride->gain.axis[axis], gain.axis[axis], dt, gain_time);
        double share = ride->gain.axis[axis] * (1 - shock_cut * ride->shock);
        ride->wanted.felt.axis[axis] =
            share * softened(feed->felt.axis[axis], axis <= HEAVE ? most : fastest_turn);
        if (axis == SWAY)
            ride->wanted.foreseen = share * softened(feed->foreseen, most);
    }
}

static Posture cued_posture(const Platform *platform, double dt, Ride *ride) {
    ride->level = lesser(ride->level + dt / platform->parameters.fade_time, 1);
    HeadFeed faded = ride->wanted;
    for (int axis = 0; axis < POSTURE_AXES; axis++)
        faded.felt.axis[axis] *= eased(ride->level);
    faded.foreseen *= eased(ride->level);
    cues_step(platform, &faded, dt, &ride->cues);
    return cues_posture(platform, &ride->cues);
}

static Posture jogged_posture(double dt, Ride *ride) {
    const Jog *jog = &ride->jog;
    ride->phase += 2 * PI * jog->frequency * dt;
    ride->phase -= ride->phase > PI ? 2 * PI : 0;
    double wave = exact_sin(ride->phase), stiffness = jog_corner * jog_corner;
    Posture posture;
    for (int axis = 0; axis < POSTURE_AXES; axis++) {
        travel_spring(&ride->jogged[axis], axis == jog->axis ? stiffness * jog->position : 0,
                      jog_corner, 1, dt);
        travel_spring(&ride->swing[axis], axis == jog->axis ? stiffness * jog->amplitude : 0,
                      jog_corner, 1, dt);
        posture.axis[axis] = ride->jogged[axis].position + ride->swing[axis].position * wave;
    }
    return posture;
}

// Cutting a cue off at the workspace's end would be a jolt, so all shrink smoothly ahead of it.
static Strokes fitted(const Platform *platform, const Strokes *asked, double dt, Ride *ride) {
    const double foresight = 0.4, corner = 8, room = 0.97; // s, rad/s, share of the strokes
    Strokes coming = *asked;
    for (int i = 0; i < platform->limits.count; i++) {
        coming.at[i] += (asked->at[i] - 0.5 - ride->asked.at[i]) * foresight / dt;
        ride->asked.at[i] = asked->at[i] - 0.5;
    }
    double use = greater(platform_use(platform, asked), platform_use(platform, &coming));
    travel_spring(&ride->shrink, corner * corner * (1 - room / greater(use, room)), corner, 1, dt);
    Strokes target = *asked;
    for (int i = 0; i < platform->limits.count; i++)
        target.at[i] -= ride->asked.at[i] * ride->shrink.position;
    return target;
}

// A pose that is out of reach shrinks as a whole.
static Strokes live_target(const Platform *platform, bool fed, double dt, Ride *ride) {
    bool cued = fed && ride->jog.axis < 0;
    Posture posture = cued ? cued_posture(platform, dt, ride) : jogged_posture(dt, ride);
    Strokes target = platform_strokes(platform, &posture, NULL);
    if (cued)
        target = fitted(platform, &target, dt, ride);
    double use = platform_use(platform, &target);
    ride->limited = use > 1 || ride->shrink.position > noticeable;
    for (int i = 0; use > 1 && i < platform->limits.count; i++)
        target.at[i] = 0.5 + (target.at[i] - 0.5) / use;
    return target;
}

// What an accelerometer and gyros at the head would read.
static void observe(const Platform *platform, double dt, Ride *ride) {
    Posture last = ride->posture;
    for (int axis = 0; axis < POSTURE_AXES; axis++)
        ride->posture.axis[axis] += last.axis[axis] - ride->before.axis[axis];
    ride->before = last;
    platform_refine(platform, &ride->actuators.position, &ride->posture);
    Axes axes = posture_axes(&ride->posture);
    Vec3 head = head_of(platform, &ride->posture, &axes),
         velocity = vec_scale(vec_sub(head, ride->head), 1 / dt);
    Vec3 force = to_body(&axes, vec_add(vec_scale(vec_sub(velocity, ride->head_velocity), 1 / dt),
                                        (Vec3){0, 0, GRAVITY}));
    ride->head = head;
    ride->head_velocity = velocity;
    ride->delivered[SURGE] = force.x;
    ride->delivered[SWAY] = force.y;
    ride->delivered[HEAVE] = force.z;
    for (int axis = ROLL; axis <= YAW; axis++)
        ride->delivered[axis] = (ride->posture.axis[axis] - last.axis[axis]) / dt;
}

static bool is_finite(const HeadFeed *feed) {
    double sum = feed->foreseen;
    for (int axis = 0; axis < POSTURE_AXES; axis++)
        sum += feed->felt.axis[axis];
    return isfinite(sum);
}

void ride_step(const Platform *platform, const HeadFeed *feed, double dt, Ride *ride) {
    if (feed && !is_finite(feed)) {
        ride_trip(platform, PLATFORM_NON_FINITE, ride);
        feed = NULL;
    }
    scale(platform, feed ? feed : &(HeadFeed){.foreseen = 0}, dt, ride);
    if (!feed && ride->level > 0)
        ride_interrupt(platform, ride);
    ride->limited = false;
    if (ride_is_driven(ride)) {
        Strokes target = ride->state == PLATFORM_LIVE
                             ? live_target(platform, feed != NULL, dt, ride)
                             : transit_target(platform, dt, ride);
        Strokes velocity = {{0}};
        for (int i = 0; i < platform->limits.count; i++)
            velocity.at[i] = (target.at[i] - ride->target.at[i]) / dt;
        ride->target = target;
        bool parks = ride->state != PLATFORM_LIVE && ride->transit.to_park;
        ride->limited |= actuators_follow(parks ? &platform->parking : &platform->limits, &target,
                                          &velocity, dt, &ride->actuators);
    } else {
        actuators_halt(&platform->limits, dt, &ride->actuators);
    }
    observe(platform, dt, ride);
}

void ride_show(const Platform *platform, const Ride *ride, Signals *signals) {
    signals->platform = (int32_t)ride->state;
    signals->platform_fault = (int32_t)ride->fault;
    signals->platform_limited = ride->limited;
    signals->actuators = platform->limits.count;
    signals->workspace_use = (float)lesser(platform_use(platform, &ride->actuators.position), 1);
    for (int i = 0; i < platform->limits.count; i++)
        signals->actuator[i] = ride->actuators.position.at[i];
    for (int axis = SURGE; axis <= YAW; axis++) {
        signals->platform_pose[axis] =
            ride->posture.axis[axis] + (axis == YAW ? ride->posture.axis[SLIDE] : 0);
        signals->cue_wanted[axis] =
            (float)(ride->wanted.felt.axis[axis] + (axis == HEAVE ? GRAVITY : 0));
        signals->cue_delivered[axis] = (float)ride->delivered[axis];
    }
    signals->platform_tilt[0] = (float)ride->cues.tilt[SWAY].position;
    signals->platform_tilt[1] = (float)-ride->cues.tilt[SURGE].position;
}
