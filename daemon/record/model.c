// A setup as a message of /model.
#include "load/files.h"
#include "load/requests.h"
#include "load/track.h"
#include "record/layout.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char *const model_keys[] = {"rate",       "vehicle",  "track",   "pilot",
                                         "collisions", "platform", "traffic", NULL};

static json_t *digest_json(const Crg *crg) {
    return json_sprintf("%016" PRIx64, crg->digest);
}

json_t *model_json(const Setup *setup) {
    const Document *document = &setup->document;
    const Ground *ground = &setup->model->ground;
    json_t *model =
        json_pack("{ss?ss?ss?}", "vehicle_name", document_source(document, "vehicle"), "track_name",
                  document_source(document, "track"), "plugin", setup->rig->plugin.file.chars);
    if (!model) // a path that is not UTF-8
        model = json_pack("{ss}", "plugin", *setup->rig->plugin.file.chars ? "?" : "");
    json_object_set_new(model, "plugin_argument", json_string(setup->rig->plugin.argument.chars));
    Slot root = slot_root(document->table), slot;
    Problem unused;
    for (const char *const *key = model_keys; *key; key++)
        if (slot_find(&root, *key, &slot, &unused))
            json_object_set_new(model, *key, document_get(document, &slot));
    json_object_set_new(model, "garage", json_deep_copy(setup->garage));
    if (ground->crg) {
        json_object_set_new(model, "crg_path", json_string(track_crg_path(ground)));
        json_object_set_new(model, "crg_digest", digest_json(ground->crg));
    }
    return model;
}

static bool find_crg(Document *document, const char *path, const char *recording,
                     Problem *problem) {
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    char beside[PATH_MAX];
    bool moved = path_beside(recording, name, beside) && access(beside, F_OK) == 0;
    if (!moved && access(path, F_OK) != 0)
        return problem_set(
            problem, "it needs the road %s; put that file there, or beside the recording", path);
    return document_set(document, "track.crg", name, moved ? beside : path, problem);
}

Setup *model_setup(json_t *model, const char *recording, const Setup *earlier, Problem *problem) {
    Document document;
    document_init(&document, Rig_table());
    document.sealed = true;
    for (const char *const *key = (const char *[]){"vehicle", "track", NULL}; *key; key++) {
        const char *name = request_text(model, **key == 'v' ? "vehicle_name" : "track_name");
        document_adopt(&document, *key, name ? name : "", "");
    }
    // A key that an earlier release did not record keeps its default.
    bool ok = true;
    for (const char *const *key = model_keys; ok && *key; key++)
        ok = !json_object_get(model, *key) ||
             document_restore(&document, *key, json_object_get(model, *key), problem);
    ok = ok && (!request_text(model, "crg_path") ||
                find_crg(&document, request_text(model, "crg_path"), recording, problem));
    json_t *garage = json_object_get(model, "garage");
    Setup *setup = ok ? setup_rebuild(&document, json_is_array(garage) ? json_incref(garage) : NULL,
                                      earlier, problem)
                      : NULL;
    document_free(&document);
    if (!setup || !setup->model->ground.crg)
        return setup;
    json_t *digest = digest_json(setup->model->ground.crg);
    if (!json_equal(digest, json_object_get(model, "crg_digest"))) {
        problem_set(problem,
                    "%s is not the road that it was recorded on; put that one beside the recording",
                    track_crg_path(&setup->model->ground));
        setup_free(setup);
        setup = NULL;
    }
    json_decref(digest);
    return setup;
}
