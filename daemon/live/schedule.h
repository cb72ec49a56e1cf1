// Absolute deadlines that never drift, and what to do after missing some.
#pragma once

#include "clock.h"

// The most lost time that the loop makes up for by running ticks back to back.
#define MOST_CATCH_UP (20 * MILLISECOND)

typedef struct {
    int64_t origin;
    int64_t slot;
    int rate;
    int64_t burst; // ticks run since the loop last slept
} Schedule;

static inline int64_t schedule_deadline(const Schedule *schedule) {
    return schedule->origin + ticks_time(schedule->slot, schedule->rate);
}

// Moves on after a tick that ended at `now`, and returns how many slots it gave up. A burst is
// bounded too, so a machine too slow for the rate is never kept busy at real-time priority.
static inline int64_t schedule_next(Schedule *schedule, int64_t now) {
    schedule->slot++;
    int64_t behind = now - schedule_deadline(schedule);
    if (behind <= 0) {
        schedule->burst = 0;
        return 0;
    }
    int64_t most = MOST_CATCH_UP * schedule->rate / SECOND;
    int64_t due = (int64_t)((double)behind * schedule->rate / SECOND) + 1;
    int64_t skipped = due > most ? due - most : 0;
    if (++schedule->burst > 2 * most)
        skipped = due + most / 4;
    schedule->slot += skipped;
    if (schedule_deadline(schedule) > now)
        schedule->burst = 0;
    return skipped;
}

// Waking takes the kernel some microseconds, so the timer is set early by a lead, as by Xenomai's
// "gravity". It settles where one wake-up in four is early; those spin for at most the lead.
enum { LONGEST_LEAD = 20000 }; // ns
static inline int64_t lead_after(int64_t lead, int64_t lateness) {
    const int64_t step = 100;
    lead += lateness < 0 ? -3 * step : step;
    return lead < 0 ? 0 : lead > LONGEST_LEAD ? LONGEST_LEAD : lead;
}
