// The whole car against mechanics.
#include "support.h"

#include <string.h>

static double distance(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

// The furthest that the car gets from where it is.
static double wander(Car *car, double seconds) {
    Signals start = car->signals;
    double furthest = 0;
    while (car->signals.time < start.time + seconds) {
        car_step(car);
        furthest = fmax(furthest, distance(car->signals.position, start.position));
    }
    return furthest;
}

TEST(a_braked_car_stays_put_on_the_slope) {
    const Controls holds[] = {{.brake = 1}, {.brake = 0.4F}, {.handbrake = 1}};
    for (int i = 0; i < 3; i++) {
        Car car;
        car_start(&car, SETUP("track=slope"), 0, holds[i]);
        double moved = wander(&car, 60);
        print_message("moved %.2g m in 60 s\n", moved);
        assert_between(moved, 0, 1e-3);
        assert_near(car.signals.pitch, -atan(0.3), 0.02);
        for (int k = 0; k < 3; k++)
            assert_near(car.signals.acceleration[k], 0, 1e-3);
        assert_near(car.signals.specific_force[0], GRAVITY * sin(-(double)car.signals.pitch), 1e-3);
        car_free(&car);
    }
}

TEST(an_unbraked_car_rolls_down_the_slope_as_its_mass_and_wheels_dictate) {
    Car car;
    car_start(&car,
              SETUP("track=slope", "track.air_density=0", "vehicle.front.tyre.lmy=0",
                    "vehicle.rear.tyre.lmy=0"),
              0, in_gear(0));
    car_drive(&car, 4);
    const VehicleParameters *vehicle = &car.setup->rig->vehicle;
    double radius = car.signals.velocity[0] / car.signals.wheel_speed[FL];
    double spinning =
        2 * (vehicle->front.wheel_inertia + vehicle->rear.wheel_inertia) / (radius * radius);
    double mass = vehicle->body.mass;
    assert_within(car.signals.acceleration[0], -GRAVITY * sin(atan(0.3)) * mass / (mass + spinning),
                  0.005);
    car_free(&car);
}

TEST(turning_the_rim_does_not_move_a_parked_car) {
    for (int braked = 0; braked < 2; braked++) {
        Car car;
        car_start(&car, SETUP("track=flat"), 0, (Controls){.brake = (float)braked});
        double furthest = 0, torque = 0;
        Signals start = car.signals;
        while (car.signals.time < 60) {
            car.controls->steer = (float)(8.5 * sin(car.signals.time * PI / 3));
            car_step(&car);
            furthest = fmax(furthest, distance(car.signals.position, start.position));
            torque = fmax(torque, car.signals.steer_torque);
        }
        print_message("wandered %.2g m and %.2g rad\n", furthest, car.signals.yaw);
        assert_between(furthest, 0, 1e-3);
        assert_near(car.signals.yaw, 0, 1e-3);
        assert_between(torque, 2, 15);
        car_free(&car);
    }
}

TEST(dropping_the_clutch_in_fourth_stalls_and_the_starter_restarts) {
    Car car;
    Controls controls = in_gear(4);
    controls_give(&controls, CONTROL_CLUTCH, 1);
    car_start(&car, SETUP("track=flat"), 0, controls);
    car_drive(&car, 2);
    assert_near(car.signals.engine_rpm, 800, 10);
    car.controls->clutch = 0;
    car_drive(&car, 2);
    print_message("%g rpm after dropping the clutch\n", car.signals.engine_rpm);
    assert_false(car.signals.engine_running);
    assert_near(car.signals.engine_rpm, 0, 1e-6);

    car.controls->clutch = 1;
    car_drive(&car, 1);
    assert_false(car.signals.engine_running);
    car.controls->starter = 1;
    car_drive(&car, 0.6);
    car.controls->starter = 0;
    car_drive(&car, 6);
    assert_near(car.signals.engine_rpm, 800, 10);
    car_free(&car);
}

TEST(the_automatic_clutch_never_stalls) {
    Car car;
    car_start(&car, SETUP("track=flat"), 30, in_gear(4));
    car.controls->brake = 1;
    while (car.signals.time < 8) {
        car_step(&car);
        assert_true(car.signals.engine_running);
    }
    assert_near(car.signals.speed, 0, 1e-3);
    car_free(&car);
}

TEST(the_limiter_holds_the_engine) {
    Car car;
    car_start(&car, SETUP("track=flat"), 0, in_gear(0));
    car.controls->throttle = 1;
    car_drive(&car, 3);
    assert_between(car.signals.engine_rpm, 6800, 6900);
    car_free(&car);
}

TEST(paddles_shift_and_refuse_to_over_rev) {
    Car car;
    car_start(&car, SETUP("track=flat"), 30, (Controls){0});
    for (int pull = 0; pull < 8; pull++) {
        car.controls->shift = -1;
        car_drive(&car, 0.4);
    }
    // Second gear reaches 25 m/s at the limiter, and third 37.
    assert_int_equal(car.signals.gear, 3);
    car.controls->shift = 1;
    car_drive(&car, 0.5);
    assert_int_equal(car.signals.gear, 4);
    car_free(&car);
}

TEST(reverse_drives_backwards_and_steers_the_other_way) {
    Car car;
    car_start(&car, SETUP("track=flat"), 0, in_gear(-1));
    car.controls->throttle = 0.2F;
    car.controls->steer = 1;
    car_drive(&car, 3);
    assert_between(car.signals.velocity[0], -15, -1);
    double angle = (car.signals.wheel_angle[FL] + car.signals.wheel_angle[FR]) / 2;
    assert_within(car.signals.angular_velocity[2], car.signals.velocity[0] * tan(angle) / 2.31,
                  0.08);
    car_free(&car);
}

TEST(left_and_right_turns_mirror) {
    Car left, right;
    car_start(&left, SETUP("track=flat"), 22, (Controls){.throttle = 0.4F});
    car_start(&right, SETUP("track=flat"), 22, (Controls){.throttle = 0.4F});
    double apart = 0;
    while (left.signals.time < 10) {
        left.controls->steer = (float)fmin(left.signals.time, 1.2);
        right.controls->steer = -left.controls->steer;
        car_step(&left);
        car_step(&right);
        const Signals *a = &left.signals, *b = &right.signals;
        apart = fmax(apart, distance(a->position,
                                     (double[]){b->position[0], -b->position[1], b->position[2]}));
        assert_near(a->steer_torque, -b->steer_torque, 1e-3);
        assert_near(a->tyre_fz[FL], b->tyre_fz[FR], 0.1);
    }
    print_message("mirror images %.2g m apart at most\n", apart);
    assert_between(apart, 0, 1e-3);
    // ISO 8855: a left turn yaws, accelerates and rolls positively, and loads the right wheels.
    assert_true(left.signals.angular_velocity[2] > 0.2 && left.signals.acceleration[1] > 5);
    assert_true(left.signals.roll > 0.01 && left.signals.steer_torque < -1);
    assert_true(left.signals.tyre_fz[FR] > left.signals.tyre_fz[FL] + 1000);
    car_free(&left);
    car_free(&right);
}

static double steady_yaw_rate(const char *rate) {
    Car car;
    car_start(&car, SETUP(rate), 80 / 3.6, in_gear(4));
    car.inputs.hold_speed = true;
    car.controls->steer = 0.6F;
    car_drive(&car, 12);
    assert_near(car.signals.speed, 80 / 3.6, 0.01);
    car_free(&car);
    return car.signals.angular_velocity[2];
}

TEST(the_rate_does_not_change_the_answer) {
    double usual = steady_yaw_rate("rate=1000"), doubled = steady_yaw_rate("rate=2000");
    print_message("yaw rate differs by %.2g%%\n", 100 * fabs(doubled / usual - 1));
    assert_between(usual, 0.1, 0.4);
    assert_within(doubled, usual, 0.005);
    assert_within(steady_yaw_rate("rate=100"), usual, 0.005);
    assert_within(steady_yaw_rate("rate=10000"), usual, 0.005);
}

static void fumble(uint64_t *seed, Controls *controls) {
    for (ControlId id = 0; id < CONTROL_COUNT; id++) {
        const ControlInfo *info = &control_table[id];
        if (random_between(seed, 0, 1) > 0.002)
            continue;
        double value = random_between(seed, info->least, info->most);
        if (id == CONTROL_THROTTLE || id == CONTROL_IGNITION)
            value = fmin(4 * value, 1);
        else if (id == CONTROL_STEER)
            value *= random_between(seed, 0, 0.3);
        else if (info->most == 1 && random_between(seed, 0, 1) < 0.7)
            value = 0;
        controls_give(controls, id, (float)(info->stepped ? round(value) : value));
        if (random_between(seed, 0, 1) < 0.3)
            controls->given &= ~(1U << id);
    }
}

static Signals random_drive(const char *track, uint64_t seed, double seconds) {
    Car car;
    car_start(&car, SETUP(track), 25, (Controls){0});
    while (car.signals.time < seconds) {
        fumble(&seed, car.controls);
        car_step(&car);
        assert_between(car.signals.speed, 0, 130);
    }
    car_free(&car);
    return car.signals;
}

TEST(ten_minutes_of_random_inputs_stay_finite) {
    random_drive("track=flat", 1, 600);
    random_drive("track=slope", 2, 120);
    random_drive("track={extends: club, grip: 2}", 3, 120); // enough grip to roll the car over
}

TEST(the_same_inputs_give_the_same_bits) {
    Signals first = random_drive("track=club", 4, 30), second = random_drive("track=club", 4, 30);
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++)
        for (int i = 0; signal_is_real(info) && i < info->shape.count; i++)
            assert_true(signal_real(&first, info, i) == signal_real(&second, info, i));
    assert_true(random_drive("track=club", 5, 30).position[0] != first.position[0]);
}

