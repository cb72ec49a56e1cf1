#include "calibrate/interview.h"

#include "evdev/device.h"
#include "load/number.h"

#include <libevdev/libevdev.h>
#include <math.h>
#include <stdio.h>

static const double least_pedal_travel = 0.15, least_rim_travel = 0.03; // of an axis's range

static void learn(Candidate *device, const char *key, json_t *value) {
    json_object_set_new(device->settings, key, value);
    const json_t *shown = json_is_object(value) ? json_object_get(value, "input") : value;
    printf("  %s: ", key);
    if (json_is_string(shown))
        printf("%s", json_string_value(shown));
    else if (json_is_array(shown))
        printf("%zu", json_array_size(shown));
    else
        printf("%g", json_number_value(shown));
    printf(" (%s)\n", device->node->name);
}

static json_t *axis_name(const char *before, int code, const char *after) {
    const char *name = libevdev_event_code_get_name(EV_ABS, (unsigned)code);
    return name ? json_sprintf("%s%s%s", before, name, after)
                : json_sprintf("%sABS_%d%s", before, code, after);
}

// `value` comes in as what an empty line means.
static bool ask_number(Bench *bench, const char *prompt, double least, double most, double *value) {
    char line[64];
    while (bench_ask(bench, prompt, line)) {
        double typed = 0;
        char *comma = strchr(line, ',');
        if (comma)
            *comma = '.';
        if (*line && !(number_parse(line, &typed) && typed >= least && typed <= most)) {
            printf("  Type a plain number from %g to %g.\n", least, most);
            continue;
        }
        *value = *line ? typed : *value;
        return true;
    }
    return false;
}

static bool ask_force(Bench *bench, Candidate *wheel, int code, bool rises_right, double rotation) {
    const DeviceParameters *known = wheel->profile ? &wheel->profile->parameters : NULL;
    double peak = known ? known->peak_torque : 0;
    char prompt[160], line[64];
    snprintf(prompt, sizeof prompt,
             peak > 0 ? "Type the base's peak torque in N·m, or press Enter for %g"
                      : "Type the base's peak torque in N·m, as its maker gives it, or press Enter "
                        "if you do not know",
             peak);
    if (!ask_number(bench, prompt, 0.5, 100, &peak))
        return false;
    if (peak > 0)
        learn(wheel, "peak_torque_nm", json_real(peak));
    else
        printf("  It will get at most a fifth of its full force.\n");
    if (!bench_ask(bench,
                   "Next the motor turns the wheel a little each way, to find its direction.\n"
                   "Centre the wheel, TAKE YOUR HANDS OFF, and press Enter",
                   line))
        return false;
    // At most 1 N·m. A typed figure may be wrong, so only a known geared base gets over a fifth.
    double most_level =
        peak > 0 ? fmin(1 / peak, known && known->drive == BASE_GEARED ? 0.35 : 0.2) : 0.08;
    ForceSign sign = bench_check_sign(bench, wheel, code, rises_right, rotation, most_level);
    if (sign == SIGN_UNCONFIRMED)
        printf("  The wheel did not follow a gentle push both ways, so it may get no force.\n"
               "  See that it is powered and free to turn, and calibrate again.\n");
    learn(wheel, "force_sign",
          json_string((const char *[]){"unconfirmed", "normal", "reversed"}[sign]));
    return true;
}

static bool ask_steering(Bench *bench) {
    char line[64], prompt[160];
    Candidate *wheel = NULL;
    int code = 0;
    if (!bench_ask(
            bench,
            "Turn the wheel fully left (half a turn if it has no stop), hold it, and press Enter",
            line))
        return false;
    if (!bench_most_moved(bench, least_rim_travel, &wheel, &code))
        return printf("  Nothing moved: no steering.\n") > 0;
    int left = wheel->axis[code].now;
    AxisTrace *axis = &wheel->axis[code];
    axis->steers = true;
    for (;;) {
        if (!bench_ask(bench, "Now turn it as far to the right, hold it, and press Enter", line))
            return false;
        if (fabs(axis_share(axis, axis->now) - axis_share(axis, left)) >= least_rim_travel)
            break;
        printf("  It is still on the left.\n");
    }
    bool rises_right = axis->now > left;
    learn(wheel, "steer", axis_name(rises_right ? "" : "-", code, ""));

    double degrees = device_rotation(wheel->node) / DEGREE;
    if (degrees == 0) {
        degrees = wheel->profile ? wheel->profile->parameters.rotation / DEGREE : 900;
        snprintf(prompt, sizeof prompt,
                 "Type its rotation from stop to stop in degrees, as set on the base, or press "
                 "Enter for %g",
                 degrees);
        if (!ask_number(bench, prompt, 40, 3000, &degrees))
            return false;
    }
    learn(wheel, "rotation_deg", json_real(degrees));
    return !node_has(wheel->node, EV_FF, FF_CONSTANT) ||
           ask_force(bench, wheel, code, rises_right, degrees * DEGREE);
}

static Candidate *who_pressed(Bench *bench, bool still_down) {
    for (Candidate *device = bench->device; device < bench->device + bench->count; device++)
        if (device->pressed >= 0 && (!still_down || device->down[device->pressed]))
            return device;
    return NULL;
}

