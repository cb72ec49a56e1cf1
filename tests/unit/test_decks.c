// Cars on ground that moves.
#include "support.h"

#include <complex.h>
#include <stdio.h>

static const char *const vehicles[] = {VEHICLES};

static void park(Run *run, Setup *setup) {
    Controls parked = in_gear(0);
    parked.brake = parked.handbrake = 1;
    run_start(run, setup, 0, parked);
}

static Vec3 on_deck(const Run *run) {
    Pose deck = deck_pose(run->setup->model->ground.deck, run->state.time);
    return to_body(&deck.axes, vec_sub(run->state.actor[0].car.chassis.position, deck.position));
}

// Each motion repeats within a minute, so the car leans the same way at both looks.
TEST(a_parked_car_stays_where_it_is_on_a_moving_deck) {
    static const char at_sea[] =
        "track.decks=[{length: 20, width: 8, move: {x: {amplitude: 20, frequency: 0.025}, z: "
        "{amplitude: 0.3, frequency: 0.2},"
        " roll_deg: {amplitude: 3, frequency: 0.1}, pitch_deg: {amplitude: 1, frequency: 0.15}}}]";
    static const char *const decks[] = {
        "track=turntable",
        "track.decks=[{length: 8, width: 4, move: {x: {rate: 8}, y: {rate: -3}}}]",
        "track.decks=[{x: 0, y: 8, radius: 12, move: {yaw_deg: {rate: 24}}}]", at_sea,
        "track.decks=[{length: 8, width: 4, move: {z: {rate: 1}, x: {rate: 2}}}]"};
    for (int i = 0; i < 5; i++) {
        Run run;
        park(&run, SETUP(decks[i], vehicles[i]));
        run_drive(&run, 10);
        Vec3 before = on_deck(&run);
        run_drive(&run, i == 3 ? 120 : 60);
        double drift = vec_length(vec_sub(on_deck(&run), before)) / (i == 3 ? 2 : 1);
        print_message("deck %d: %.3f mm a minute\n", i, 1000 * drift);
        assert_between(drift, 0, 1e-3);
        assert_int_equal(run.signals.deck, 1);
        assert_near(run.signals.ground_speed, 0, 0.02);
        run_free(&run);
    }
}

#define TILTING "track.decks=[{length: 10, width: 8, move: {roll_deg: {rate: 0.5}}}]"

static double tilt(const Run *run) {
    return 0.5 * DEGREE * run->state.time;
}

// With no load sensitivity, camber effects or fall beyond a peak, the tyres' friction is their
// coefficient PDY1.
#define COULOMB(axle) \
    "vehicle." axle ".tyre={pcy1: 1, pey1: 0, pey2: 0, pdy1: 1, pdy2: 0, pdy3: 0, lmuy: 1, lkyc: " \
    "0, lvy: 0, lhy: 0}"

TEST(on_the_tilt_table_it_slides_where_the_tangent_is_the_friction) {
    static const char *const grips[] = {"track.grip=0.3", "track.grip=0.6"};
    for (int i = 0; i < 2; i++) {
        Run run;
        park(&run, SETUP(TILTING, grips[i], COULOMB("front"), COULOMB("rear")));
        while (run.signals.velocity[1] > -0.05 && run.signals.time < 120)
            run_step(&run);
        double wanted = atan(run.setup->rig->track.grip);
        print_message("slides at %.2f°, against %.2f°\n", tilt(&run) / DEGREE, wanted / DEGREE);
        assert_near(tilt(&run), wanted, 1 * DEGREE);
        run_free(&run);
    }
}

// The upper wheels unload when the centre of mass stands over the lower wheels' contacts.
TEST(on_the_tilt_table_it_tips_where_its_weight_passes_the_wheels) {
#define RIGID(axle) \
    "vehicle." axle "={track: 1.5, spring: 1000000, damper: 20000, anti_roll: 0, path_outward: " \
    "0, tyre: {vertical_stiffness: 1000000," \
    " lateral_stiffness: 1000000}, unsprung_mass: 50, wheel_inertia: 2}"
    Run run;
    park(&run, SETUP(TILTING, "track.grip=2", "vehicle.body={centre_height: 0.9, front_share: 0.5}",
                     RIGID("front"), RIGID("rear")));
    while (run.signals.tyre_fz[FL] + run.signals.tyre_fz[RL] > 0 && run.signals.time < 120)
        run_step(&run);
    double wanted = atan(0.75 / 0.9);
    print_message("tips at %.2f°, against %.2f° if rigid\n", tilt(&run) / DEGREE, wanted / DEGREE);
    assert_near(tilt(&run), wanted, 1 * DEGREE);
    run_drive(&run, 3);
    assert_true(fabsf(run.signals.roll) > 1.5);
    run_free(&run);
}

