// Each assist, with and without.
#include "support.h"

static const char *const vehicles[] = {VEHICLES};
#define ON(assist) "vehicle.assists." assist ".enabled=true"
#define OFF(assist) "vehicle.assists." assist ".enabled=false"

static Signals stop(Setup *setup, float rim, bool *acted) {
    Run run;
    run_start(&run, setup, 33, (Controls){.brake = 1});
    run_drive(&run, 0.4);
    run.controls->steer = rim;
    for (*acted = false; run.signals.speed > 0.1; *acted |= run.signals.abs_active)
        run_step(&run);
    run_free(&run);
    return run.signals;
}

TEST(abs_stops_shorter_than_locked_wheels_and_keeps_the_steering) {
    for (int i = 0; i < 2 * VEHICLE_COUNT; i++) {
        const char *vehicle = vehicles[i / 2], *grip = i % 2 ? "track.grip=0.4" : "track.grip=1";
        bool with = false, without = false;
        double locked =
            stop(SETUP(vehicle, grip, OFF("abs"), OFF("stability")), 0, &without).position[0];
        double rolling = stop(SETUP(vehicle, grip, OFF("stability")), 0, &with).position[0];
        assert_true(with && !without);
        double ploughed =
            stop(SETUP(vehicle, grip, OFF("abs"), OFF("stability")), 0.8F, &without).position[1];
        double swerved = stop(SETUP(vehicle, grip, OFF("stability")), 0.8F, &with).position[1];
        print_message("%s, %s: %.1f m against %.1f; aside %.1f m against %.1f\n", vehicle, grip,
                      rolling, locked, swerved, ploughed);
        assert_between(rolling, 0.6 * locked, 0.95 * locked);
        assert_true(swerved > 1 && swerved > 3 * fabs(ploughed));
    }
}

static Signals start_on(Setup *setup, double seconds) {
    Run run;
    run_start(&run, setup, 0, (Controls){.throttle = 1});
    run_drive(&run, seconds);
    run_free(&run);
    return run.signals;
}

TEST(traction_control_helps_on_ice) {
    for (int i = 0; i < VEHICLE_COUNT; i++) {
        Signals spun = start_on(SETUP(vehicles[i], "track.grip=0.15", OFF("traction")), 6);
        Signals held = start_on(SETUP(vehicles[i], "track.grip=0.15"), 6);
        print_message("%s: %.2f m/s against %.2f\n", vehicles[i], held.speed, spun.speed);
        assert_true(held.traction_active && !spun.traction_active && held.engine_running);
        assert_true(held.speed > 1.1 * spun.speed);
    }
}

TEST(traction_control_brakes_the_wheel_on_the_ice) {
    Signals spun = start_on(SETUP("vehicle=hatch", "track.left_grip=0.1", OFF("traction")), 2);
    Signals held = start_on(SETUP("vehicle=hatch", "track.left_grip=0.1"), 2);
    assert_true(held.brake_torque[FL] > 100 && held.speed > 1.5 * spun.speed);
}

// The road is even and the pedal still, so the push must be steady too.
TEST(traction_control_does_not_judder) {
    for (int i = 0; i < VEHICLE_COUNT; i++) {
        Run run;
        run_start(&run, SETUP(vehicles[i], "track.grip=0.15"), 0, (Controls){.throttle = 1});
        run_drive(&run, 3);
        for (double push = run.signals.acceleration[0]; run.signals.time < 3.3; run_step(&run))
            assert_within(run.signals.acceleration[0], push, 0.1);
        run_free(&run);
    }
}

TEST(stability_control_prevents_a_spin_when_braking_on_split_grip) {
    for (int i = 0; i < VEHICLE_COUNT - 1; i++) {
        bool acted = false;
        Signals end = stop(SETUP(vehicles[i], "track.left_grip=0.2"), 0, &acted);
        assert_near(end.yaw, 0, 20 * DEGREE);
    }
}

TEST(stability_control_does_not_rock_a_car_that_ploughs) {
    for (int i = 0; i < VEHICLE_COUNT - 1; i++) {
        Run run;
        run_start(&run, SETUP(vehicles[i]), 22, (Controls){.steer = 3.5F});
        run.inputs.hold_speed = true;
        run_drive(&run, 15);
        for (double rate = run.signals.angular_velocity[2]; run.signals.time < 17; run_step(&run))
            assert_within(run.signals.angular_velocity[2], rate, 0.1);
        run_free(&run);
    }
}

// FMVSS 126's steering, at 80 km/h. Returns the greatest sideslip.
static double swerve(Setup *setup, double amplitude, Signals *end, bool *acted) {
    Run run;
    run_start(&run, setup, 80 / 3.6, (Controls){0});
    double most = 0, period = 1 / 0.7;
    for (*acted = false; run.signals.time < period + 0.5 + 2.5;) {
        double time = run.signals.time, phase = time - clamp(time - 0.75 * period, 0, 0.5);
        run.controls->steer =
            phase < period ? (float)(amplitude * sin(2 * PI * phase / period)) : 0;
        run_step(&run);
        most = fmax(most,
                    fabs(atan2((double)run.signals.velocity[1], (double)run.signals.velocity[0])));
        *acted |= run.signals.stability_active || run.signals.steer_helper_active;
    }
    *end = run.signals;
    run_free(&run);
    return most;
}

static bool runs_straight(const Signals *signals) {
    return signals->velocity[0] > 8 && fabsf(signals->velocity[1]) < 0.1 * signals->velocity[0];
}

#define TAIL_HAPPY "vehicle.rear.tyre.lmuy=0.88"

