// Several devices as one rig, and the ways of binding them.
#include "virtual_rig.h"

#include "load/files.h"

static const Base *const g29 = &bases[BASE_LG4FF];
#define BARE_RIM "devices.wheel={throttle: '', brake: '', clutch: ''}"
#define PEDALS "devices.pedals={usb_id: 1209:0001, throttle: ABS_RX, brake: ABS_RY}"

static const Signals *after(VirtualRig *rig, int device, int type, int code, int value) {
    rig_send(rig, device, type, code, value);
    rig_run(rig, 1);
    return rig_signals(rig);
}

TEST(a_lost_device_shuts_the_throttle_and_ends_cruise_until_the_foot_lifts) {
    VirtualRig *rig =
        RIG(g29, BARE_RIM, PEDALS, "devices.shifter={usb_id: 1209:0002, gears: [288, 289]}");
    rig_cruise(rig, 20);
    rig_click(rig, 0, 707);
    assert_true(rig_signals(rig)->cruise_active && rig_signals(rig)->throttle > 0.2);
    rig_unplug(rig, 2);
    rig_run(rig, 500);
    assert_true(!rig_signals(rig)->cruise_active && rig_signals(rig)->throttle == 0);
    after(rig, 1, EV_ABS, ABS_RX, 0);
    assert_true(after(rig, 1, EV_ABS, ABS_RX, 255)->throttle == 1);

    rig_unplug(rig, 0); // with no steering, lifting does not help
    after(rig, 1, EV_ABS, ABS_RX, 0);
    assert_true(after(rig, 1, EV_ABS, ABS_RX, 255)->throttle == 0);
    assert_true(after(rig, 1, EV_ABS, ABS_RY, 255)->brake == 1);
    rig_free(rig);
}

TEST(dead_zone_travel_and_curve_shape_a_load_cell) {
    VirtualRig *rig =
        RIG(g29, BARE_RIM, PEDALS,
            "devices.pedals.brake={to: 0.6, dead_zone: 0.1, curve: [[0, 0], [0.5, 0.2], [1, 1]]}");
    assert_true(after(rig, 1, EV_ABS, ABS_RY, 15)->brake == 0);
    assert_near(after(rig, 1, EV_ABS, ABS_RY, 83)->brake, 0.2, 0.01);
    assert_true(after(rig, 1, EV_ABS, ABS_RY, 153)->brake == 1);
    rig_free(rig);
}

TEST(combined_pedals_are_the_halves_of_one_axis) {
    VirtualRig *rig = RIG(g29, "devices.wheel={throttle: ABS_Z-, brake: ABS_Z+}");
    const Signals *signals = after(rig, 0, EV_ABS, ABS_Z, 127);
    assert_true(signals->throttle == 0 && signals->brake == 0);
    assert_true(after(rig, 0, EV_ABS, ABS_Z, 0)->throttle == 1 && signals->brake == 0);
    assert_true(after(rig, 0, EV_ABS, ABS_Z, 255)->brake == 1 && signals->throttle == 0);
    rig_free(rig);
}

TEST(the_clutch_bites_where_its_owner_says) {
    VirtualRig *rig = RIG(g29, "devices.wheel.bite=0.4");
    rig_pedal(rig, ACTION_CLUTCH, 0.4);
    rig_run(rig, 1);
    assert_near(rig_signals(rig)->clutch, rig->setup->rig->vehicle.clutch.bite, 0.01);
    rig_free(rig);
}

TEST(buttons_bind_to_hats_and_axes_and_pedals_to_buttons) {
    VirtualRig *rig = RIG(g29, "devices.wheel={estop: ABS_RX, throttle: BTN_THUMB}");
    assert_true(after(rig, 0, EV_ABS, ABS_HAT0X, -1)->indicator_left);
    after(rig, 0, EV_ABS, ABS_HAT0X, 0);
    assert_false(after(rig, 0, EV_ABS, ABS_HAT0X, -1)->indicator_left);
    assert_true(after(rig, 0, EV_KEY, BTN_THUMB, 1)->throttle == 1);
    assert_int_equal(after(rig, 0, EV_ABS, ABS_RX, 100)->fault, FAULT_NONE);
    assert_int_equal(after(rig, 0, EV_ABS, ABS_RX, 200)->fault, FAULT_ESTOP);
    rig_free(rig);
}

TEST(lever_paddles_and_selector_take_turns) {
    VirtualRig *rig = RIG(g29, "track=flat");
    const Signals *signals = rig_signals(rig);
    rig_send(rig, 0, EV_KEY, 302, 1);
    rig_run(rig, 500);
    assert_int_equal(signals->gear, 3);
    rig_click(rig, 0, 292);
    rig_run(rig, 500);
    assert_int_equal(signals->gear, 4);
    rig_send(rig, 0, EV_KEY, 302, 0);
    rig_run(rig, 500);
    assert_true(signals->gear == 0 && !signals->auto_shift_active);
    rig_click(rig, 0, 291);
    rig_run(rig, 500);
    assert_true(signals->gear == 1 && signals->auto_shift_active);
    rig_free(rig);
}

static double lateral_g_at_full_stick(double speed, double *rumble) {
    Base pad = {"gamepad", "devices.wheel=gamepad", {.has_rumble = true}, .inertia = 1};
    VirtualRig *rig = RIG(&pad, "track=flat");
    rig_cruise(rig, speed);
    rig_send(rig, 0, EV_ABS, 0, 0);
    rig_run(rig, 1500);
    double steer = rig_signals(rig)->steer, g = rig_signals(rig)->acceleration[1] / GRAVITY;
    assert_between(steer, 0.5, speed > 20 ? 2 : 9);
    rig_pedal(rig, ACTION_BRAKE, 1);
    rig_run(rig, 300);
    *rumble = driver_rumble(&rig->device[0].driver);
    rig->process_stopped = true;
    rig_run(rig, 101);
    assert_true(driver_rumble(&rig->device[0].driver) == 0);
    rig_free(rig);
    return g;
}

