// What the platform conveys: signs, rates, the washout's filters, and the feed that it is given.
#include "motion/feed.h"
#include "motion/ride.h"
#include "support.h"

#include <complex.h>

static const double dt = 1e-3;
static const char *const platforms[] = {PLATFORMS};
static const char *const methods[] = {"platform.cueing.method=adaptive",
                                      "platform.cueing.method=classical"};
enum { PAIRINGS = 2 * PLATFORM_COUNT };

static void ride_along(Run *run, double seconds, Ride *ride) {
    const Model *model = run->setup->model;
    for (long ticks = lround(seconds / dt); ticks > 0; ticks--) {
        run_step(run);
        HeadFeed feed = feed_from(model, &run->state, &run->signals);
        ride_step(&model->platform, &feed, dt, ride);
    }
}

static void feed_steadily(const Platform *platform, HeadFeed feed, double seconds, Ride *ride) {
    for (long ticks = lround(seconds / dt); ticks > 0; ticks--)
        ride_step(platform, &feed, dt, ride);
}

// In ISO 8855 a nose that rises is negative pitch, and a right side that sinks is positive roll.
TEST(accelerating_lifts_the_nose_and_a_left_turn_lowers_the_right_side) {
    for (int i = 0; i < PAIRINGS; i++) {
        Run run;
        Ride ride;
        run_start(&run, SETUP("vehicle=ev", platforms[i / 2], methods[i % 2]), 0, in_gear(1));
        ride_start(&run.setup->model->platform, true, &ride);
        run.controls->throttle = 0.5F;
        ride_along(&run, 4, &ride);
        assert_between(run.signals.specific_force[0], 1, 9);
        assert_between(posture_axes(&ride.posture).forward.z, sin(0.5 * DEGREE), 1);
        assert_between(ride.delivered[SURGE], 0.1, 9);

        run.controls->throttle = 0.1F;
        run.controls->steer = 1;
        ride_along(&run, 4, &ride);
        assert_between(run.signals.angular_velocity[2], 0.1, 1);
        assert_between(posture_axes(&ride.posture).left.z, sin(0.5 * DEGREE), 1);
        assert_between(ride.delivered[SWAY], 0.1, 9);
        run_free(&run);
    }
}

TEST(a_rear_that_steps_out_swings_the_platform_the_same_way) {
    Run run;
    Ride ride;
    run_start(&run, SETUP("platform=four-post-slide"), 20, in_gear(3));
    ride_start(&run.setup->model->platform, true, &ride);
    run.controls->steer = 1.5F;
    run.controls->handbrake = 1;
    ride_along(&run, 1, &ride);
    assert_between(run.signals.angular_velocity[2], 0.5, 5);
    assert_between(ride.posture.axis[SLIDE], 2 * DEGREE, 5 * DEGREE);
    run_free(&run);
}

// Fed forces alone, all of the platform's turning is tilt.
TEST(tilt_keeps_to_its_rate) {
    for (int i = 0; i < PAIRINGS; i++) {
        Platform platform =
            PLATFORM(platforms[i / 2], methods[i % 2], "platform.cueing.tilt_rate_deg=3");
        Ride ride;
        ride_start(&platform, true, &ride);
        double fastest = 0;
        for (int tick = 0; tick < 20000; tick++) {
            HeadFeed feed = {{{tick / 2500 % 2 ? 3 : -3, tick / 4000 % 2 ? 3 : -3}}};
            ride_step(&platform, &feed, dt, &ride);
            fastest = fmax(fastest, fmax(fabs(ride.cues.tilt[SURGE].velocity),
                                         fabs(ride.cues.tilt[SWAY].velocity)));
            if (!platform.moves[SURGE])
                fastest = fmax(
                    fastest, fmax(fabs(ride.delivered[ROLL]), fabs(ride.delivered[PITCH])) / 1.02);
        }
        assert_between(fastest / DEGREE, 2.9, 3 + 1e-9);
    }
}

