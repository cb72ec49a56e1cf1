// The safety rules, on every kind of base.
#include "virtual_rig.h"

#include "clock.h"
#include "events.h"

#define EACH(base) for (const Base *base = bases; base < bases + BASES; base++)
#define FLAT "track=flat"
enum { ARM_BUTTON = 712, PAUSE_BUTTON = 297, RESET_BUTTON = 296, STOP_BUTTON = 256 };
#define STOP_BOX "devices.buttons={usb_id: 1209:0001, estop: 256}"
static const Base *const g29 = &bases[BASE_LG4FF];

static void expect_fade_in(VirtualRig *rig) {
    rig_run(rig, 100);
    assert_between(rig->torque, 1e-3, fmin(rig->base.peak, 5) * 100 / 2000);
    rig_run(rig, 2000);
    assert_between(rig->torque, 0.3, 5);
}

TEST(force_ends_within_50_ms_of_a_stop_and_150_of_a_hang) {
    const CommandKind stops[] = {COMMAND_PAUSE, COMMAND_DISARM, COMMAND_ESTOP};
    EACH (base) {
        int lasted[6];
        for (int way = 0; way < 6; way++) {
            VirtualRig *rig = rig_cornering(RIG(base, FLAT));
            if (way < 3)
                rig_command(rig, stops[way]);
            if (way == 3)
                force_cut(&rig->device[0].force); // a shutdown
            rig->tick_hung = way == 4;
            rig->process_stopped = way == 3 || way == 5;
            lasted[way] = rig_force_lasts(rig);
            assert_between(lasted[way], 0, way < 4 ? 50 : 150);
            rig_free(rig);
        }
        print_message("%-9s pause %d, disarm %d, estop %d, shutdown %d, hung tick %d, stopped "
                      "process %d ms\n",
                      base->name, lasted[0], lasted[1], lasted[2], lasted[3], lasted[4], lasted[5]);
    }
}

TEST(nothing_moves_the_rim_before_the_first_pedal_press) {
    EACH (base) {
        VirtualRig *rig = RIG(base, FLAT);
        rig_turn(rig, 90);
        rig_run(rig, 2500);
        assert_near(rig_signals(rig)->steer, PI / 2, 1e-3);
        assert_true(rig_signals(rig)->safety == SAFETY_WAITING && rig->most_torque == 0);
        rig_pedal(rig, ACTION_BRAKE, 0.5);
        rig_run(rig, 2500);
        assert_true(rig->torque < -0.1);
        rig_free(rig);
    }
}

TEST(a_pedal_takes_over_from_the_autopilot_over_one_second) {
    VirtualRig *rig = RIG(g29, "autopilot=true");
    rig_turn(rig, -20);
    rig_command(rig, COMMAND_ARM);
    rig_run(rig, 5000);
    assert_true(rig_signals(rig)->owner == OWNER_AUTOPILOT && rig->most_torque == 0);
    rig_pedal(rig, ACTION_THROTTLE, 0.5);
    rig_run(rig, 500);
    assert_int_equal(rig_signals(rig)->owner, OWNER_WHEEL);
    assert_near(rig_signals(rig)->steer, -10 * DEGREE, 0.005);
    rig_run(rig, 500);
    assert_near(rig_signals(rig)->steer, -20 * DEGREE, 0.001);
    rig_free(rig);
}

TEST(force_fades_in_again_after_a_pause_a_late_tick_or_a_reset) {
    VirtualRig *rig = rig_cornering(RIG(g29, FLAT));
    rig_click(rig, 0, PAUSE_BUTTON);
    assert_true(rig_force_lasts(rig) < 50 && rig_signals(rig)->paused);
    rig_click(rig, 0, PAUSE_BUTTON);
    expect_fade_in(rig);
    rig->now += SECOND;
    expect_fade_in(rig);
    rig_click(rig, 0, RESET_BUTTON);
    rig_run(rig, 20);
    assert_true(fabs(rig->torque) < 0.02 && rig_signals(rig)->epoch == 1);
    rig_free(rig);
}

TEST(after_disarm_or_a_stop_only_arm_brings_the_force_back) {
    VirtualRig *rig = rig_cornering(RIG(g29, FLAT));
    rig_command(rig, COMMAND_DISARM);
    assert_true(rig_force_lasts(rig) < 50);
    rig_click(rig, 0, ARM_BUTTON);
    expect_fade_in(rig);

    rig->links.estop = true;
    rig_command(rig, COMMAND_ARM); // sent before the stop, but taken in the same tick
    rig_command(rig, COMMAND_DISARM);
    assert_true(rig_force_lasts(rig) < 50);
    assert_true(rig_signals(rig)->safety == SAFETY_FAULT && rig_signals(rig)->fault == FAULT_ESTOP);
    rig_command(rig, COMMAND_ARM);
    expect_fade_in(rig);
    rig_free(rig);
}

TEST(a_stop_button_latches_and_so_does_the_loss_of_its_device) {
    VirtualRig *rig = rig_cornering(RIG(g29, STOP_BOX));
    rig_click(rig, 1, STOP_BUTTON); // over before the tick looks
    assert_true(rig_force_lasts(rig) < 50 && rig_signals(rig)->fault == FAULT_ESTOP);
    rig_send(rig, 1, EV_KEY, STOP_BUTTON, 1);
    rig_run(rig, 1);
    assert_non_null(rig_command(rig, COMMAND_ARM));
    rig_send(rig, 1, EV_KEY, STOP_BUTTON, 0);
    rig_run(rig, 1);
    assert_null(rig_command(rig, COMMAND_ARM));
    expect_fade_in(rig);

    rig_unplug(rig, 1);
    assert_true(rig_force_lasts(rig) < 50 && rig_signals(rig)->fault == FAULT_STOP_LOST);
    assert_non_null(rig_command(rig, COMMAND_ARM));
    rig_plug(rig, 1, KEY_MAX);
    assert_true(rig_force_lasts(rig) == 0 && rig_command(rig, COMMAND_ARM) == NULL);
    rig_free(rig);
}

