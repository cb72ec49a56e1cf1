// Steps of Trackrod against steps of Bullet, which always has a plane, 1 ms, and sine steer at
// 80 km/h. The arguments are the folder of the shared roads and, for profiling, the only case to
// run.
#include "../unit/support.h"
#include "bullet.h"
#include "clock.h"
#include "setup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PERIOD = 2000, STEPS = 10 * PERIOD, ROUNDS = 21 };
static const double speed = 80 / 3.6;
static float wheel_angle[PERIOD];
static const char *only_case;

typedef struct {
    const char *name, *vehicle, *track, *traffic;
    double most_share;
    bool autopilot;    // else the same sine as Bullet's
    double held_speed; // or 0
} Case;

// The last two show that the cars really drove.
typedef struct {
    double nanoseconds, speed, yaw_rate;
} Round;

// Each round drives on from the last, so that together they cover much of a lap.
static Round time_trackrod(const Case *what, const Model *model, int steps, State *state) {
    Inputs inputs = {.remote_fresh = !what->autopilot,
                     .hold_speed = what->held_speed > 0,
                     .held_speed = what->held_speed};
    Signals signals;
    double yaw_rate = 0;
    int64_t began = clock_now();
    for (int i = 0; i < steps; i++) {
        inputs.remote.steer = wheel_angle[i % PERIOD] * (float)model->car.chassis.steering.ratio;
        sim_step(model, &inputs, state, &signals);
        __asm__ volatile("" : : "r"(&signals) : "memory"); // every output must be filled
        yaw_rate = greater(yaw_rate, signals.angular_velocity[2]);
    }
    return (Round){(double)(clock_now() - began) / steps, signals.ground_speed, yaw_rate};
}

static Round time_bullet(int cars, int steps) {
    struct BulletWorld *world = bullet_start(cars, speed);
    double yaw_rate = 0;
    int64_t began = clock_now();
    for (int i = 0; i < steps; i++) {
        bullet_step(world, wheel_angle[i % PERIOD], speed, 1e-3);
        yaw_rate = greater(yaw_rate, bullet_yaw_rate(world));
    }
    Round round = {(double)(clock_now() - began) / steps, bullet_speed(world), yaw_rate};
    bullet_free(world);
    return round;
}

static int by_time(const void *a, const void *b) {
    double difference = ((const Round *)a)->nanoseconds - ((const Round *)b)->nanoseconds;
    return (difference > 0) - (difference < 0);
}

static Round median(Round *rounds) {
    qsort(rounds, ROUNDS, sizeof *rounds, by_time);
    return rounds[ROUNDS / 2];
}

static bool compare(Case what) {
    if (only_case && strcmp(only_case, what.name) != 0)
        return true;
    static State state;
    Document document;
    Problem problem;
    document_init(&document, Rig_table());
    Setup *setup =
        document_set(&document, "track", what.track, "", &problem) &&
                document_set(&document, "vehicle", what.vehicle, "", &problem) &&
                document_set(&document, "traffic", what.traffic ? what.traffic : "[]", "", &problem)
            ? setup_build(&document, &problem)
            : NULL;
    if (!setup) {
        puts(problem.text);
        return false;
    }
    sim_start(setup->model, &(Controls){0}, what.held_speed, &state);
    state.ownership.autopilot = what.autopilot;
    int steps = state.actors > 1 ? PERIOD / 2 : STEPS;
    Round ours[ROUNDS], theirs[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        ours[i] = time_trackrod(&what, setup->model, steps, &state);
        theirs[i] = time_bullet(state.actors, steps);
    }
    setup_free(setup);
    Round a = median(ours), b = median(theirs);
    printf("%-22s %6.0f ns (%4.1f m/s, %.2f rad/s)   Bullet %6.0f ns (%.1f m/s, %.2f rad/s)   "
           "%.1f%%, at most %.0f\n",
           what.name, a.nanoseconds, a.speed, a.yaw_rate, b.nanoseconds, b.speed, b.yaw_rate,
           100 * a.nanoseconds / b.nanoseconds, 100 * what.most_share);
    return a.nanoseconds <= what.most_share * b.nanoseconds;
}

static bool lap(const char *name, const char *track, double held_speed) {
    return compare((Case){name, "roadster", track, NULL, 0.6, true, held_speed});
}

static bool race(const char *name, const char *track) {
    return compare(
        (Case){name, "roadster", track, "[{count: 99, spacing: 27, speed: 10}]", 0.75, true, 0});
}

// Side by side on the plane, as Bullet's are. Ours have autopilots, which watch each other.
static bool hundred_abreast(void) {
    char traffic[8192] = "[";
    for (int i = 1; i < 100; i++)
        sprintf(strchr(traffic, 0), "{offset: %d, speed: %g, top_speed: %g}%s", 10 * i, speed,
                speed, i < 99 ? "," : "]");
    return compare((Case){"100 cars", "roadster", "flat", traffic, 0.2, false, speed});
}

static bool on_shared_roads(const char *folder) {
    char spa[PATH_MAX], barber[PATH_MAX], endless[] = "/tmp/trackrod-bench-XXXXXX.crg";
    snprintf(spa, sizeof spa, "%s/circuits/Spa.csv", folder);
    snprintf(barber, sizeof barber, "%s/crg/chrono_Barber.crg", folder);
    int file = mkstemps(endless, (int)strlen(".crg"));
    dprintf(file,
            "$ROAD_CRG_FILE\n%s/crg/belgian_block.crg\n$\n$ROAD_CRG_OPTS\nBORDER_MODE_U = 3\n$\n",
            folder);
    close(file);
    bool met = lap("Spa", spa, 0);
    met &= lap("Barber", barber, 0);
    met &= lap("Belgian block, endless", endless, 30 / 3.6);
    met &= race("100 cars, Spa", spa);
    met &= race("100 cars, Barber", barber);
    unlink(endless);
    return met;
}

int main(int count, char **argument) {
    for (int i = 0; i < PERIOD; i++)
        wheel_angle[i] = (float)(1.5 * DEGREE * sin(2 * PI * i / PERIOD));
    printf("One step, median of %d alternating rounds:\n", ROUNDS);
    only_case = count > 2 ? argument[2] : NULL;
    bool met = true;
    for (const char **name = (const char *[]){"roadster", "hatch", "ev", "sedan", "racer", NULL};
         *name; name++)
        met &= compare((Case){*name, *name, "flat", NULL, 0.25, false, speed});
    met &= hundred_abreast();
    met &= lap("highland", "highland", 0);
    met &= lap("highland, ISO class C", "{extends: highland, roughness: C}", 0);
    met &= lap("cobble zone", "{extends: flat, zones: [{from: -9, to: 9999, relief: cobbles}]}",
               30 / 3.6);
    met &= lap("rolling road", "rolling-road", speed);
    met &= race("100 cars, highland", "highland");
    if (count > 1 && access(argument[1], R_OK) == 0)
        met &= on_shared_roads(argument[1]);
    else
        puts("skipped: the shared roads are absent");
    return met ? 0 : 1;
}
