#include "calibrate/bench.h"

#include "clock.h"
#include "evdev/device.h"
#include "input/force.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

static void note_input(void *context, int type, int code, const struct input_absinfo *state) {
    Candidate *device = context;
    if (type == EV_ABS && state->maximum > state->minimum)
        device->axis[code] = (AxisTrace){.exists = true,
                                         .minimum = state->minimum,
                                         .maximum = state->maximum,
                                         .now = state->value};
}

static void note_event(void *context, const struct input_event *event) {
    Candidate *device = context;
    if (event->type == EV_KEY) {
        device->down[event->code] = event->value != 0;
        device->pressed = event->value == 1 ? event->code : device->pressed;
    }
    if (event->type != EV_ABS || !device->axis[event->code].exists)
        return;
    AxisTrace *axis = &device->axis[event->code];
    // A device's first report moves every axis from a false 0 to where it rests.
    if (!axis->moved) {
        bool unknown = !axis->reported && axis->now == 0 && event->code < ABS_HAT0X;
        axis->least = axis->most = axis->turned = unknown ? event->value : axis->now;
        axis->way = axis->reversals = 0;
    }
    axis->moved = axis->reported = true;
    double gone = axis_share(axis, event->value) - axis_share(axis, axis->turned);
    if (gone * axis->way > 0 || fabs(gone) > 0.1) { // less than that is noise
        axis->reversals += gone * axis->way < 0;
        axis->way = gone > 0 ? 1 : -1;
        axis->turned = event->value;
    }
    axis->now = event->value;
    axis->least = event->value < axis->least ? event->value : axis->least;
    axis->most = event->value > axis->most ? event->value : axis->most;
}

bool bench_open(Bench *bench, const Survey *survey, Problem *problem) {
    bench->problem = problem;
    for (int i = 0; i < survey->nodes && bench->count < MOST_DEVICES; i++) {
        Candidate *device = &bench->device[bench->count];
        if (!node_is_controller(&survey->node[i]))
            continue;
        // It may be nothing to do with the rig, such as a laptop's accelerometer.
        if (!node_permits(&survey->node[i], problem)) {
            printf("Leaving out %s: %s\n", survey->node[i].name, problem->text);
            continue;
        }
        *device = (Candidate){.node = &survey->node[i], .profile = survey->profile[i]};
        if (!device_open(device->node, BACKEND_EVDEV, &device->device, problem))
            return problem_prefix(problem, "cannot use %s: ", device->node->name);
        device->settings = json_object();
        device->device.calls->describe(device->device.self, note_input, device);
        bench->count++;
        printf("Found %s.\n", device->node->name);
    }
    return bench->count > 0 ||
           problem_set(problem, "found no wheel or pedals to use; see `trackrod devices`");
}

void bench_close(Bench *bench) {
    for (int i = 0; i < bench->count; i++) {
        device_close(&bench->device[i].device);
        json_decref(bench->device[i].settings);
    }
}

// Returns whether standard input has something, or -1.
static int wait_and_read(Bench *bench, bool for_typing, int milliseconds) {
    struct pollfd waiting[1 + MOST_DEVICES] = {{for_typing ? STDIN_FILENO : -1, POLLIN, 0}};
    for (int i = 0; i < bench->count; i++)
        waiting[i + 1] = (struct pollfd){bench->device[i].device.fd, POLLIN, 0};
    poll(waiting, (nfds_t)bench->count + 1, milliseconds);
    for (Candidate *device = bench->device; device < bench->device + bench->count; device++) {
        if (!device->device.calls->read(device->device.self, note_event, device)) {
            problem_set(bench->problem, "%s was unplugged; nothing was saved", device->node->name);
            return -1;
        }
    }
    return waiting[0].revents != 0;
}

// Takes the devices' events for up to this long. False if one was unplugged.
static bool bench_listen(Bench *bench, int milliseconds) {
    return wait_and_read(bench, false, milliseconds) >= 0;
}

bool bench_ask(Bench *bench, const char *prompt, char line[64]) {
    if (!bench_listen(bench, 0))
        return false;
    for (Candidate *device = bench->device; device < bench->device + bench->count; device++) {
        device->pressed = -1;
        for (int code = 0; code < ABS_CNT; code++)
            device->axis[code].moved = false;
    }
    printf("\n%s > ", prompt);
    fflush(stdout);
    // A byte at a time, so that a script's later answers stay in the pipe.
    for (size_t length = 0;;) {
        char letter = 0;
        int typed = wait_and_read(bench, true, -1);
        if (typed < 0 || (typed && read(STDIN_FILENO, &letter, 1) != 1))
            return typed < 0 ? false
                             : problem_set(bench->problem, "the input ended; nothing was saved");
        if (letter == '\n') {
            line[length] = '\0';
            return true;
        }
        if (letter > ' ' && length < 63)
            line[length++] = letter;
    }
}

bool bench_most_moved(Bench *bench, double least, Candidate **device, int *code) {
    *device = NULL;
    for (Candidate *each = bench->device; each < bench->device + bench->count; each++) {
        for (int i = 0; i < ABS_CNT; i++) {
            const AxisTrace *axis = &each->axis[i];
            double span = axis->moved && !axis->steers
                              ? axis_share(axis, axis->most) - axis_share(axis, axis->least)
                              : 0;
            if (span > least) {
                least = span;
                *device = each;
                *code = i;
            }
        }
    }
    return *device != NULL;
}

// Raises the force slowly until the rim has turned a little, so that it gets no more than it takes.
// Returns the way that the axis went, or 0.
static int nudge(Bench *bench, Force *force, const AxisTrace *axis, double enough, double level) {
    const int64_t rise_time = 3 * SECOND, began = clock_now();
    double start = axis_share(axis, axis->now), moved = 0;
    for (int64_t now = began;
         now - began < rise_time && fabs(moved) < enough && bench_listen(bench, 5);
         now = clock_now()) {
        force_serve(
            force,
            &(ForceDemand){true, level * (double)(now - began) / (double)rise_time, .stamp = now},
            now);
        moved = axis_share(axis, axis->now) - start;
    }
    force_cut(force);
    // The rim coasts; the next push must start from rest.
    for (int still = 0, round = 0, last = axis->now; still < 6 && round < 200;
         round++, last = axis->now) {
        poll(NULL, 0, 50);
        bench_listen(bench, 0);
        still = fabs(axis_share(axis, axis->now) - axis_share(axis, last)) < enough / 40 ? still + 1
                                                                                         : 0;
    }
    return fabs(moved) < enough ? 0 : moved > 0 ? 1 : -1;
}

ForceSign bench_check_sign(Bench *bench, Candidate *wheel, int code, bool rises_right,
                           double rotation, double most_level) {
    static const DeviceParameters cautious = {.update_rate = 50, .play_each_update = true};
    Force force;
    if (!force_start(&force, wheel->device, &cautious))
        return SIGN_UNCONFIRMED;
    double enough = 5 * DEGREE / rotation;
    int pushed_left = nudge(bench, &force, &wheel->axis[code], enough, most_level);
    int pushed_right =
        pushed_left ? nudge(bench, &force, &wheel->axis[code], enough, -most_level) : 0;
    force_end(&force);
    if (pushed_left * pushed_right != -1)
        return SIGN_UNCONFIRMED;
    return (pushed_left < 0) == rises_right ? SIGN_NORMAL : SIGN_REVERSED;
}
