// A rim that nobody holds, in a loop with the car.
#include "virtual_rig.h"

static const char *const vehicles[] = {VEHICLES};

// The worst case: a strong base with no friction, damping or damper of its own. One millisecond of
// the delay is the driver's.
static VirtualRig *bare_rig(const char *vehicle, double inertia, int delay_ms, double speed,
                            const char *setting) {
    Base bare = bases[BASE_FANATEC];
    bare.habits = (Habits){0};
    bare.inertia = inertia;
    bare.friction = bare.damping = 0;
    VirtualRig *rig = RIG(&bare, vehicle, setting);
    rig->delay_ms = delay_ms - 1;
    rig_cruise(rig, speed);
    rig_run(rig, 2100);
    rig_turn(rig, speed > 0 ? 6 : 25);
    rig_run(rig, 300);
    rig->held = false;
    return rig;
}

static double swing(VirtualRig *rig, int milliseconds) {
    double least = INFINITY, most = -INFINITY;
    for (; milliseconds > 0; milliseconds--) {
        rig_run(rig, 1);
        least = fmin(least, rig->rim);
        most = fmax(most, rig->rim);
    }
    return most - least;
}

static const double inertias[] = {0.01, 0.02, 0.05, 0.15};
static const int delays[] = {2, 6, 10};

TEST(no_oscillation_grows) {
    double worst = 0;
    for (int i = 0; i < VEHICLE_COUNT * 4 * 3 * 2; i++) {
        double speed = i % 2 ? 200 / 3.6 : 0, inertia = inertias[i / 2 % 4];
        const char *vehicle = vehicles[i / 24];
        VirtualRig *rig = bare_rig(vehicle, inertia, delays[i / 8 % 3], speed, "track=flat");
        double early = swing(rig, 2000);
        swing(rig, 4000);
        double late = swing(rig, 2000);
        if (late > early / 4 || rig_signals(rig)->safety != SAFETY_ARMED)
            print_message("%s, %g kg·m², %d ms, %.0f m/s: from %.3f to %.3f rad\n", vehicle,
                          inertia, delays[i / 8 % 3], speed, early, late);
        worst = fmax(worst, rig_signals(rig)->safety == SAFETY_ARMED ? late / early : INFINITY);
        rig_free(rig);
    }
    print_message("after 6 s, at most %.0f%% of the first swing is left\n", 100 * worst);
    assert_between(worst, 0, 0.5);
}

TEST(a_released_rim_centres_on_every_base) {
    for (const Base *base = bases; base < bases + BASES; base++) {
        for (int i = 0; i < VEHICLE_COUNT; i++) {
            VirtualRig *rig = rig_cornering(RIG(base, vehicles[i]));
            rig->held = false;
            rig_run(rig, 4000);
            assert_near(rig->rim, 0, 5 * DEGREE);
            assert_near(swing(rig, 1000), 0, 2 * DEGREE);
            rig_free(rig);
        }
    }
}

TEST(with_the_sign_reversed_the_guard_cuts_the_force) {
    double furthest = 0;
    for (int i = 0; i < VEHICLE_COUNT * 4 * 2; i++) {
        VirtualRig *rig = bare_rig(vehicles[i / 8], inertias[i / 2 % 4], 6, i % 2 ? 200 / 3.6 : 0,
                                   "devices.wheel.force_sign=reversed");
        for (int time = 0; time < 6000 && rig_signals(rig)->safety == SAFETY_ARMED; time++)
            rig_run(rig, 1);
        assert_int_equal(rig_signals(rig)->fault, FAULT_RUNAWAY);
        furthest = fmax(furthest, fabs(rig->rim));
        assert_between(rig_force_lasts(rig), 0, 50);
        rig_free(rig);
    }
    print_message("cut by %.0f° at the latest\n", furthest / DEGREE);
}

TEST(the_guard_catches_a_reversed_sign_on_every_base) {
    for (const Base *base = bases; base < bases + BASES; base++) {
        VirtualRig *rig = rig_cornering(RIG(base, "track=flat"));
        rig->reversed = true;
        rig->held = false;
        rig_run(rig, 5000);
        assert_int_equal(rig_signals(rig)->fault, FAULT_RUNAWAY);
        rig_free(rig);
    }
}

// Minimum-jerk strokes (Flash and Hogan, 1985) against the force, up to a peak of 1,100°/s.
TEST(quick_hands_do_not_trip_the_guard) {
    for (int degrees = 90; degrees <= 420; degrees += 110) {
        for (int peak = 300; peak <= 1100; peak += 400) {
            VirtualRig *rig = rig_cornering(RIG(&bases[BASE_FANATEC], "track=flat"));
            rig_turn(rig, 0);
            double duration = 1.875 * degrees / peak;
            for (int time = 0; time < 1000 * duration; time++) {
                double phase = time / 1000.0 / duration;
                rig->rim_rate = degrees * DEGREE / duration * 30 * pow(phase * (1 - phase), 2);
                rig_run(rig, 1);
            }
            assert_int_equal(rig_signals(rig)->safety, SAFETY_ARMED);
            rig_free(rig);
        }
    }
}

TEST(a_light_rim_thrown_at_the_soft_lock_settles) {
    VirtualRig *rig = bare_rig("vehicle=racer", 0.01, 10, 0, "track=flat");
    rig_turn(rig, 300);
    rig->held = false;
    rig_run(rig, 3000);
    assert_true(swing(rig, 1000) < 0.5 * DEGREE && rig->rim < 275 * DEGREE &&
                rig_signals(rig)->safety == SAFETY_ARMED);
    rig_free(rig);
}

RUN_TESTS(T(the_guard_catches_a_reversed_sign_on_every_base), T(no_oscillation_grows),
          T(a_released_rim_centres_on_every_base),
          T(with_the_sign_reversed_the_guard_cuts_the_force), T(quick_hands_do_not_trip_the_guard),
          T(a_light_rim_thrown_at_the_soft_lock_settles))
