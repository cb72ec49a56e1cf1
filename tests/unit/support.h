// What the unit tests share: a car to drive, a seeded generator and a comparison of doubles.
#pragma once

#include "setup.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#ifdef __SANITIZE_ADDRESS__
#define SANITIZED true
#else
#define SANITIZED false
#endif

#define TEST(name) static void name(__attribute__((unused)) void **unused)

#define RUN_TESTS(...) \
    int main(void) { \
        const struct CMUnitTest tests[] = {__VA_ARGS__}; \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }
#define T(name) cmocka_unit_test(name)

#define assert_between(value, least, most) \
    check_between(value, least, most, #value, __FILE__, __LINE__)
#define assert_near(value, wanted, margin) \
    assert_between(value, (wanted) - (margin), (wanted) + (margin))
#define assert_within(value, wanted, share) \
    assert_near(value, wanted, fabs((double)(wanted)) * (share))
void check_between(double value, double least, double most, const char *what, const char *file,
                   int line);

// The roadster on `flat`, changed by settings of the form "KEY=VALUE".
#define SETUP(...) setup_with((const char *[]){__VA_ARGS__, NULL})
Setup *setup_with(const char **settings);

typedef struct {
    Setup *setup;
    Inputs inputs; // a remote driver's
    Controls *controls;
    State state;
    Signals signals;
} Run;

// Takes the setup over.
void run_start(Run *run, Setup *setup, double speed, Controls controls);
void run_step(Run *run);
void run_drive(Run *run, double seconds);
void run_autopilot(Run *run);

// Begins again at that place on the road.
void run_place(Run *run, double distance, double offset, double speed);
void run_free(Run *run);

static inline Controls in_gear(int gear) {
    Controls controls = {0};
    controls_give(&controls, CONTROL_GEAR, (float)gear);
    return controls;
}

#define VEHICLES "vehicle=roadster", "vehicle=hatch", "vehicle=ev", "vehicle=sedan", "vehicle=racer"
enum { VEHICLE_COUNT = 5 };

#define PLATFORMS \
    "platform=stewart", "platform=stewart-rotary", "platform=four-post", \
        "platform=four-post-slide", "platform=three-post", "platform=seat-mover"
enum { PLATFORM_COUNT = 6 };

// The platform of a rig with these settings.
#define PLATFORM(...) platform_with((const char *[]){__VA_ARGS__, NULL})
Platform platform_with(const char **settings);

// The path of a file in ../shared/data/roads, until the next call. Without it, the test is skipped.
const char *shared_road_file(const char *file);

double random_between(uint64_t *seed, double least, double most);

static inline void sim_start(const Model *model, const Controls *controls, double speed,
                             State *state) {
    Actor placed;
    sim_place(model, 0, &(Placement){TRACK_START, speed, *controls, .time = 0}, &placed);
    sim_begin(model, &placed, state);
}
