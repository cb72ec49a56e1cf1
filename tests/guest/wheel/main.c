// virtual_wheel NAME UPLOAD_LOG: an input device made through uinput, with a motor and a rim.
// It takes one command a line and answers each with its state, as a line of JSON. The end of the
// input unplugs it. SI units, left positive.
//
//   has TYPE CODE | is PROPERTY   axis CODE MINIMUM MAXIMUM FUZZ FLAT
//   base AXIS REACH PEAK_TORQUE INERTIA FRICTION DAMPING    (a negative peak is a reversed motor)
//   plug BUS VENDOR PRODUCT VERSION
//   send TYPE CODE VALUE          hold ANGLE | release | strand TORQUE | state
#include "node.h"
#include "rim.h"

#include <err.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { REPORT_INTERVAL_MS = 4, MOST_NUMBERS = 6 };
static const double substep = 0.001; // s
// After a longer stall the rim loses time instead of jumping, which would look like a runaway.
static const double longest_step = 0.02;

typedef struct {
    const char *name;
    FILE *uploads;
    int node;
    char folder[32];
    struct input_absinfo range[ABS_CNT];
    int rim_axis;
    bool touched; // like a real wheel, it reports nothing before it is moved
    Rim rim;
    Motor motor;
    double now, last_forced, most_torque;
} Wheel;

static double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// The axis rises to the right.
static void report_rim(const Wheel *wheel) {
    const struct input_absinfo *range = &wheel->range[wheel->rim_axis];
    double share = (1 - wheel->rim.angle / wheel->rim.reach) / 2;
    node_send(wheel->node, EV_ABS, wheel->rim_axis,
              range->minimum + (int)lrint(share * (range->maximum - range->minimum)));
}

static void advance(Wheel *wheel) {
    double now = clock_seconds(), elapsed = fmin(now - wheel->now, longest_step);
    double torque = motor_torque(&wheel->motor, now);
    wheel->now = now;
    if (torque != 0)
        wheel->last_forced = now;
    wheel->most_torque = fmax(wheel->most_torque, fabs(torque));
    if (!wheel->touched)
        return;
    int steps = (int)ceil(elapsed / substep);
    for (int i = 0; i < steps; i++)
        rim_step(&wheel->rim, torque + motor_drag(&wheel->motor, now, wheel->rim.rate),
                 elapsed / steps);
    report_rim(wheel);
}

static void obey(Wheel *wheel, const char *verb, const double *real, const int *whole) {
    if (strcmp(verb, "has") == 0) {
        node_add(wheel->node, whole[0], whole[1]);
    } else if (strcmp(verb, "is") == 0) {
        node_add_property(wheel->node, whole[0]);
    } else if (strcmp(verb, "axis") == 0) {
        wheel->range[whole[0]] = (struct input_absinfo){
            .minimum = whole[1], .maximum = whole[2], .fuzz = whole[3], .flat = whole[4]};
        node_add_axis(wheel->node, whole[0], wheel->range[whole[0]]);
    } else if (strcmp(verb, "base") == 0) {
        wheel->rim_axis = whole[0];
        wheel->motor.peak = real[2];
        wheel->rim =
            (Rim){.reach = real[1], .inertia = real[3], .friction = real[4], .damping = real[5]};
    } else if (strcmp(verb, "plug") == 0) {
        struct input_id id = {whole[0], whole[1], whole[2], whole[3]};
        node_create(wheel->node, wheel->name, id, wheel->folder, sizeof wheel->folder);
    } else if (strcmp(verb, "send") == 0) {
        node_send(wheel->node, whole[0], whole[1], whole[2]);
    } else if (strcmp(verb, "hold") == 0) {
        wheel->touched = wheel->rim.held = true;
        wheel->rim.goal = real[0];
    } else if (strcmp(verb, "release") == 0) {
        wheel->rim.held = false;
    } else if (strcmp(verb, "strand") == 0) {
        wheel->motor.stranded = real[0];
    } else if (strcmp(verb, "state") != 0) {
        errx(2, "unknown command '%s'", verb);
    }
}

static void answer(const Wheel *wheel) {
    const Motor *motor = &wheel->motor;
    fflush(wheel->uploads);
    printf("{\"folder\": \"%s\", \"angle\": %.6f, \"rate\": %.6f, \"torque\": %.6f, "
           "\"last_forced\": %.6f, \"loaded\": %d, \"playing\": %d, \"autocenter\": %d, ",
           wheel->folder, wheel->rim.angle, wheel->rim.rate, motor_torque(motor, wheel->now),
           wheel->last_forced, motor_loaded(motor), motor_playing(motor, wheel->now),
           motor->autocenter);
    printf("\"now\": %.6f, \"commands\": %d, \"most_torque\": %.6f, \"drag\": %.6f, \"rumble\": "
           "%.6f}\n",
           wheel->now, motor->commands, wheel->most_torque, -motor_drag(motor, wheel->now, 1),
           motor_rumble(motor, wheel->now));
    fflush(stdout);
}

// The caller waits for each answer, so one read is one line.
static bool take_command(Wheel *wheel) {
    char line[256] = "";
    if (read(STDIN_FILENO, line, sizeof line - 1) <= 0)
        return false;
    char *rest = line;
    const char *verb = strsep(&rest, " \n");
    double real[MOST_NUMBERS] = {0};
    int whole[MOST_NUMBERS] = {0};
    for (int i = 0; rest && i < MOST_NUMBERS; i++) {
        real[i] = strtod(rest, &rest);
        whole[i] = (int)real[i];
    }
    obey(wheel, verb, real, whole);
    answer(wheel);
    return true;
}

int main(int count, char **argument) {
    if (count != 3)
        errx(2, "usage: virtual_wheel NAME UPLOAD_LOG");
    // Gain and autocenter outlive the program that set them, so they start out unhelpful.
    Wheel wheel = {.name = argument[1],
                   .uploads = fopen(argument[2], "we"),
                   .node = node_open(),
                   .motor = {.gain = FULL_SETTING / 2, .autocenter = FULL_SETTING}};
    if (!wheel.uploads)
        err(1, "%s", argument[2]);
    struct pollfd waiting[] = {{STDIN_FILENO, POLLIN, 0}, {wheel.node, POLLIN, 0}};
    do {
        poll(waiting, *wheel.folder ? 2 : 1, wheel.motor.peak != 0 ? REPORT_INTERVAL_MS : -1);
        advance(&wheel);
        if (waiting[1].revents)
            node_serve(wheel.node, &wheel.motor, wheel.now, wheel.uploads);
    } while (!waiting[0].revents || take_command(&wheel));
    return fclose(wheel.uploads) != 0;
}
