// The processor time of a frame of trackrod-view, at 60 frames a second. view.py sets the scene.
#include "view.h"
#include "quantile.h"

#include <SDL.h>
#include <time.h>

enum { WARM_UP = 30, FRAMES = 600 };
static const double budget = 2e-3; // s

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static bool measure(View *view) {
    double cost[FRAMES], all_threads = 0;
    for (int frame = -WARM_UP; frame < FRAMES; frame++) {
        if (frame == 0)
            all_threads = -seconds_on(CLOCK_PROCESS_CPUTIME_ID);
        double began = seconds_on(CLOCK_THREAD_CPUTIME_ID);
        if (!view_frame(view))
            return false;
        cost[frame < 0 ? 0 : frame] = seconds_on(CLOCK_THREAD_CPUTIME_ID) - began;
        SDL_Delay((Uint32)(1000 * greater(view->last_frame + 1.0 / 60 - trackrod_now(), 0)));
    }
    all_threads = (all_threads + seconds_on(CLOCK_PROCESS_CPUTIME_ID)) / FRAMES;
    printf(
        "%d cars: %.2f ms a frame, p99 %.2f; %.2f with sound and ZeroMQ's threads; budget %.0f\n",
        view->fleet.cars, 1e3 * quantile(cost, FRAMES, 0.5), 1e3 * quantile(cost, FRAMES, 0.99),
        1e3 * all_threads, 1e3 * budget);
    return true;
}

int main(int count, char **arguments) {
    static View view;
    Options options;
    int status = options_read(&options, count, arguments);
    if (status != CARRY_ON)
        return status;
    bool ok = view_open(&view, &options) == CARRY_ON;
    for (int tries = 0; ok && tries < 50 && !view_await(&view, 0.1);)
        tries++;
    ok = ok && measure(&view);
    view_close(&view);
    return ok ? EXIT_DONE : EXIT_FAILED;
}