// It rests where it is now, and was pressed at the extreme further from that.
static json_t *describe_pedal(const AxisTrace *axis, int code) {
    double rest = axis_share(axis, axis->now), low = axis_share(axis, axis->least),
           high = axis_share(axis, axis->most);
    bool falls = rest - low > high - rest, combined = fabs(rest - 0.5) < 0.05;
    double span = combined ? 0.5 : 1, origin = combined ? 0.5 : falls ? 1 : 0, way = falls ? -1 : 1;
    double from = fmax(way * (rest - origin) / span, 0),
           to = fmin(way * ((falls ? low : high) - origin) / span, 1);
    return json_pack("{sosfsfsf}", "input",
                     axis_name(falls && !combined ? "-" : "", code,
                               !combined ? ""
                               : falls   ? "-"
                                         : "+"),
                     "from", round(from * 1000) / 1000, "to", round(to * 1000) / 1000, "dead_zone",
                     0.02);
}

static bool is_taken(const Candidate *device, const json_t *input) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (device->settings, key, value) {
        json_t *bound = json_is_object(value) ? json_object_get(value, "input") : value;
        const char *a = json_string_value(bound), *b = json_string_value(input);
        if (a && b && strcmp(a + (*a == '-'), b + (*b == '-')) == 0)
            return printf("  That is already used for %s.\n", key) > 0;
    }
    return false;
}

static bool ask_pedal(Bench *bench, const char *name) {
    char prompt[160], line[64];
    snprintf(prompt, sizeof prompt, "Work the %s fully once, LET IT GO, and press Enter", name);
    while (bench_ask(bench, prompt, line)) {
        Candidate *device = NULL;
        int code = 0;
        if (!bench_most_moved(bench, least_pedal_travel, &device, &code)) {
            device = who_pressed(bench, false);
            if (device)
                learn(device, name, json_sprintf("%d", device->pressed));
            return device || printf("  Nothing moved: no %s.\n", name) > 0;
        }
        // Saved while held down, a throttle would be wide open at rest.
        const AxisTrace *axis = &device->axis[code];
        json_t *pedal = describe_pedal(axis, code);
        if (axis->reversals % 2 == 0)
            printf("  That was not a press and a release.\n");
        if (axis->reversals % 2 == 1 && !is_taken(device, json_object_get(pedal, "input"))) {
            learn(device, name, pedal);
            return true;
        }
        json_decref(pedal);
        // From a pedal that is still down, a release and a press would pass for the opposite.
        if (!bench_ask(bench, "Take your feet off the pedals, and press Enter to try again", line))
            return false;
    }
    return false;
}

// A button, or else a hat.
static json_t *pressed_input(Bench *bench, bool still_down, Candidate **device) {
    int code = 0;
    *device = who_pressed(bench, still_down);
    if (*device)
        return json_sprintf("%d", (*device)->pressed);
    if (still_down || !bench_most_moved(bench, 0.4, device, &code) || code < ABS_HAT0X)
        return NULL;
    return axis_name("", code, (*device)->axis[code].least < 0 ? "-" : "+");
}

static bool ask_button(Bench *bench, const char *key, const char *what) {
    char prompt[160], line[64];
    snprintf(prompt, sizeof prompt, "Press the button for %s, then Enter", what);
    while (bench_ask(bench, prompt, line)) {
        Candidate *device = NULL;
        json_t *input = pressed_input(bench, false, &device);
        if (!input)
            return printf("  Skipped.\n") > 0;
        if (!is_taken(device, input)) {
            learn(device, key, input);
            return true;
        }
        json_decref(input);
    }
    return false;
}

static bool ask_lever(Bench *bench) {
    char prompt[160], line[64];
    Candidate *lever = NULL, *device = NULL;
    json_t *gears = json_array(), *input = NULL;
    bool ok = true;
    do {
        snprintf(
            prompt, sizeof prompt,
            "Put the H-shifter in gear %zu and press Enter, or just Enter if you have no such gear",
            json_array_size(gears) + 1);
        ok = bench_ask(bench, prompt, line);
        input = ok ? pressed_input(bench, true, &device) : NULL;
        lever = input ? device : lever;
    } while (json_array_append_new(gears, input) == 0 && json_array_size(gears) < MOST_GEARS);
    if (lever)
        learn(lever, "gears", json_incref(gears));
    json_decref(gears);
    if (!ok || !lever)
        return ok;
    ok = bench_ask(bench, "Put it in reverse and press Enter", line);
    if (ok && (input = pressed_input(bench, true, &device)))
        learn(device, "reverse", input);
    return ok;
}

bool interview(Bench *bench) {
    printf("Do as each line says. If your rig lacks a control, just press Enter.\n"
           "Nothing is saved until the end; Ctrl-C quits.\n");
    return ask_steering(bench) && ask_pedal(bench, "throttle") && ask_pedal(bench, "brake") &&
           ask_pedal(bench, "clutch") && ask_pedal(bench, "handbrake") &&
           ask_button(bench, "shift_up", "shifting up") &&
           ask_button(bench, "shift_down", "shifting down") && ask_lever(bench) &&
           ask_button(bench, "estop", "the emergency stop") &&
           ask_button(bench, "arm", "turning the force back on after a stop") &&
           ask_button(bench, "starter", "the starter") &&
           ask_button(bench, "reset", "going back to the start") &&
           ask_button(bench, "pause", "pause");
}