// Of the platform's measured pose along one axis, to a small sine fed along another.
static double complex response(const Platform *platform, int fed, int measured, double frequency) {
    const double size = 0.01;
    long period = lround(2 * M_PI / frequency / dt), settled = period * (1 + 30000 / period);
    double complex sum = 0;
    Ride ride;
    ride_start(platform, true, &ride);
    for (long tick = 1; tick <= settled + period; tick++) {
        double angle = 2 * M_PI * (double)tick / (double)period;
        HeadFeed feed = {{{0}}};
        feed.felt.axis[fed] = size * cos(angle);
        ride_step(platform, &feed, dt, &ride);
        sum += tick > settled ? ride.posture.axis[measured] * cexp(-I * angle) : 0;
    }
    return 2 * sum / (size * (double)period);
}

TEST(the_washout_follows_its_transfer_functions) {
    Platform platform = PLATFORM(
        "platform=stewart", methods[1],
        "platform.cueing.classical={corner: 2.5, damping: 0.8, return_rate: 0.6, tilt_corner: 4}",
        "platform.cueing.turn_corner=1.2");
    platform.parameters.cueing.gain = (GainParameters){0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5};
    double worst_gain = 0, worst_phase = 0;
    for (int step = 0; step < 5; step++) {
        double frequency = 0.2 * pow(3, step);
        double complex s = I * frequency, move = 0.5 * s / ((s + 0.6) * (s * s + 4 * s + 6.25)),
                       turn = 0.5 * s / ((s + 1.2) * (s + 1.2)),
                       tilt = 0.5 * 16 / ((s + 4) * (s + 4)) / GRAVITY;
        const struct {
            int fed, measured;
            double complex wanted;
        } paths[] = {{SURGE, SURGE, move},  {SWAY, SWAY, move},   {HEAVE, HEAVE, move},
                     {ROLL, ROLL, turn},    {PITCH, PITCH, turn}, {YAW, YAW, turn},
                     {SURGE, PITCH, -tilt}, {SWAY, ROLL, tilt}};
        for (int i = 0; i < 8; i++) {
            double complex ratio =
                response(&platform, paths[i].fed, paths[i].measured, frequency) / paths[i].wanted;
            worst_gain = fmax(worst_gain, fabs(cabs(ratio) - 1));
            worst_phase = fmax(worst_phase, fabs(carg(ratio)) / DEGREE);
        }
    }
    print_message("from 0.2 to 16 rad/s: gain within %.2f%%, phase within %.2f°\n",
                  100 * worst_gain, worst_phase);
    assert_between(worst_gain, 0, 0.01);
    assert_between(worst_phase, 0, 1.5);
}

TEST(a_lasting_force_becomes_tilt_and_the_platform_returns_to_neutral) {
    for (int i = 0; i < PAIRINGS; i++) {
        Platform platform = PLATFORM(platforms[i / 2], methods[i % 2]);
        Ride ride;
        ride_start(&platform, true, &ride);
        feed_steadily(&platform, (HeadFeed){{{2, -2, 2, 0.1, 0.1, 0.4, 0.05}}}, 90, &ride);
        for (int axis = SURGE; axis <= HEAVE; axis++)
            assert_near(ride.posture.axis[axis], 0, 2e-3);
        assert_near(ride.posture.axis[YAW], 0, 1e-4);
        assert_between(ride.delivered[SURGE] / ride.wanted.felt.axis[SURGE], i % 2 ? 0.99 : 0.6,
                       1.01);
        feed_steadily(&platform, (HeadFeed){{{0}}}, 90, &ride);
        assert_between(platform_use(&platform, &ride.actuators.position), 0, 0.005);
    }
}

TEST(a_gain_or_method_changed_live_makes_no_jump) {
    for (int i = 0; i < 2; i++) {
        Platform before = PLATFORM("platform=stewart", methods[i]),
                 after =
                     PLATFORM("platform=stewart", methods[1 - i], "platform.cueing.gain.surge=0.6");
        HeadFeed feed = {{{2}}};
        Ride ride;
        ride_start(&before, true, &ride);
        feed_steadily(&before, feed, 40, &ride);
        double wanted = ride.wanted.felt.axis[SURGE];
        for (int tick = 0; tick < 5000; tick++) {
            ride_step(&after, &feed, dt, &ride);
            assert_near(ride.wanted.felt.axis[SURGE], wanted, 0.002);
            assert_between(ride.delivered[SURGE], -0.5, 1.5);
            wanted = ride.wanted.felt.axis[SURGE];
        }
        assert_near(wanted, 1.2, 0.001);
    }
}

