// The safety rules, with a G29's events going in and the time injected.
#include "support.h"

#include "clock.h"
#include "live/tick.h"
#include "profiles.h"

#include <stdlib.h>

typedef struct {
    Links links;
    Tick tick;
    Setup *setup;
    Profiles profiles;
    Mapping mapping;
    int64_t now;
    bool reader_stuck;
    double most_level, most_change; // of the force, since the start
} Bench;

enum { ARM_BUTTON = 712, PAUSE_BUTTON = 297, RESET_BUTTON = 296 };

static double level(Bench *bench) {
    return mailbox_get(&bench->links.force)->level;
}

static void run(Bench *bench, int ticks) {
    for (; ticks > 0; ticks--) {
        double before = level(bench);
        bench->now += MILLISECOND;
        if (!bench->reader_stuck)
            mailbox_put(&bench->links.wheel, (WheelReport){bench->mapping.sample, bench->now});
        tick_run(&bench->tick, bench->now);
        bench->most_level = fmax(bench->most_level, fabs(level(bench)));
        bench->most_change = fmax(bench->most_change, fabs(level(bench) - before));
    }
}

static void send(Bench *bench, int type, int code, int value) {
    mapping_event(&bench->mapping,
                  &(struct input_event){.type = type, .code = code, .value = value});
}

static void turn_to(Bench *bench, double degrees_left) {
    send(bench, EV_ABS, ABS_X, (int)(32767.5 - degrees_left / 900 * 65535));
}

static void click(Bench *bench, int button) {
    send(bench, EV_KEY, button, 1);
    send(bench, EV_KEY, button, 0);
    run(bench, 1);
}

static const char *command(Bench *bench, CommandKind kind) {
    Command message = {.kind = kind};
    assert_true(ring_push(&bench->links.commands, &message));
    run(bench, 1);
    assert_true(ring_pop(&bench->links.done, &message));
    return message.refusal;
}

// Its axes read 0, as they do before a device's first report.
static Bench *plug_in(Setup *setup) {
    Bench *bench = aligned_alloc(_Alignof(Bench), sizeof *bench);
    *bench = (Bench){.setup = setup, .now = SECOND};
    Problem problem;
    assert_true(profiles_load("logitech-g29", &bench->profiles, &problem));
    mapping_attach(&bench->mapping, bench->profiles.profile, 900 * DEGREE);
    for (AxisRole role = 0; role < AXES; role++)
        mapping_prime(&bench->mapping, role,
                      &(struct input_absinfo){.maximum = role == AXIS_STEER ? 65535 : 255});
    bench->links.force_ready = true;
    tick_init(&bench->tick, &bench->links, setup);
    return bench;
}

static void turn_right(Bench *bench) {
    send(bench, EV_ABS, ABS_Z, 160);
    turn_to(bench, -40);
    run(bench, 6000);
}

static Bench *cornering(void) {
    Bench *bench = plug_in(SETUP("track=flat"));
    turn_right(bench);
    assert_between(level(bench), 0.1, 1);
    return bench;
}

static void finish(Bench *bench) {
    profiles_free(&bench->profiles);
    setup_free(bench->setup);
    free(bench);
}

static void expect_fade_in(Bench *bench) {
    run(bench, 100);
    assert_between(level(bench), 1e-3, 100 / 2000.0);
    run(bench, 2000);
    assert_between(level(bench), 0.1, 1);
}

TEST(silent_axes_give_no_throttle_and_no_force) {
    Bench *bench = plug_in(SETUP("track=flat"));
    run(bench, 500);
    assert_true(bench->tick.signals.throttle == 0 && bench->tick.signals.steer == 0);
    turn_to(bench, 90);
    run(bench, 3000);
    assert_near(bench->tick.signals.steer, PI / 2, 1e-3);
    assert_int_equal(bench->tick.signals.safety, SAFETY_WAITING);
    assert_true(bench->most_level == 0);
    finish(bench);
}

TEST(a_pedal_takes_over_from_the_autopilot_over_one_second) {
    Bench *bench = plug_in(SETUP("autopilot=true"));
    turn_to(bench, -20);
    command(bench, COMMAND_ARM);
    run(bench, 5000);
    assert_int_equal(bench->tick.signals.owner, OWNER_AUTOPILOT);
    assert_true(bench->most_level == 0);
    send(bench, EV_ABS, ABS_Z, 128);
    run(bench, 500);
    assert_int_equal(bench->tick.signals.owner, OWNER_WHEEL);
    assert_near(bench->tick.signals.steer, -10 * DEGREE, 0.005);
    run(bench, 500);
    assert_near(bench->tick.signals.steer, -20 * DEGREE, 0.001);
    finish(bench);
}

TEST(pause_reset_and_a_late_tick_cut_the_force_at_once) {
    Bench *bench = cornering();
    click(bench, PAUSE_BUTTON);
    assert_true(level(bench) == 0 && bench->tick.signals.paused);
    click(bench, PAUSE_BUTTON);
    expect_fade_in(bench);
    bench->now += SECOND;
    run(bench, 1);
    assert_near(level(bench), 0, 1 / 2000.0);
    expect_fade_in(bench);
    click(bench, RESET_BUTTON);
    assert_near(level(bench), 0, 1e-3);
    assert_int_equal(bench->tick.signals.epoch, 1);
    finish(bench);
}

