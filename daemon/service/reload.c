#include "service/reload.h"

#include "live/realtime.h"
#include "load/garage.h"
#include "load/requests.h"
#include "load/save.h"
#include "service/geometry.h"
#include "zmq/codec.h"

#include <stdlib.h>

#define RESHAPING_KEYS \
    "vehicle|traffic|track|track.grade|track.centre_line|track.closed|track.smoothing|track.crg|" \
    "track.roughness|track.roughness_seed|track.kerbs|track.run_off|track.sectors|track.zones|" \
    "track.decks|track.barriers|track.cones"

static bool set_one(Reload *reload, Document *document, const char *key, const json_t *value) {
    static const char *const start_only[] = {START_ONLY_KEYS};
    Slot root = slot_root(document->table), slot;
    if (!slot_find(&root, key, &slot, &reload->problem))
        return false;
    for (size_t i = 0; i < sizeof start_only / sizeof *start_only; i++)
        if (key_within(slot.key, start_only[i]) && !key_within(slot.key, "platform.cueing"))
            return problem_set(&reload->problem,
                               "%s is read only at the start; put it in the rig "
                               "file or give it with --set",
                               slot.key);
    reload->restart |= word_index(RESHAPING_KEYS, slot.key) >= 0;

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

// Builds a setup from the present one, with the values of a `set`, or for an edit's vehicle.
static bool rebuild(Reload *reload, const char *vehicle) {
    Document document;
    document_copy(&document, &reload->from->document);
    json_t *garage = json_deep_copy(reload->from->garage);
    Entry *entry = &reload->edit.entry;
    bool ok = reload->job == JOB_SET
                  ? set_all(reload, &document, json_object_get(reload->request, "values"))
              : vehicle ? (entry->kind = garage_admit(garage, vehicle, NULL, &reload->problem)) >= 0
                        : garage_exchange(garage, entry->kind, &document, &reload->problem);
    // A new world has only the rig's own traffic, whose files are read again.
    if (reload->restart)
        json_array_clear(garage);
    reload->result =
        ok ? setup_rebuild(&document, json_incref(garage), reload->from, &reload->problem) : NULL;
    json_decref(garage);
    document_free(&document);
    return reload->result != NULL;
}

static bool prepare_edit(Reload *reload) {
    Edit *edit = &reload->edit;
    const char *vehicle = request_text(reload->request, "vehicle");
    if (edit->kind == EDIT_SPAWN)
        edit->entry.kind = garage_find(reload->from->garage, vehicle);
    if ((edit->kind == EDIT_DRIVE ? edit->entry.kind > 0 : edit->entry.kind < 0) &&
        !rebuild(reload, vehicle))
        return false;
    edit_settle((reload->result ? reload->result : reload->from)->model, edit);
    return true;
}

static bool pack_reply(Reload *reload, json_t *reply) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, &reload->reply, msgpack_sbuffer_write);
    if (reply)
        codec_pack(&packer, reply);
    json_decref(reply);
    return reload->reply.size > 0;
}

static bool do_job(Reload *reload) {
    const Setup *from = reload->from;
    json_t *request = reload->request;
    bool overwrite = false;
    switch (reload->job) {
    case JOB_SET:
        return rebuild(reload, NULL);
    case JOB_SAVE:
        return request_flag(request, "overwrite", &overwrite, &reload->problem) &&
               document_save(&from->document, "vehicle", request_text(request, "file"), overwrite,
                             reload->saved, &reload->problem);
    case JOB_EDIT:
        return prepare_edit(reload);
    case JOB_TRACK:
        return pack_reply(reload, geometry_of_track(from));
    default:
        return pack_reply(reload, geometry_probe(&from->model->ground, request, &reload->problem));
    }
}

static void *work(void *context) {
    Reload *reload = context;
    reload->ok = do_job(reload);
    json_decref(reload->request);
    reload->finished = true;
    links_wake_service(reload->links);
    return NULL;
}

void reload_start(Reload *reload, Links *links, const Setup *from, Job job, json_t *request,
                  const Edit *edit) {
    *reload = (Reload){links, from, job, json_deep_copy(request), .edit = *edit};
    reload->thread = thread_start("loader", work, reload);
}

bool reload_join(Reload *reload) {
    return thread_join_within(reload->thread, 2);
}
