#include "live/runaway.h"

#include "units.h"

#include <math.h>

// A quick counter-steer reaches about 1,000°/s. The time rides out a single false reading.
static const double racing_rate = 25, racing_time = 0.06; // rad/s, s

// A motor of the wrong sign speeds the rim up for as long as it runs, against the torque asked for.
// Under even acceleration each 30° is faster than the last by 141, 32, 19, 13 and 11%. A person's
// stroke is at its fastest half-way: even one of 540° gains 9% at no more than four marks.
static const double mark_spacing = 30 * DEGREE, least_gain = 1.09, least_speed = 3;
enum { MOST_GAINS = 5 };

// A weak base soon reaches the speed that its own drag allows, and runs on like that into its end
// stop. Hands would have to change grip on the way, and slow down before it.
static const double least_kept = 0.97;
enum { LONGEST_STROKE = 9 };

// A direct-drive base can spin on beyond its range while the axis reads its end.
static const double pinned_time = 0.5; // s

static bool speeds_up_against_torque(Runaway *runaway, const RimMotion *motion, double dt) {
    double travel = motion->rim - runaway->mark_rim;
    runaway->since_mark += dt;
    if (travel * motion->torque > 0 || runaway->since_mark > 1) {
        *runaway = (Runaway){runaway->racing, runaway->pinned, .mark_rim = motion->rim};
        return false;
    }
    if (fabs(travel) < mark_spacing)
        return false;
    double speed = fabs(travel) / runaway->since_mark;
    runaway->gains = speed > least_gain * runaway->mark_speed ? runaway->gains + 1 : 0;
    runaway->unbroken = speed > least_kept * runaway->mark_speed ? runaway->unbroken + 1 : 0;
    runaway->mark_rim = motion->rim;
    runaway->mark_speed = speed;
    runaway->since_mark = 0;
    return runaway->gains > MOST_GAINS && speed > least_speed;
}

bool runaway_watch(Runaway *runaway, const RimMotion *motion, double dt) {
    if (motion->torque == 0) {
        *runaway = (Runaway){.mark_rim = motion->rim};
        return false;
    }
    // Slow moments count the time down rather than clear it: a rim that thrashes from side to side
    // is slow at every reversal.
    runaway->racing =
        fabs(motion->rate) > racing_rate ? runaway->racing + dt : fmax(runaway->racing - dt / 2, 0);
    runaway->pinned = motion->at_end && motion->endless ? runaway->pinned + dt : 0;
    bool crashed =
        motion->at_end && runaway->unbroken > LONGEST_STROKE && runaway->mark_speed > least_speed;
    return speeds_up_against_torque(runaway, motion, dt) || crashed ||
           runaway->racing > racing_time || runaway->pinned > pinned_time;
}
