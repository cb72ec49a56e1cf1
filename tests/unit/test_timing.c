#include "support.h"

#include "live/histogram.h"
#include "live/schedule.h"

TEST(deadlines_do_not_drift_at_a_rate_that_does_not_divide_a_second) {
    Schedule schedule = {.origin = 5, .rate = 333};
    for (int i = 0; i < 333 * 100; i++)
        assert_int_equal(schedule_next(&schedule, schedule_deadline(&schedule) + 1000), 0);
    assert_int_equal(schedule_deadline(&schedule), 5 + 100 * SECOND);
}

TEST(a_century_of_ticks_does_not_overflow) {
    const int64_t seconds = INT64_C(100) * 365 * 86400;
    assert_int_equal(ticks_time(seconds * 10000 + 1, 10000), seconds * SECOND + 100000);
}

TEST(after_a_stall_it_catches_up_by_20_ms_and_counts_the_rest) {
    Schedule schedule = {.rate = 1000};
    int64_t now = SECOND + 1, skipped = schedule_next(&schedule, now), run = 0;
    for (; schedule_deadline(&schedule) <= now; run++)
        skipped += schedule_next(&schedule, now);
    assert_int_equal(run, 20);
    assert_int_equal(skipped, 980);
}

TEST(a_machine_that_is_too_slow_still_sleeps) {
    Schedule schedule = {.rate = 1000};
    int64_t now = 0, slept = 0;
    while (now < 10 * SECOND) {
        int64_t wait = schedule_deadline(&schedule) - now;
        slept += wait > 0 ? wait : 0;
        now += (wait > 0 ? wait : 0) + 11 * MILLISECOND / 10;
        schedule_next(&schedule, now);
    }
    assert_true(slept > SECOND / 2);
}

TEST(quantiles_are_within_a_bin) {
    static Histogram histogram;
    assert_int_equal(histogram_quantile(&histogram, 0.5), 0);
    for (int64_t value = 1; value <= 100000; value++)
        histogram_add(&histogram, value);
    assert_between((double)histogram_quantile(&histogram, 0.0001), 10, 10);
    assert_between((double)histogram_quantile(&histogram, 0.5), 50000, 50000 * 1.032);
    assert_between((double)histogram_quantile(&histogram, 0.99), 99000, 100000);
    histogram_add(&histogram, INT64_MAX);
    assert_int_equal(histogram_quantile(&histogram, 1), INT64_MAX);
}

TEST(the_lead_settles_at_the_first_quartile_of_the_wake_ups_and_is_bounded) {
    uint64_t seed = 1;
    int64_t lead = 0;
    double mean = 0;
    for (int i = -1000; i < 10000; i++) {
        lead = lead_after(lead, (int64_t)random_between(&seed, 8000, 16000) - lead);
        mean += i < 0 ? 0 : (double)lead / 10000;
    }
    assert_near(mean, 10000, 300);
    for (int i = 0; i < 1000; i++)
        lead = lead_after(lead, SECOND);
    assert_int_equal(lead, LONGEST_LEAD);
}

RUN_TESTS(T(the_lead_settles_at_the_first_quartile_of_the_wake_ups_and_is_bounded),
          T(a_century_of_ticks_does_not_overflow),
          T(deadlines_do_not_drift_at_a_rate_that_does_not_divide_a_second),
          T(after_a_stall_it_catches_up_by_20_ms_and_counts_the_rest),
          T(a_machine_that_is_too_slow_still_sleeps), T(quantiles_are_within_a_bin))