TEST(a_crash_is_softened) {
    Run run;
    Ride ride;
    run_start(&run, SETUP("platform=stewart", "track.barriers=[{points: [[20, -9], [20, 9]]}]"), 40,
              in_gear(0));
    ride_start(&run.setup->model->platform, true, &ride);
    double car = 0, driver = 0;
    while (run.signals.time < 3) {
        ride_along(&run, dt, &ride);
        car = fmax(car, fabsf(run.signals.specific_force[0]));
        driver = fmax(driver, hypot(hypot(ride.delivered[SURGE], ride.delivered[SWAY]),
                                    ride.delivered[HEAVE] - GRAVITY));
    }
    print_message("the car has %.0f m/s², the driver %.1f\n", car, driver);
    assert_between(car, 200, INFINITY);
    assert_between(driver, 0.5, 0.3 * 20);
    run_free(&run);
}

// Only what gravity and the drag of coasting explain.
static void assert_calm(Run *run) {
    for (int tick = 0; tick < 300; tick++) {
        const float *force = run->signals.specific_force,
                    *turning = run->signals.angular_acceleration;
        assert_near(hypotf(hypotf(force[0], force[1]), force[2]), GRAVITY, 0.2);
        assert_between(hypotf(force[0], force[1]), 0, 0.7);
        assert_between(hypotf(hypotf(turning[0], turning[1]), turning[2]), 0, 0.3);
        run_step(run);
    }
}

TEST(the_feed_has_no_spike_when_a_car_is_put_down) {
    for (const char **vehicle = (const char *[]){VEHICLES, NULL}; *vehicle; vehicle++) {
        Run run;
        run_start(&run, SETUP(*vehicle, "track=club"), 0, in_gear(0));
        assert_calm(&run);
        run_place(&run, 40, 1, 20);
        assert_calm(&run);
        run_place(&run, 10, -1, 0);
        assert_calm(&run);
        run_free(&run);
    }
}

TEST(angular_acceleration_adds_up_to_the_rates) {
    Run run;
    run_start(&run, SETUP("vehicle=hatch"), 20, in_gear(3));
    run.controls->steer = 0.6F;
    run.controls->brake = 0.2F;
    double rate[3] = {0};
    while (run.signals.time < 1) {
        run_step(&run);
        for (int k = 0; k < 3; k++) {
            rate[k] += run.signals.angular_acceleration[k] * dt;
            assert_near(rate[k], run.signals.angular_velocity[k], 0.004);
        }
    }
    assert_between(rate[2], 0.1, 1);
    run_free(&run);
}

// The strongest cue, given the wrong way round, is wrong by twice its size. A jolt is far worse.
TEST(cues_that_outgrow_the_workspace_end_without_a_jolt) {
    Run run;
    Ride ride;
    run_start(&run, SETUP("platform=four-post", "vehicle=racer", "track=highland"), 0,
              (Controls){0});
    run_autopilot(&run);
    ride_start(&run.setup->model->platform, true, &ride);
    double wanted = 0, wrong = 0, limited = 0;
    for (int tick = 0; tick < 60 / dt; tick++) {
        ride_along(&run, dt, &ride);
        limited += ride.limited * dt;
        for (int axis = SURGE; axis <= SWAY; axis++) {
            wanted = fmax(wanted, fabs(ride.wanted.felt.axis[axis]));
            wrong = fmax(wrong, fabs(ride.delivered[axis] - ride.wanted.felt.axis[axis]));
        }
    }
    assert_between(limited, 0.5, 60);
    assert_between(wrong, 0, 2 * wanted);
    run_free(&run);
}

RUN_TESTS(T(cues_that_outgrow_the_workspace_end_without_a_jolt),
          T(accelerating_lifts_the_nose_and_a_left_turn_lowers_the_right_side),
          T(a_rear_that_steps_out_swings_the_platform_the_same_way), T(tilt_keeps_to_its_rate),
          T(the_washout_follows_its_transfer_functions),
          T(a_lasting_force_becomes_tilt_and_the_platform_returns_to_neutral),
          T(a_gain_or_method_changed_live_makes_no_jump), T(a_crash_is_softened),
          T(the_feed_has_no_spike_when_a_car_is_put_down),
          T(angular_acceleration_adds_up_to_the_rates))
