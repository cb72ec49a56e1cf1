// `trackrod calibrate`: learns a rig from its driver, and writes it into the rig file.
#include "calibrate/interview.h"
#include "cli/commands.h"
#include "load/splice.h"

#include <stdlib.h>

static void write_setting(FILE *text, const char *key, const json_t *value) {
    fprintf(text, "    %s: ", key);
    json_dumpf(value, text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    fputc('\n', text);
}

static bool has_twin(const Bench *bench, const Candidate *device) {
    for (const Candidate *other = bench->device; other < bench->device + bench->count; other++)
        if (other != device && other->node->id == device->node->id &&
            strcmp(other->node->name, device->node->name) == 0)
            return true;
    return false;
}

// Of a matching profile only the driver's habits carry over: its bindings would compete with these.
static void write_device(FILE *text, const Bench *bench, const Candidate *device,
                         const char *place) {
    const Node *node = device->node;
    json_t *all =
        json_pack("{soss}", "usb_id", json_sprintf("%04x:%04x", node->id >> 16, node->id & 0xFFFF),
                  "device_name", node->name);
    // Some bases change their id and name with their mode.
    if (device->profile && device->profile->ids > 1) {
        json_object_set_new(all, "usb_id", json_string(device->profile->parameters.usb_id.chars));
        json_object_del(all, "device_name");
    }
    if (has_twin(bench, device))
        json_object_set_new(all, "serial", json_string(*node->serial ? node->serial : node->port));
    if (device->profile && json_object_get(device->settings, "steer")) {
        const DeviceParameters *known = &device->profile->parameters;
        json_object_update_new(
            all, json_pack("{sssisb}", "drive",
                           (const char *[]){"unknown", "geared", "belt", "direct"}[known->drive],
                           "update_rate", known->update_rate, "play_each_update",
                           known->play_each_update));
    }
    json_object_update(all, device->settings);
    fprintf(text, "  %s:\n", place);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (all, key, value) {
        write_setting(text, key, value);
    }
    json_decref(all);
}

// Each goes in the place that is named for its job, if that is free.
static int write_devices(FILE *text, const Bench *bench) {
    static const char *const job[MOST_DEVICES] = {"steer", "throttle", "gears", "handbrake"};
    const ParameterTable *places = DeviceSet_table();
    const Candidate *placed[MOST_DEVICES] = {0};
    int count = 0;
    for (const Candidate *device = bench->device; device < bench->device + bench->count; device++) {
        int place = 0;
        while (place < MOST_DEVICES &&
               (placed[place] || (job[place] && !json_object_get(device->settings, job[place]))))
            place++;
        for (place %= MOST_DEVICES; placed[place];)
            place++;
        placed[place] = json_object_size(device->settings) > 0 ? device : NULL;
        count += placed[place] != NULL;
    }
    fprintf(text, "devices:\n");
    for (int place = 0; place < MOST_DEVICES; place++)
        if (placed[place])
            write_device(text, bench, placed[place], places->rows[place].name);
    return count;
}

static bool loads(const char *draft, Problem *problem) {
    Document rig;
    Profiles profiles = {0};
    document_init(&rig, Rig_table());
    bool ok = document_read(&rig, draft, problem) && profiles_load(&rig, &profiles, problem);
    profiles_free(&profiles);
    document_free(&rig);
    return ok;
}

// The old file may have had an emergency stop on a keyboard, or on something that is unplugged.
static void report_dropped(const Bench *bench, const Profiles *old) {
    for (const Profile *profile = old->profile; profile < old->profile + old->named; profile++) {
        bool renewed = false;
        for (const Candidate *device = bench->device; device < bench->device + bench->count;
             device++)
            renewed |= device->profile == profile && json_object_size(device->settings) > 0;
        if (!renewed)
            printf("NOTE: %s%s is no longer in the rig. To keep it, copy it from the old file.\n",
                   profile->source.chars,
                   profile->binding[ACTION_ESTOP].type ? ", with its emergency stop," : "");
    }
}

static bool save(const Bench *bench, const char *path, Problem *problem) {
    char *block = NULL, kept[PATH_MAX] = "";
    size_t size = 0;
    FILE *text = open_memstream(&block, &size);
    if (!text)
        abort();
    int devices = write_devices(text, bench);
    fclose(text);
    bool ok = devices > 0 ? file_splice(path, "devices", block, loads, kept, problem)
                          : problem_set(problem, "nothing moved, so nothing was saved");
    if (ok)
        printf("\nSaved in %s%s%s.\nTo drive: trackrod run %s\n", path,
               *kept ? "; the old file is " : "", kept, path);
    else if (devices > 0)
        printf("It could not be saved. To keep it, put this in a rig file:\n%s", block);
    free(block);
    return ok;
}

int command_calibrate(int count, char **argument) {
    static Bench bench;
    Problem problem;
    Survey *survey = survey_take(count, argument, true, &problem);
    if (!survey)
        return fail(EXIT_BAD_INPUT, &problem);
    bool ok = bench_open(&bench, survey, &problem) && interview(&bench) &&
              save(&bench, survey->path, &problem);
    if (ok)
        report_dropped(&bench, &survey->profiles);
    bench_close(&bench);
    survey_free(survey);
    return ok ? EXIT_DONE : fail(EXIT_FAILED, &problem);
}