TEST(full_stick_is_near_the_cars_limit_at_any_speed_and_sliding_rumbles) {
    for (int speed = 12; speed < 50; speed += 16) {
        double rumble = 0;
        assert_between(lateral_g_at_full_stick(speed, &rumble), 0.65, 1);
        assert_between(rumble, 0.2, 2);
    }
}

TEST(keys_and_a_mouse_steer) {
    Base keyboard = {
        "keyboard", "devices.wheel={extends: keyboard, device_name: x}", {0}, .inertia = 1};
    VirtualRig *rig = RIG(&keyboard, "track=flat");
    rig_run(rig, 1100);
    assert_between(after(rig, 0, EV_KEY, KEY_LEFT, 1)->steer, 1e-3, 0.02);
    after(rig, 0, EV_KEY, KEY_LEFT, 2); // a held key repeats
    rig_run(rig, 1000);
    assert_near(rig_signals(rig)->steer, 486 * DEGREE, 1e-3);
    rig_free(rig);
    rig = RIG(&keyboard, "devices.wheel.steer=REL_X");
    rig_send(rig, 0, EV_REL, REL_X, MOUSE_TRAVEL / 4);
    rig_run(rig, 1500);
    assert_near(rig_signals(rig)->steer, -243 * DEGREE, 1e-3);
    rig_free(rig);
}

static bool never_opens_an_unsure_throttle(void *count, const char *name, const char *path) {
    Profile profile;
    Problem problem;
    assert_true(profile_load(path, &profile, &problem));
    assert_int_not_equal(profile.parameters.confidence, 0);
    if (profile.parameters.throttle.confirmed)
        return true;
    Mapping mapping;
    mapping_start(&mapping, &profile, 1);
    for (int code = 0; code < ABS_CNT; code++) {
        mapping_declare(&mapping, EV_ABS, code, &(struct input_absinfo){.maximum = 255});
        for (int value = 0; value < 256; value += 255) {
            mapping_event(&mapping,
                          &(struct input_event){.type = EV_ABS, .code = code, .value = value});
            if (mapping.sample.axis[ACTION_THROTTLE] != 0)
                fail_msg("%s opens the throttle", name);
        }
    }
    ++*(int *)count;
    return true;
}

TEST(no_unconfirmed_pedal_opens_the_throttle) {
    int unsure = 0;
    named_files_visit("device", never_opens_an_unsure_throttle, &unsure);
    assert_true(unsure >= 10);
}

static const char *matched(const Profiles *profiles, Node node, unsigned taken) {
    node.axes[0] |= 0x27;
    const Profile *profile = profiles_match(profiles, &node, taken);
    return profile ? profile->source.chars : "none";
}

TEST(devices_are_matched_by_identity_and_driver) {
    Setup *setup = SETUP("devices.pedals={usb_id: 1209:0001, throttle: ABS_X}",
                         "devices.handbrake={usb_id: 1209:0001, serial: B, handbrake: ABS_X}");
    Profiles profiles;
    Problem problem;
    assert_true(profiles_load(&setup->document, &profiles, &problem));
    assert_string_equal(matched(&profiles, (Node){.id = 0x046dc24f}, 0), "logitech-g29");
    assert_string_equal(matched(&profiles, (Node){.id = 0x046dc24f, .driver = "hid_logitech"}, 0),
                        "logitech-g29");
    assert_string_equal(
        matched(&profiles, (Node){.id = 0x046dc24f, .driver = "hid_logitech_new"}, 0),
        "logitech-g29-new-lg4ff");
    assert_string_equal(
        matched(&profiles, (Node){.id = 0x346e0014, .driver = "hid_universal_pidff"}, 0),
        "moza-r5-universal-pidff");
    assert_string_equal(matched(&profiles, (Node){.id = 0x12090001, .serial = "B"}, 0),
                        "devices.handbrake");
    assert_string_equal(matched(&profiles, (Node){.id = 0x12090001, .serial = "A"}, 0),
                        "devices.pedals");
    assert_string_equal(matched(&profiles, (Node){.id = 0x12090001, .serial = "A"}, 1), "none");
    assert_string_equal(matched(&profiles, (Node){.id = 0x046dc24f, .keys = {1U << KEY_A}}, 0),
                        "none");
    assert_string_equal(
        matched(&profiles, (Node){.id = 1, .keys = {[BTN_GAMEPAD / 64] = 1ULL << BTN_GAMEPAD % 64}},
                0),
        "gamepad");
    profiles_free(&profiles);
    setup_free(setup);
}

RUN_TESTS(T(a_lost_device_shuts_the_throttle_and_ends_cruise_until_the_foot_lifts),
          T(dead_zone_travel_and_curve_shape_a_load_cell),
          T(combined_pedals_are_the_halves_of_one_axis), T(the_clutch_bites_where_its_owner_says),
          T(buttons_bind_to_hats_and_axes_and_pedals_to_buttons),
          T(lever_paddles_and_selector_take_turns),
          T(full_stick_is_near_the_cars_limit_at_any_speed_and_sliding_rumbles),
          T(keys_and_a_mouse_steer), T(no_unconfirmed_pedal_opens_the_throttle),
          T(devices_are_matched_by_identity_and_driver))
