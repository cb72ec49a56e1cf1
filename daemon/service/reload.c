#include "service/reload.h"

#include "live/realtime.h"
#include "load/save.h"

#include <stdlib.h>

static bool set_one(Reload *reload, Document *document, const char *key, const json_t *value) {
    static const char *const start_only[] = {START_ONLY_KEYS};
    static const char *const moves_the_car[] = {"vehicle", "track", "track.grade",
                                                "track.centre_line"};
    Slot root = slot_root(document->table), slot;
    if (!slot_find(&root, key, &slot, &reload->problem))
        return false;
    for (size_t i = 0; i < sizeof start_only / sizeof *start_only; i++)
        if (key_within(slot.key, start_only[i]))
            return problem_set(&reload->problem,
                               "%s is read only at the start; put it in the rig "
                               "file or give it with --set",
                               slot.key);
    for (size_t i = 0; i < sizeof moves_the_car / sizeof *moves_the_car; i++)
        reload->restart |= strcmp(slot.key, moves_the_car[i]) == 0;

    // JSON is YAML, so a value takes the same path as one from a file.
    char *text = json_is_string(value) ? strdup(json_string_value(value))
                                       : json_dumps(value, JSON_ENCODE_ANY);
    bool ok = text && document_set(document, slot.key, text, "", &reload->problem);
    free(text);
    return ok;
}

static bool build(Reload *reload, json_t *values) {
    Document document;
    document_copy(&document, &reload->from->document);
    bool ok = true;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (values, key, value) {
        ok = ok && set_one(reload, &document, key, value);
    }
    reload->result = ok ? setup_build(&document, &reload->problem) : NULL;
    document_free(&document);
    return reload->result != NULL;
}

static void *work(void *context) {
    Reload *reload = context;
    const char *file = json_string_value(json_object_get(reload->request, "file"));
    bool overwrite = json_is_true(json_object_get(reload->request, "overwrite"));
    if (reload->places)
        sim_place(reload->from->model, &reload->edit.placement, &reload->edit.placed);
    else if (file)
        reload->ok = document_save(&reload->from->document, "vehicle", file, overwrite,
                                   reload->saved, &reload->problem);
    else
        reload->ok = build(reload, json_object_get(reload->request, "values"));
    json_decref(reload->request);
    reload->finished = true;
    links_wake_service(reload->links);
    return NULL;
}

void reload_start(Reload *reload, Links *links, const Setup *from, const json_t *request,
                  const Edit *place) {
    *reload = (Reload){.links = links, .from = from, .request = json_deep_copy(request)};
    reload->places = place != NULL;
    if (place)
        reload->edit = *place;
    reload->thread = thread_start("loader", work, reload);
}

bool reload_join(Reload *reload) {
    return thread_join_within(reload->thread, 2);
}
