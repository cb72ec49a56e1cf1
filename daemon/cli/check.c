// `trackrod check`: loads each file as a run would, and says what it describes.
#include "batch/trial.h"
#include "can/load.h"
#include "cli/commands.h"
#include "devices/profiles.h"
#include "load/circuit.h"
#include "load/crg.h"
#include "load/kind.h"
#include "load/platform.h"
#include "load/script.h"
#include "load/tir.h"
#include "load/tyre_check.h"
#include "motion/controller.h"
#include "plugin.h"
#include "send/lists.h"
#include "service/sockets.h"
#include "setup.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void describe_vehicle(const Setup *setup) {
    const VehicleParameters *vehicle = &setup->rig->vehicle;
    double power = 0, at = 0;
    for (int step = 1; step <= 1000; step++) {
        double speed = vehicle->engine.limit * step / 1000;
        double here = speed * curve_at(&vehicle->engine.torque, speed);
        at = here > power ? speed : at;
        power = fmax(power, here);
    }
    int gears = vehicle->gearbox.ratios.count;
    printf("%.0f kg, %.0f kW at %.0f rpm, %d gear%s", vehicle->body.mass, power / 1000, at / RPM,
           gears, gears > 1 ? "s" : "");
}

static void describe_track(const Setup *setup) {
    const Ground *ground = &setup->model->ground;
    double radius = road_tightest_radius(&ground->road);
    if (ground->road.stations > 0)
        printf("%s of %.0f m, ", ground->road.closed ? "a lap" : "a road", ground->road.length);
    if (isfinite(radius))
        printf("tightest radius %.1f m, ", radius);
    printf("grade %g%%", 100 * ground->grade);
}

static void describe_platform(const Platform *platform) {
    printf("%d actuators; reach along each axis alone:", platform->limits.count);
    for (int axis = 0, length = 0; axis < POSTURE_AXES; axis++) {
        const char *name = word_at(AXIS_WORDS, axis, &length);
        double scale = axis <= HEAVE ? 1000 : 1 / DEGREE;
        if (platform->moves[axis])
            printf("\n  %-6.*s%7.1f to %+6.1f%s", length, name,
                   -scale * platform_reach(platform, axis, -1),
                   scale * platform_reach(platform, axis, 1), axis <= HEAVE ? " mm" : "°");
    }
}

static bool check_controller(const char *path, Problem *problem) {
    Document document;
    document_init(&document, ControllerParameters_table());
    Controller controller;
    bool ok = document_read(&document, path, problem) &&
              (controller_build(document.values, NULL, &controller, problem) ||
               document_locate(&document, problem));
    if (ok)
        printf("%s: controller, ok: %d actuators, %s\n", path,
               __builtin_popcount(template_has(&controller.frame, PIECE_ACTUATOR)),
               controller.ask.count ? "and it tells its position"
                                    : "and it does not tell its position");
    document_free(&document);
    return ok;
}

static bool check_in_rig(const char *path, const char *noun, Problem *problem) {
    Document document;
    document_init(&document, Rig_table());
    bool is_rig = strcmp(noun, "rig") == 0;
    bool read = is_rig ? document_read(&document, path, problem)
                       : document_set(&document, noun, path, "", problem);
    Setup *setup = read ? setup_build(&document, problem) : NULL;
    document_free(&document);
    Profiles profiles = {0};
    bool ok = setup && (!is_rig || profiles_load(&setup->document, &profiles, problem));
    ok = ok && controller_load(&setup->document, &setup->model->platform,
                               &(Controller){.frame.count = 0}, problem);
    ok = ok && can_check_rig(&setup->document, problem);
    ok = ok && send_lists_read(&setup->document, &(SendLists){0}, problem);
    ok = ok && plugin_find(setup, (char[PATH_MAX]){0}, problem); // loading would run its code
    ok = ok && (sockets_check(&setup->rig->sockets, problem) ||
                document_locate(&setup->document, problem));
    if (ok) {
        printf("%s: %s, ok: ", path, noun);
        if (is_rig)
            printf("%s on %s at %d Hz", document_source(&setup->document, "vehicle"),
                   document_source(&setup->document, "track"), setup->rig->rate);
        else if (strcmp(noun, "vehicle") == 0)
            describe_vehicle(setup);
        else if (strcmp(noun, "platform") == 0)
            describe_platform(&setup->model->platform);
        else
            describe_track(setup);
        printf("\n");
    }
    profiles_free(&profiles);
    setup_free(setup);
    return ok;
}

static bool check_tyre(const char *path, Problem *problem) {
    Document document;
    document_init(&document, TyreParameters_table());
    bool ok = document_read(&document, path, problem) && document_finish(&document, problem);
    const TyreParameters *tyre = document.values;
    ok = ok && (tyre_check(tyre, problem) || document_locate(&document, problem));
    if (ok)
        printf("%s: tyre, ok: radius %g m, nominal load %g N\n", path, tyre->unloaded_radius,
               tyre->fnomin);
    document_free(&document);
    return ok;
}

static bool check_device(const char *path, Problem *problem) {
    Profile profile;
    if (!profile_load(path, &profile, problem))
        return false;
    problem_set(problem, "%s",
                *profile.parameters.name.chars ? profile.parameters.name.chars : "unnamed");
    profile_caveats(&profile, problem);
    printf("%s: device, ok: %s\n", path, problem->text);
    return true;
}

static bool check_inputs(const char *path, Problem *problem) {
    Script script;
    if (!script_read(path, MOST_GEARS, &script, problem))
        return false;
    printf("%s: inputs, ok: %zu rows over %g s\n", path, script.rows, script_end(&script));
    script_free(&script);
    return true;
}

static bool check_scenario(const char *path, Problem *problem) {
    Document document;
    Trial *trial =
        scenario_read(path, &document, problem) ? trial_open(&document, NULL, NULL, problem) : NULL;
    if (trial)
        printf("%s: scenario, ok: steps %zu, faults %zu, expectations %zu\n", path,
               trial->agenda.steps, trial->agenda.faults, trial->agenda.expectations);
    trial_close(trial);
    document_free(&document);
    return trial != NULL;
}

static bool check(const char *path, Problem *problem) {
    if (crg_is_named(path) || (circuit_is_named(path) && circuit_is_in(path)))
        return check_in_rig(path, "track", problem);
    if (circuit_is_named(path))
        return check_inputs(path, problem);
    if (can_is_file(path))
        return can_check_file(path, problem);
    if (tir_is_named(path))
        return check_tyre(path, problem);
    const ParameterTable *kinds[] = {
        VehicleParameters_table(),  TrackParameters_table(),      Rig_table(),
        TyreParameters_table(),     DeviceParameters_table(),     Scenario_table(),
        PlatformParameters_table(), ControllerParameters_table(), NULL};
    const ParameterTable *kind = kind_of_file(path, kinds, problem);
    if (!kind)
        return false;
    if (kind == TyreParameters_table())
        return check_tyre(path, problem);
    if (kind == DeviceParameters_table())
        return check_device(path, problem);
    if (kind == ControllerParameters_table())
        return check_controller(path, problem);
    if (kind == Scenario_table())
        return check_scenario(path, problem);
    return check_in_rig(path, kind->noun, problem);
}

int command_check(int count, char **argument) {
    Problem problem;
    if (count < 2) {
        problem_set(&problem, "check needs at least one file");
        return fail(EXIT_BAD_INPUT, &problem);
    }
    int status = EXIT_DONE;
    for (int i = 1; i < count; i++)
        if (!check(argument[i], &problem))
            status = fail(EXIT_BAD_INPUT, &problem);
    return status;
}