TEST(stability_control_and_the_steering_helper_each_catch_a_spin) {
    Signals end;
    bool acted = false;
    assert_between(swerve(SETUP(TAIL_HAPPY, OFF("stability")), 2.5, &end, &acted), 45 * DEGREE, PI);
    assert_false(acted || runs_straight(&end));
    assert_between(swerve(SETUP(TAIL_HAPPY), 2.5, &end, &acted), 0, 12 * DEGREE);
    assert_true(acted && fabsf(end.angular_velocity[2]) < 0.02);
    swerve(SETUP(TAIL_HAPPY, OFF("stability"), ON("steer_helper")), 2.5, &end, &acted);
    assert_true(runs_straight(&end));
    assert_true(acted && end.brake_torque[FL] == 0 && end.steer == 0);
    // With no grip at the front the helper is powerless, as it works only through the steering.
    swerve(SETUP(ON("steer_helper"), OFF("stability"), "track.grip=0.02"), 2.5, &end, &acted);
    assert_near(end.position[1], 0, 0.5 * 0.02 * 1.2 * GRAVITY * 4.5 * 4.5);
}

TEST(stability_control_keeps_every_road_car_straight_and_sleeps_in_ordinary_driving) {
    for (int i = 0; i < VEHICLE_COUNT - 1; i++) {
        Signals end;
        bool acted = false;
        assert_between(swerve(SETUP(vehicles[i]), 4.7, &end, &acted), 0, 12 * DEGREE);
        assert_near(end.angular_velocity[2], 0, 0.02);
        swerve(SETUP(vehicles[i]), 0.35, &end, &acted);
        assert_false(acted);
    }
}

TEST(anti_stall_saves_a_dropped_clutch) {
    Run run;
    Controls controls = in_gear(4);
    controls_give(&controls, CONTROL_CLUTCH, 0);
    controls.brake = 1;
    run_start(&run, SETUP(ON("anti_stall")), 0, controls);
    run_drive(&run, 3);
    assert_true(run.signals.engine_running && run.signals.anti_stall_active);
    run_free(&run);
}

TEST(automatic_shifting_can_be_never_or_always) {
    Run run;
    run_start(&run, SETUP("vehicle.assists.auto_shift.mode=never"), 0,
              (Controls){.throttle = 1, .shift = 1});
    run_drive(&run, 8);
    assert_true(run.signals.gear == 1 && !run.signals.auto_shift_active);
    run_free(&run);
    run_start(&run, SETUP("vehicle.assists.auto_shift.mode=always"), 0,
              (Controls){.throttle = 1, .shift = 1});
    run_drive(&run, 7.9);
    assert_true(run.signals.gear == 2 && !run.signals.auto_shift_active);
    run_drive(&run, 1);
    assert_true(run.signals.gear == 3 && run.signals.auto_shift_active);
    run_free(&run);
}

TEST(the_limiter_holds_its_speed) {
    for (int i = 0; i < VEHICLE_COUNT; i++) {
        Run run;
        run_start(&run, SETUP(vehicles[i], "vehicle.assists.limiter={enabled: true, speed: 20}"), 0,
                  (Controls){.throttle = 1});
        run_drive(&run, 15);
        assert_near(run.signals.speed, 20, 0.15);
        assert_true(run.signals.limiter_active);
        run_free(&run);
    }
}

TEST(cruise_control_holds_on_a_hill_and_ends_with_the_brake_or_the_driver) {
    for (int i = 0; i < VEHICLE_COUNT; i++) {
        Run run;
        run_start(&run, SETUP(vehicles[i], "track.grade=0.04"), 20, (Controls){.cruise = 25});
        run_drive(&run, 30);
        assert_near(run.signals.speed, 25, 0.1);
        run.controls->brake = 0.1F;
        run_step(&run);
        run.controls->brake = 0;
        run_drive(&run, 1);
        assert_true(!run.signals.cruise_active && run.signals.throttle == 0);
        run.controls->cruise = 26;
        run_drive(&run, 1);
        assert_true(run.signals.cruise_active);
        run.inputs.remote_fresh = false;
        run_step(&run);
        assert_true(!run.signals.cruise_active && run.signals.throttle == 0);
        run_free(&run);
    }
}

TEST(indicators_flash_ninety_times_a_minute) {
    Run run;
    run_start(&run, SETUP("track=flat"), 0, (Controls){.indicator = 1, .headlights = 2});
    int flashes = 0;
    for (bool lit = false; run.signals.time < 19.9; lit = run.signals.indicator_left) {
        run_step(&run);
        flashes += run.signals.indicator_left && (!lit || run.signals.tick == 1);
        assert_false(run.signals.indicator_right);
    }
    assert_int_equal(flashes, 30);
    assert_int_equal(run.signals.headlights, 2);
    run_free(&run);
}

RUN_TESTS(T(abs_stops_shorter_than_locked_wheels_and_keeps_the_steering),
          T(traction_control_helps_on_ice), T(traction_control_brakes_the_wheel_on_the_ice),
          T(traction_control_does_not_judder),
          T(stability_control_prevents_a_spin_when_braking_on_split_grip),
          T(stability_control_does_not_rock_a_car_that_ploughs),
          T(stability_control_and_the_steering_helper_each_catch_a_spin),
          T(stability_control_keeps_every_road_car_straight_and_sleeps_in_ordinary_driving),
          T(anti_stall_saves_a_dropped_clutch), T(automatic_shifting_can_be_never_or_always),
          T(the_limiter_holds_its_speed),
          T(cruise_control_holds_on_a_hill_and_ends_with_the_brake_or_the_driver),
          T(indicators_flash_ninety_times_a_minute))