TEST(after_disarm_or_a_stop_only_arm_brings_the_force_back) {
    Bench *bench = cornering();
    command(bench, COMMAND_DISARM);
    assert_true(level(bench) == 0);
    run(bench, 500);
    assert_true(level(bench) == 0);
    click(bench, ARM_BUTTON);
    expect_fade_in(bench);

    bench->links.estop = true;
    command(bench, COMMAND_ARM); // sent before the stop, but taken in the same tick
    command(bench, COMMAND_DISARM);
    run(bench, 500);
    assert_true(level(bench) == 0);
    assert_int_equal(bench->tick.signals.safety, SAFETY_FAULT);
    assert_int_equal(bench->tick.signals.fault, FAULT_ESTOP);
    command(bench, COMMAND_ARM);
    expect_fade_in(bench);
    finish(bench);
}

TEST(a_remote_driver_takes_the_force_away_and_lets_go_when_silent) {
    Bench *bench = cornering();
    mailbox_put(&bench->links.remote, (RemoteInput){{.throttle = 1}, bench->now});
    run(bench, 240);
    assert_true(level(bench) == 0 && bench->tick.signals.throttle == 1);
    run(bench, 20);
    assert_int_equal(bench->tick.signals.owner, OWNER_WHEEL);
    finish(bench);
}

TEST(a_stuck_reader_means_no_throttle_and_no_force) {
    Bench *bench = cornering();
    bench->reader_stuck = true;
    run(bench, 260);
    assert_true(level(bench) == 0 && bench->tick.signals.throttle == 0);
    finish(bench);
}

TEST(a_non_finite_value_latches_a_fault_and_is_never_published) {
    Bench *bench = cornering();
    bench->tick.state.car.chassis.velocity.y = NAN;
    run(bench, 2);
    assert_true(level(bench) == 0 && isfinite(bench->tick.signals.position[1]));
    command(bench, COMMAND_ESTOP);
    assert_int_equal(bench->tick.signals.fault, FAULT_NON_FINITE);
    assert_non_null(command(bench, COMMAND_ARM));
    command(bench, COMMAND_RESET);
    assert_null(command(bench, COMMAND_RESUME));
    assert_null(command(bench, COMMAND_ARM));
    turn_right(bench);
    assert_between(level(bench), 0.1, 1);
    finish(bench);
}

TEST(a_racing_rim_latches_a_fault) {
    Bench *bench = cornering();
    for (int i = 0; i < 100; i++) {
        turn_to(bench, -40 + 2.0 * i);
        run(bench, 1);
    }
    assert_int_equal(bench->tick.signals.fault, FAULT_RUNAWAY);
    assert_true(level(bench) == 0);
    finish(bench);
}

// Leans on the soft lock with a base of this strength, and returns the most that it was asked for.
static double hardest_push(Setup *setup, BaseDrive drive, double peak) {
    Bench *bench = plug_in(setup);
    bench->profiles.profile->parameters.drive = drive;
    bench->profiles.profile->parameters.peak_torque = peak;
    send(bench, EV_ABS, ABS_RZ, 0);
    for (int i = 0; i < 5000; i++) {
        turn_to(bench, fmin(i * 0.2, 450));
        run(bench, 1);
    }
    double most = bench->most_level;
    assert_near(level(bench), -most, 1e-9);
    if (peak > 0)
        assert_between(bench->most_change * peak, 0, 250 * 0.001 + 1e-9);
    finish(bench);
    return most;
}

TEST(the_ceiling_holds_on_every_kind_of_base) {
    assert_near(hardest_push(SETUP("track=flat"), BASE_GEARED, 2.1), 1, 1e-9);
    assert_near(hardest_push(SETUP("feedback.gain=3"), BASE_BELT, 25), 5 / 25.0, 1e-9);
    assert_near(hardest_push(SETUP("max_torque_nm=8"), BASE_BELT, 25), 8 / 25.0, 1e-9);
    assert_near(hardest_push(SETUP("max_torque_nm=8"), BASE_BELT, 0), 0.2, 1e-9);
    assert_true(hardest_push(SETUP("track=flat"), BASE_DIRECT, 25) == 0);
    assert_true(hardest_push(SETUP("track=flat"), BASE_UNKNOWN, 2) == 0);
}

RUN_TESTS(T(silent_axes_give_no_throttle_and_no_force),
          T(a_pedal_takes_over_from_the_autopilot_over_one_second),
          T(pause_reset_and_a_late_tick_cut_the_force_at_once),
          T(after_disarm_or_a_stop_only_arm_brings_the_force_back),
          T(a_remote_driver_takes_the_force_away_and_lets_go_when_silent),
          T(a_stuck_reader_means_no_throttle_and_no_force),
          T(a_non_finite_value_latches_a_fault_and_is_never_published),
          T(a_racing_rim_latches_a_fault), T(the_ceiling_holds_on_every_kind_of_base))
