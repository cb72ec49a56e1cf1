#include "watch.h"

#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <unistd.h>

enum { FRAME_MS = 50, LINE_MS = 1000, BAR = 24 };
static const double degrees = 180 / M_PI, standard_gravity = 9.81;
#define NEXT_LINE "\033[K\n"

static double number(const json_t *map, const char *key) {
    return json_number_value(json_object_get(map, key));
}

static double element(const json_t *map, const char *key, size_t index) {
    return json_number_value(json_array_get(json_object_get(map, key), index));
}

// Names come from users' files, and must not steer the terminal.
static void print_string(const json_t *string) {
    const char *text = json_string_value(string);
    for (const unsigned char *letter = (const unsigned char *)text; letter && *letter; letter++) {
        bool c1_control = letter[0] == 0xC2 && letter[1] < 0xA0;
        letter += c1_control;
        putchar(c1_control || *letter < ' ' || *letter == 127 ? '?' : *letter);
    }
}

static void print_text(const json_t *map, const char *key) {
    print_string(json_object_get(map, key));
}

// Fills the cells between `from` and `to`, both 0 to 1.
static void print_bar(const char *label, double from, double to) {
    printf("  %-9s", label);
    for (int i = 0; i < BAR; i++) {
        double centre = (i + 0.5) / BAR;
        fputs(centre >= fmin(from, to) && centre <= fmax(from, to) ? "█" : "·", stdout);
    }
}

static void print_gear(const json_t *state) {
    int gear = (int)number(state, "gear");
    printf(gear > 0 ? "%d" : gear < 0 ? "R" : number(state, "selector") == 0 ? "P" : "N", gear);
}

static void print_controls(const json_t *state) {
    static const char *const pedals[] = {"throttle", "brake", "clutch", "handbrake"};
    for (size_t i = 0; i < sizeof pedals / sizeof *pedals; i++) {
        print_bar(pedals[i], 0, number(state, pedals[i]));
        printf(" %4.0f %%" NEXT_LINE, 100 * number(state, pedals[i]));
    }
    double steer = number(state, "steer"), torque = number(state, "steer_torque");
    print_bar("steer", 0.5, 0.5 - steer / (2 * M_PI));
    printf(" %4.0f° %s" NEXT_LINE, fabs(steer) * degrees, steer < 0 ? "right" : "left");
    print_bar("torque", 0.5, 0.5 - torque / 12);
    printf(" %4.1f N·m, %.1f to the wheel, %.0f %% clipped" NEXT_LINE, fabs(torque),
           fabs(number(state, "feedback_torque")), 100 * number(state, "feedback_clipping"));
}

static void print_assists(const json_t *state) {
    static const char *const lamp[][2] = {{"abs_active", "ABS"},
                                          {"traction_active", "traction"},
                                          {"stability_active", "stability"},
                                          {"steer_helper_active", "steering"},
                                          {"anti_stall_active", "anti-stall"},
                                          {"limiter_active", "limiter"},
                                          {"cruise_active", "cruise"},
                                          {"boost_active", "boost"},
                                          {"gear_grinding", "GRINDING"}};
    if (number(state, "battery_charge") > 0)
        printf("  battery  %.1f %%, %.0f kW" NEXT_LINE, 100 * number(state, "battery_charge"),
               number(state, "battery_power") / 1000);
    else
        printf("  fuel     %.2f kg" NEXT_LINE, number(state, "fuel_mass"));
    printf("  acting  ");
    for (size_t i = 0; i < sizeof lamp / sizeof *lamp; i++)
        if (json_is_true(json_object_get(state, lamp[i][0])))
            printf(" %s", lamp[i][1]);
    printf(NEXT_LINE);
}

static void print_platform(const json_t *platform) {
    if (!platform)
        return;
    printf(NEXT_LINE "  platform ");
    print_text(platform, "state");
    printf(", fault: ");
    print_text(platform, "fault");
    if (json_is_string(json_object_get(platform, "controller"))) {
        printf(NEXT_LINE "  link     ");
        print_text(platform, "controller");
    }
}

