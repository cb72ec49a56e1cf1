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

static int shorter_first(const void *one, const void *other) {
    const char *a = *(const char *const *)one, *b = *(const char *const *)other;
    return strlen(a) == strlen(b) ? strcmp(a, b) : strlen(a) < strlen(b) ? -1 : 1;
}

// A group goes before its members, or a new `vehicle` would undo the mass that came with it.
static bool set_all(Reload *reload, Document *document, json_t *values) {
    const char **keys = calloc(json_object_size(values), sizeof *keys);
    if (!keys)
        return problem_set(&reload->problem, "out of memory");
    size_t count = 0;
    for (void *at = json_object_iter(values); at; at = json_object_iter_next(values, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, shorter_first);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = set_one(reload, document, keys[i], json_object_get(values, keys[i]));
    free(keys);
    return ok;
}

static bool build(Reload *reload, json_t *values) {
    Document document;
    document_copy(&document, &reload->from->document);
    bool ok = set_all(reload, &document, values);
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