TEST(a_stop_that_never_came_or_whose_wire_is_open_forbids_arming) {
    for (int open_wire = 0; open_wire < 2; open_wire++) {
        VirtualRig *rig = RIG(g29, STOP_BOX, open_wire ? "devices.buttons.estop=-256" : FLAT);
        if (!open_wire)
            rig_unplug(rig, 1);
        rig_turn(rig, 30);
        rig_pedal(rig, ACTION_BRAKE, 1);
        assert_true(rig_force_lasts(rig) == 0 && rig_command(rig, COMMAND_ARM) != NULL);
        rig_free(rig);
    }
}

TEST(a_remote_driver_takes_the_force_away_and_lets_go_when_silent) {
    VirtualRig *rig = rig_cornering(RIG(g29, FLAT));
    mailbox_put(&rig->links.remote, (RemoteInput){{.throttle = 1}, rig->now});
    rig_run(rig, 240);
    assert_true(rig->torque == 0 && rig_signals(rig)->throttle == 1);
    rig_run(rig, 20);
    assert_int_equal(rig_signals(rig)->owner, OWNER_WHEEL);
    rig_free(rig);
}

TEST(a_stuck_reader_means_no_throttle_and_no_force) {
    VirtualRig *rig = rig_cornering(RIG(g29, FLAT));
    rig->device[0].reader_stuck = true;
    assert_true(rig_force_lasts(rig) < 300 && rig_signals(rig)->throttle == 0);
    rig_free(rig);
}

TEST(a_non_finite_value_latches_a_fault_and_is_never_published) {
    VirtualRig *rig = rig_cornering(RIG(g29, FLAT));
    rig->tick.session.state.actor[0].car.chassis.velocity.y = NAN;
    assert_true(rig_force_lasts(rig) < 50 && isfinite(rig_signals(rig)->position[1]));
    rig_command(rig, COMMAND_ESTOP);
    assert_int_equal(rig_signals(rig)->fault, FAULT_NON_FINITE);
    assert_non_null(rig_command(rig, COMMAND_ARM));
    rig_command(rig, COMMAND_RESET);
    assert_null(rig_command(rig, COMMAND_RESUME));
    rig_free(rig_cornering(rig));
}

// Leans on the soft lock, and returns the most torque that the motor made.
static double hardest_push(VirtualRig *rig) {
    rig_pedal(rig, ACTION_BRAKE, 1);
    rig_turn(rig, 0);
    rig_run(rig, 2100);
    rig_turn(rig, 445);
    rig_run(rig, 500);
    double most = rig->most_torque;
    assert_true(rig->torque <= 0);
    assert_between(rig->most_change, 0, 250 * 0.002 + 0.15 * most);
    rig_free(rig);
    return most;
}

TEST(the_ceiling_holds_soft_lock_and_damper_included) {
    const Base *strong = &bases[BASE_FANATEC];
    assert_between(hardest_push(RIG(strong, "feedback={gain: 3, damping: 1}")), 4.5, 5.001);
    assert_between(hardest_push(RIG(strong, "feedback.gain=3", "max_torque_nm=8")), 6.5, 8.001);
    assert_between(hardest_push(RIG(strong, "feedback.gain=3", "max_torque_nm=30",
                                    "devices.wheel.peak_torque_nm=0")),
                   1, 25 / 5.0);
    assert_between(hardest_push(RIG(strong, "feedback.gain=3", "max_torque_nm=1",
                                    "devices.wheel.peak_torque_nm=0")),
                   0.8, 1.001);
    assert_true(hardest_push(RIG(strong, "devices.wheel.force_sign=unconfirmed")) == 0);
    assert_true(
        hardest_push(RIG(strong, "devices.wheel={force_sign: unconfirmed, drive: unknown}")) == 0);
}

// As when a value goes non-finite while the platform is already on its way to park.
TEST(a_fault_is_an_event_even_if_the_state_stays) {
    Signals before = {.platform = PLATFORM_FADING}, now = before;
    now.platform_fault = PLATFORM_NON_FINITE;
    now.last_lap_time = 1;
    for (const EventInfo *event = event_table; event < event_table + EVENT_COUNT; event++)
        assert_int_equal(event_happened(event, &before, &now), event->signal == SIGNAL_platform);
}

RUN_TESTS(T(a_fault_is_an_event_even_if_the_state_stays),
          T(force_ends_within_50_ms_of_a_stop_and_150_of_a_hang),
          T(nothing_moves_the_rim_before_the_first_pedal_press),
          T(a_pedal_takes_over_from_the_autopilot_over_one_second),
          T(force_fades_in_again_after_a_pause_a_late_tick_or_a_reset),
          T(after_disarm_or_a_stop_only_arm_brings_the_force_back),
          T(a_stop_button_latches_and_so_does_the_loss_of_its_device),
          T(a_stop_that_never_came_or_whose_wire_is_open_forbids_arming),
          T(a_remote_driver_takes_the_force_away_and_lets_go_when_silent),
          T(a_stuck_reader_means_no_throttle_and_no_force),
          T(a_non_finite_value_latches_a_fault_and_is_never_published),
          T(the_ceiling_holds_soft_lock_and_damper_included))