TEST(a_belt_turns_the_wheels_of_a_tethered_car) {
    Run run;
    run_start(&run,
              SETUP("track.decks=[{length: 6, width: 3, tether: true, belt: [[0, 5], [10, 30]]}]"),
              0, in_gear(0));
    assert_near(run.signals.ground_speed, 5, 1e-3);
    run_drive(&run, 12);
    assert_near(run.signals.position[0], 0, 0.005);
    assert_near(run.signals.ground_speed, 30, 0.01);
    assert_within(run.signals.wheel_speed[FL] *
                      run.setup->model->car.chassis.tyre.unloaded_radius[FL],
                  30, 0.04);
    run_free(&run);
}

TEST(a_belt_that_ever_speeds_up_stays_at_the_limit) {
    Run run;
    run_start(&run, SETUP("track.decks=[{length: 6, width: 3, tether: true, belt: {rate: 360}}]"),
              0, in_gear(0));
    run_drive(&run, 2);
    assert_near(run.signals.ground_speed, 150, 0.5);
    run_free(&run);
}

// With the car's mass and air drag in the belt, the dynamometer is the road.
TEST(a_free_belt_takes_the_drive_as_the_road_does) {
    Run road, belt;
    const char *car = "vehicle={extends: ev, body: {mass: 1900}, aero: {drag_area: 0.5}}";
    run_start(&road, SETUP(car), 10, (Controls){.throttle = 0.3F});
    run_start(&belt,
              SETUP(car, "track.decks=[{length: 6, width: 3, tether: true, belt_mass: 1900, "
                         "road_load: [0, 0, 0.301]}]"),
              10, (Controls){.throttle = 0.3F});
    run_drive(&road, 10);
    run_drive(&belt, 10);
    assert_true(road.signals.speed > 20);
    assert_within(belt.signals.ground_speed, road.signals.speed, 0.005);
    assert_near(belt.signals.speed, 0, 0.01);
    run_free(&road);
    run_free(&belt);
}

// The transmissibility of two masses on two springs and a damper (Gillespie, chapter 5).
TEST(the_shaker_finds_the_quarter_cars_response) {
#define POST "{amplitude: 0.002, frequency: %g}"
#define LINEAR(axle) \
    "vehicle." axle "={spring: 25000, damper: 1500, unsprung_mass: 40, path_forward: 0, " \
    "path_outward: 0, tyre: {vertical_damping: 0}}"
    for (int i = 0; i < 3; i++) {
        double hertz = (double[]){1, 4, 11}[i], w = 2 * PI * hertz, most = 0;
        char shaker[256];
        snprintf(shaker, sizeof shaker,
                 "track.decks=[{length: 6, width: 3, posts: {fl: &p " POST
                 ", fr: *p, rl: *p, rr: *p}}]",
                 hertz);
        Run run;
        park(&run, SETUP(shaker, "vehicle.body={mass: 1160, front_share: 0.5}", LINEAR("front"),
                         LINEAR("rear")));
        while (run.signals.time < 8) {
            run_step(&run);
            most = run.signals.time > 6 ? fmax(most, run.signals.acceleration[2]) : 0;
        }
        double complex link = 25000 + 1500 * w * I,
                       tyre = run.setup->rig->vehicle.front.tyre.vertical_stiffness;
        double wanted =
            0.002 * w * w *
            cabs(link * tyre / ((link - 250 * w * w) * (link + tyre - 40 * w * w) - link * link));
        assert_within(most, wanted, 0.03);
        run_free(&run);
    }
}

TEST(a_car_drives_off_the_ferry_at_the_far_bank) {
    Run run;
    park(&run, SETUP("track=ferry"));
    run_drive(&run, 71);
    assert_near(run.signals.position[0], 200, 0.05);
    *run.controls = (Controls){0};
    run.inputs.hold_speed = true;
    run.inputs.held_speed = 5;
    controls_give(run.controls, CONTROL_GEAR, 1);
    run_drive(&run, 8);
    assert_between(run.signals.position[0], 220, 245);
    assert_int_equal(run.signals.deck + run.signals.impacts, 0);
    assert_near(run.signals.position[2], run.setup->rig->vehicle.body.centre_height, 0.02);
    run_free(&run);
}

RUN_TESTS(T(a_parked_car_stays_where_it_is_on_a_moving_deck),
          T(on_the_tilt_table_it_slides_where_the_tangent_is_the_friction),
          T(on_the_tilt_table_it_tips_where_its_weight_passes_the_wheels),
          T(a_belt_turns_the_wheels_of_a_tethered_car),
          T(a_belt_that_ever_speeds_up_stays_at_the_limit),
          T(a_free_belt_takes_the_drive_as_the_road_does),
          T(the_shaker_finds_the_quarter_cars_response),
          T(a_car_drives_off_the_ferry_at_the_far_bank))
