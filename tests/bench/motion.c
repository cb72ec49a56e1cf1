// What a platform adds to a tick: feed, cueing, inverse and forward kinematics, limiter and
// signals.
#include "../unit/support.h"
#include "clock.h"
#include "motion/feed.h"
#include "motion/ride.h"
#include "quantile.h"

#include <stdio.h>
#include <stdlib.h>

enum { TICKS = 3000, ROUNDS = 21, MOST_NANOSECONDS = 2000 };

// A round drives on for 3 s, and then times the platform alone on what the car did.
static double time_platform(const char *name) {
    static Run run;
    static HeadFeed feed[TICKS];
    run_start(&run, SETUP(name, "track=highland", "vehicle=racer"), 0, (Controls){0});
    run_autopilot(&run);
    const Model *model = run.setup->model;
    Ride ride;
    ride_start(&model->platform, true, &ride);
    double taken[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < TICKS; i++) {
            run_step(&run);
            feed[i] = feed_from(model, &run.state, &run.signals);
        }
        int64_t began = clock_now();
        for (int i = 0; i < TICKS; i++) {
            HeadFeed newest = feed_from(model, &run.state, &run.signals);
            ride_step(&model->platform, &feed[i], 1.0 / model->rate, &ride);
            ride_show(&model->platform, &ride, &run.signals);
            __asm__ volatile("" : : "r"(&newest), "r"(&run) : "memory");
        }
        taken[round] = (double)(clock_now() - began) / TICKS;
    }
    run_free(&run);
    return quantile(taken, ROUNDS, 0.5);
}

int main(void) {
    printf("Cueing and kinematics for one tick, median of %d rounds:\n", ROUNDS);
    bool met = true;
    for (const char **name = (const char *[]){PLATFORMS, NULL}; *name; name++) {
        double taken = time_platform(*name);
        printf("%-26s %5.0f ns, at most %d\n", *name, taken, MOST_NANOSECONDS);
        met &= taken < MOST_NANOSECONDS;
    }
    return met ? 0 : 1;
}
