// One step of Trackrod against one of Bullet: a car on a plane, 1 ms, sine steer at 80 km/h.
#include "bullet.h"
#include "clock.h"
#include "setup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { PERIOD = 2000, STEPS = 10 * PERIOD, ROUNDS = 21 };
static const double speed = 80 / 3.6, most_share = 0.4;
static float wheel_angle[PERIOD];

// The last two show that both cars really drove the manoeuvre.
typedef struct {
    double nanoseconds, speed, yaw_rate;
} Round;

static Round time_trackrod(const Model *model) {
    Inputs inputs = {.remote_fresh = true, .hold_speed = true, .held_speed = speed};
    State state;
    Signals signals;
    sim_start(model, &inputs.remote, speed, &state);
    double yaw_rate = 0;
    int64_t began = clock_now();
    for (int i = 0; i < STEPS; i++) {
        inputs.remote.steer = wheel_angle[i % PERIOD] * (float)model->car.chassis.steering.ratio;
        sim_step(model, &inputs, &state, &signals);
        __asm__ volatile("" : : "r"(&signals) : "memory"); // every output must be filled
        yaw_rate = greater(yaw_rate, signals.angular_velocity[2]);
    }
    return (Round){(double)(clock_now() - began) / STEPS, signals.speed, yaw_rate};
}

static Round time_bullet(void) {
    struct BulletCar *car = bullet_start(speed);
    double yaw_rate = 0;
    int64_t began = clock_now();
    for (int i = 0; i < STEPS; i++) {
        bullet_step(car, wheel_angle[i % PERIOD], speed, 1e-3);
        yaw_rate = greater(yaw_rate, bullet_yaw_rate(car));
    }
    Round round = {(double)(clock_now() - began) / STEPS, bullet_speed(car), yaw_rate};
    bullet_free(car);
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

static bool compare(const char *vehicle) {
    Document document;
    Problem problem;
    document_init(&document, Rig_table());
    Setup *setup = document_set(&document, "track", "flat", "", &problem) &&
                           document_set(&document, "vehicle", vehicle, "", &problem)
                       ? setup_build(&document, &problem)
                       : NULL;
    if (!setup) {
        puts(problem.text);
        return false;
    }
    Round ours[ROUNDS], theirs[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        ours[i] = time_trackrod(setup->model);
        theirs[i] = time_bullet();
    }
    setup_free(setup);
    Round a = median(ours), b = median(theirs);
    printf(
        "%-9s %5.0f ns (%.1f m/s, %.2f rad/s)   Bullet %5.0f ns (%.1f m/s, %.2f rad/s)   %.1f%%\n",
        vehicle, a.nanoseconds, a.speed, a.yaw_rate, b.nanoseconds, b.speed, b.yaw_rate,
        100 * a.nanoseconds / b.nanoseconds);
    return a.nanoseconds <= most_share * b.nanoseconds;
}

int main(void) {
    for (int i = 0; i < PERIOD; i++)
        wheel_angle[i] = (float)(1.5 * DEGREE * sin(2 * PI * i / PERIOD));
    printf("One step, median of %d alternating rounds; at most %.0f%% of Bullet's:\n", ROUNDS,
           100 * most_share);
    bool met = true;
    for (int i = 0; i < 5; i++)
        met &= compare((const char *[]){"roadster", "hatch", "ev", "sedan", "racer"}[i]);
    return met ? 0 : 1;
}
