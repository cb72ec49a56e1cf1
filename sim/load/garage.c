#include "load/garage.h"

#include "load/files.h"
#include "load/vehicle.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#define BAY_PARAMETERS(P, G) G(VehicleParameters, vehicle, NULL, "")
PARAMETER_STRUCT(Bay, BAY_PARAMETERS)
PARAMETER_TABLE(Bay, BAY_PARAMETERS, NULL)

static json_t *stow(const Document *document, const char *name) {
    Slot root = slot_root(document->table), slot;
    slot_find(&root, "vehicle", &slot, &(Problem){0});
    return json_pack("{ss?ss?so}", "name", name, "path", document_source_path(document, "vehicle"),
                     "values", document_get(document, &slot));
}

static const char *text_in(const json_t *garage, int kind, const char *key) {
    return json_string_value(json_object_get(json_array_get(garage, (size_t)kind - 1), key));
}

static bool unstow(const json_t *garage, int kind, Document *document, Problem *problem) {
    return document_restore(document, "vehicle",
                            json_object_get(json_array_get(garage, (size_t)kind - 1), "values"),
                            problem);
}

int garage_find(const json_t *garage, const char *name) {
    for (int kind = 1; name && kind <= (int)json_array_size(garage); kind++)
        if (text_in(garage, kind, "name") && strcmp(text_in(garage, kind, "name"), name) == 0)
            return kind;
    return name ? -1 : 0;
}

static bool build(const Document *document, Car *car, Problem *problem) {
    if (vehicle_build(&((const Bay *)document->values)->vehicle, NULL, car, problem))
        return true;
    problem_within(problem, "vehicle");
    return document_locate(document, problem);
}

int garage_admit(json_t *garage, const char *name, const char *origin, Problem *problem) {
    if (garage_find(garage, name) >= 0)
        return garage_find(garage, name);
    if (json_array_size(garage) == MOST_KINDS - 1)
        return problem_set(problem, "there may be at most %d kinds of vehicle, with the rig's",
                           MOST_KINDS) -
               1;
    char path[PATH_MAX];
    path_beside(strpbrk(name, "/.") ? origin : NULL, name, path);
    Document document;
    document_init(&document, Bay_table());
    Car *car = calloc(1, sizeof *car);
    bool ok = car && document_set(&document, "vehicle", path, "", problem) &&
              document_finish(&document, problem) && build(&document, car, problem) &&
              (json_array_append_new(garage, stow(&document, name)) == 0 ||
               problem_set(problem, "%s: the path is not UTF-8", path));
    free(car);
    document_free(&document);
    return ok ? (int)json_array_size(garage) : -1;
}

bool garage_admit_all(json_t *garage, const json_t *traffic, Problem *problem) {
    for (size_t i = 0; i < json_array_size(traffic); i++) {
        const json_t *item = json_array_get(traffic, i);
        const char *origin = json_string_value(json_object_get(item, "@"));
        if (garage_admit(garage, json_string_value(json_object_get(item, "vehicle")), origin,
                         problem) < 0)
            return origin && *origin && problem_prefix(problem, "%s: ", origin);
    }
    return true;
}

bool garage_build(const json_t *garage, int kind, Car *car, Problem *problem) {
    Document document;
    document_init(&document, Bay_table());
    document.sealed = true;
    bool ok = unstow(garage, kind, &document, problem) && build(&document, car, problem);
    document_free(&document);
    return ok;
}

bool garage_exchange(json_t *garage, int kind, Document *rig, Problem *problem) {
    json_t *former = stow(rig, document_source(rig, "vehicle"));
    document_adopt(rig, "vehicle", text_in(garage, kind, "name"), text_in(garage, kind, "path"));
    bool ok = unstow(garage, kind, rig, problem);
    return json_array_set_new(garage, (size_t)kind - 1, former) == 0 && ok;
}