TEST(a_copy_of_the_state_is_a_snapshot) {
    Car car;
    car_start(&car, SETUP("track=club"), 20, (Controls){.throttle = 1, .steer = 0.3F});
    car_drive(&car, 2);
    State snapshot = car.state;
    car_drive(&car, 3);
    Signals first = car.signals;
    car.state = snapshot;
    car_drive(&car, 3);
    assert_memory_equal(car.signals.position, first.position, sizeof first.position);
    car_free(&car);
}

TEST(the_autopilot_laps_within_the_track) {
    Car car;
    car_start(&car, SETUP("track=club"), 0, (Controls){0});
    car.inputs.remote_fresh = false;
    car.state.ownership.autopilot = true;
    double first_lap_ended = 0;
    while (car.signals.lap < 2 && car.signals.time < 300) {
        car_step(&car);
        assert_near(car.state.place.across, 0, 2.5);
        assert_true(car.signals.on_track);
        if (car.signals.lap == 0)
            first_lap_ended = car.signals.time;
    }
    assert_int_equal(car.signals.lap, 2);
    assert_near(car.signals.last_lap_time, car.signals.time - first_lap_ended, 0.003);
    assert_near(hypot(car.signals.position[0], car.signals.position[1]), 0, 0.5);
    car_free(&car);
}

RUN_TESTS(T(a_braked_car_stays_put_on_the_slope),
          T(an_unbraked_car_rolls_down_the_slope_as_its_mass_and_wheels_dictate),
          T(turning_the_rim_does_not_move_a_parked_car),
          T(dropping_the_clutch_in_fourth_stalls_and_the_starter_restarts),
          T(the_automatic_clutch_never_stalls), T(the_limiter_holds_the_engine),
          T(paddles_shift_and_refuse_to_over_rev),
          T(reverse_drives_backwards_and_steers_the_other_way), T(left_and_right_turns_mirror),
          T(the_rate_does_not_change_the_answer), T(ten_minutes_of_random_inputs_stay_finite),
          T(the_same_inputs_give_the_same_bits), T(a_copy_of_the_state_is_a_snapshot),
          T(the_autopilot_laps_within_the_track))