static void print_daemon(const json_t *status) {
    printf("  driver   ");
    print_text(status, "owner");
    if (json_is_true(json_object_get(status, "paused")))
        printf(", PAUSED");
    printf(NEXT_LINE "  force    ");
    print_text(status, "safety");
    printf(", fault: ");
    print_text(status, "fault");
    print_platform(json_object_get(status, "platform"));
    const json_t *devices = json_object_get(status, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++) {
        printf(NEXT_LINE "  device   ");
        print_string(json_array_get(devices, i));
    }
    if (json_array_size(devices) == 0)
        printf(NEXT_LINE "  device   none; plug one in at any time");
    printf(NEXT_LINE
           "  loop     %.0f Hz%s; p99 %.0f µs late, %.0f µs a step; %.0f overruns" NEXT_LINE,
           number(status, "rate"),
           json_is_true(json_object_get(json_object_get(status, "realtime"), "fifo"))
               ? ""
               : " (not real-time)",
           number(json_object_get(status, "lateness_ns"), "p99") / 1000,
           number(json_object_get(status, "step_ns"), "p99") / 1000, number(status, "overruns"));
}

static void print_panel(const json_t *status, const json_t *state) {
    printf("\033[H  Trackrod: ");
    print_text(status, "vehicle");
    printf(" on ");
    print_text(status, "track");
    printf(NEXT_LINE NEXT_LINE "  \033[1m%5.0f km/h   gear ", 3.6 * number(state, "speed"));
    print_gear(state);
    printf("   %5.0f rpm\033[0m%s" NEXT_LINE NEXT_LINE, number(state, "engine_rpm"),
           json_is_true(json_object_get(state, "engine_running")) ? "" : "   ENGINE OFF");
    print_controls(state);
    printf(NEXT_LINE "  g        %+.2f forward, %+.2f left" NEXT_LINE,
           element(state, "acceleration", 0) / standard_gravity,
           element(state, "acceleration", 1) / standard_gravity);
    printf("  load     front %4.0f %4.0f N, rear %4.0f %4.0f N" NEXT_LINE,
           element(state, "tyre_fz", 0), element(state, "tyre_fz", 1), element(state, "tyre_fz", 2),
           element(state, "tyre_fz", 3));
    print_assists(state);
    printf("  lap %-4.0f %.1f s, %.0f m", number(state, "lap") + 1, number(state, "lap_time"),
           number(state, "lap_distance"));
    if (number(state, "lap") > 0)
        printf("; last %.2f s", number(state, "last_lap_time"));
    printf("%s" NEXT_LINE NEXT_LINE,
           json_is_true(json_object_get(state, "on_track")) ? "" : "   OFF TRACK");
    print_daemon(status);
    printf(NEXT_LINE "  A pedal takes over from the autopilot. Ctrl-C quits.\033[J");
}

static void print_line(const json_t *status, const json_t *state) {
    printf("%8.1f s %5.0f km/h  gear ", number(state, "time"), 3.6 * number(state, "speed"));
    print_gear(state);
    printf(" %5.0f rpm  steer %4.0f°  lap %.0f  ", number(state, "engine_rpm"),
           number(state, "steer") * degrees, number(state, "lap") + 1);
    print_text(status, "owner");
    printf("\n");
}

bool watch(TrackrodClient *client, const volatile sig_atomic_t *stop, Problem *problem) {
    bool terminal = isatty(STDOUT_FILENO), seen = false;
    for (; !*stop; poll(NULL, 0, terminal ? FRAME_MS : LINE_MS)) {
        json_t *status = ask(client, json_pack("{ss}", "cmd", "status"), 2, problem);
        if (!status && !seen)
            break;
        if (terminal && !seen)
            printf("\033[?1049h\033[?25l\033[?7l"); // another screen, no cursor, no wrapping
        seen = true;
        json_t *state = status ? ask_state(client, 2, problem) : NULL;
        if (state)
            (terminal ? print_panel : print_line)(status, state);
        else if (!*stop)
            printf("%swaiting for the daemon: %s\n", terminal ? "\033[H\033[J" : "", problem->text);
        fflush(stdout);
        json_decref(state);
        json_decref(status);
    }
    if (terminal && seen)
        printf("\033[?7h\033[?25h\033[?1049l");
    return seen;
}
