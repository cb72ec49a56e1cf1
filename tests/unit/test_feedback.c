// The shaping of the force, as pure filters.
#include "support.h"

#include "cueing/resample.h"

static double resampled_amplitude(double frequency) {
    Resampler resampler = {0};
    double most = 0, output = 0;
    for (int tick = 0; tick < 20000; tick++)
        if (resample(&resampler, 8, cos(2 * PI * frequency * tick / 1000), &output) && tick > 16)
            most = fmax(most, fabs(output));
    return most;
}

// Two moving averages of 8 samples: the square of Dirichlet's kernel.
TEST(what_would_alias_to_a_slow_beat_is_removed) {
    assert_near(resampled_amplitude(0), 1, 1e-12);
    for (int frequency = 3; frequency < 500; frequency += 7) {
        double kernel = sin(8 * PI * frequency / 1000) / (8 * sin(PI * frequency / 1000));
        assert_near(resampled_amplitude(frequency), kernel * kernel,
                    0.002 + 0.02 * kernel * kernel * (frequency % 5 ? 1 : 10));
        if (frequency > 62 && fabs(remainder(frequency, 125)) < 15)
            assert_between(resampled_amplitude(frequency), 0, 0.02);
    }
}

typedef struct {
    double mean, swing, clipping;
} Felt;

static Felt feel(const char *setting, FeedbackInput input, Signals signals, double dt) {
    Setup *setup = SETUP("feedback={road: 0, abs: 0, damping: 0}", setting);
    Feedback state = {0};
    signals.tyre_fz[0] = 3000;
    input.signals = &signals;
    input.lock = 8;
    input.ceiling = input.ceiling > 0 ? input.ceiling : 5;
    double least = INFINITY, most = -INFINITY;
    for (int step = 0; step * dt < 10; step++) {
        double torque = feedback_step(&setup->rig->feedback, &input, dt, &state);
        least = step * dt > 3 ? fmin(least, torque) : least;
        most = step * dt > 3 ? fmax(most, torque) : most;
    }
    setup_free(setup);
    return (Felt){(most + least) / 2, (most - least) / 2, state.clipping};
}

static Felt feel_torque(const char *setting, double torque, double ceiling) {
    return feel(setting, (FeedbackInput){.car_torque = torque, .ceiling = ceiling}, (Signals){0},
                0.002);
}

TEST(torque_is_true_below_the_knee_and_keeps_rising_above_it) {
    assert_near(feel_torque("feedback.gain=1", 3, 5).mean, 3, 1e-9);
    assert_near(feel_torque("feedback.gain=1", 3, 2).mean, 1.2, 1e-9);
    Felt near = feel_torque("feedback.gain=1", 4.9, 5), over = feel_torque("feedback.gain=1", 9, 5);
    assert_true(near.mean > 4 && over.mean > near.mean + 0.3 && over.mean < 5);
    assert_true(near.clipping == 0 && over.clipping > 0.99);
    assert_near(feel_torque("feedback.minimum_force=0.1", 0.5, 5).mean, 0.9 * 0.5 + 0.5, 1e-9);
    assert_true(feel_torque("feedback.minimum_force=0.1", 0, 5).mean == 0);
}

TEST(damping_and_friction_oppose_the_rim) {
    FeedbackInput turning = {.rim_rate = 4};
    assert_near(feel("feedback={damping: 0.2, friction: 0.3}", turning, (Signals){0}, 0.002).mean,
                -1.1, 1e-9);
    turning.base_damps = true;
    assert_near(feel("feedback={damping: 0.2, friction: 0.3}", turning, (Signals){0}, 0.002).mean,
                -0.3, 1e-9);
}

TEST(each_vibration_has_its_own_gain_and_none_aliases) {
    FeedbackInput none = {0};
    Signals busy = {.speed = 25,
                    .on_track = true,
                    .abs_active = true,
                    .engine_running = true,
                    .engine_rpm = 2220};
    assert_true(feel("feedback.gain=1", none, busy, 0.002).swing == 0);
    assert_near(feel("feedback.abs=0.4", none, busy, 0.002).swing, 0.4, 0.01);
    assert_near(feel("feedback.engine=0.2", none, busy, 0.002).swing, 0.2, 0.01);
    double asphalt = feel("feedback.road=0.1", none, busy, 0.002).swing;
    assert_between(asphalt, 0.1, 0.2);
    busy.on_track = false;
    assert_within(feel("feedback.road=0.1", none, busy, 0.002).swing, 5 * asphalt, 0.02);
    busy.engine_rpm = 6900; // 115 Hz would come out of a 125 Hz wheel as 10 Hz
    assert_true(feel("feedback.engine=0.2", none, busy, 0.008).swing == 0);
}

RUN_TESTS(T(what_would_alias_to_a_slow_beat_is_removed),
          T(torque_is_true_below_the_knee_and_keeps_rising_above_it),
          T(damping_and_friction_oppose_the_rim),
          T(each_vibration_has_its_own_gain_and_none_aliases))
