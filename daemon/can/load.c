#include "can/load.h"

#include "can/map.h"
#include "load/files.h"

#include <net/if.h>
#include <stdio.h>
#include <string.h>

PARAMETER_TABLE(CanParameters, CAN_PARAMETERS, NULL)

// A path in a rig file starts from that file's folder.
static bool resolve(const Document *rig, const char *key, const char *given, char path[PATH_MAX],
                    Problem *problem) {
    const char *origin = json_string_value(json_object_get(rig->origins, key));
    const char *colon = origin ? strrchr(origin, ':') : NULL;
    char file[PATH_MAX], reference[TEXT_SIZE + 2];
    snprintf(file, sizeof file, "%.*s", colon ? (int)(colon - origin) : 0, colon ? origin : "");
    snprintf(reference, sizeof reference, "%s%s", strpbrk(given, "/.") ? "" : "./", given);
    FileChain chain = {file, NULL};
    if (file_resolve("file", reference, document_has_read(rig, file) ? &chain : NULL, path,
                     problem))
        return true;
    snprintf(problem->keys, sizeof problem->keys, "%s", key);
    return document_locate(rig, problem);
}

static bool find_shipped(char path[PATH_MAX], Problem *problem) {
    char folder[PATH_MAX];
    return (config_folder(CONFIG_SHIPPED, folder) &&
            snprintf(path, PATH_MAX, "%s/can/trackrod.dbc", folder) < PATH_MAX) ||
           problem_set(problem, "Trackrod's own DBC cannot be found; give its path as can.dbc");
}

static bool load(const Document *rig, const CanParameters *can, CanPlan *plan, Problem *problem) {
    char dbc[PATH_MAX], map[PATH_MAX];
    bool has_dbc = *can->dbc.chars;
    if (strlen(can->interface.chars) >= IFNAMSIZ) {
        problem_blame(problem, "can.interface",
                      "can.interface is too long for an interface's name; `ip link` lists them");
        return document_locate(rig, problem);
    }
    if (has_dbc && !resolve(rig, "can.dbc", can->dbc.chars, dbc, problem))
        return false;
    if (*can->map.chars)
        return resolve(rig, "can.map", can->map.chars, map, problem) &&
               map_read(map, has_dbc ? dbc : NULL, plan, problem);
    return (has_dbc || find_shipped(dbc, problem)) && dbc_read(dbc, &plan->dbc, problem) &&
           plan_from_attributes(plan, problem) &&
           (plan->routes > 0 ||
            problem_set(problem,
                        "%s: nothing is mapped; write a map for it, and name that as "
                        "can.map (docs/can.md has an example)",
                        dbc));
}

bool can_plan_load(const Document *rig, CanPlan *plan, Problem *problem) {
    const CanParameters *can = &((const Rig *)rig->values)->can;
    *plan = (CanPlan){.cycle_ms = can->cycle * 1e3, .timeout_ms = can->timeout * 1e3};
    if ((!*can->interface.chars && !*can->dbc.chars && !*can->map.chars) ||
        load(rig, can, plan, problem))
        return true;
    plan_free(plan);
    return false;
}
