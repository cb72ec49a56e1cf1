#include "load/document.h"

#include "load/files.h"
#include "load/tree.h"
#include "load/values.h"

#include <stdlib.h>
#include <string.h>

void *document_member(const Document *document, const Slot *slot) {
    return (char *)document->values + slot->offset;
}

void document_note_source(Document *document, const Slot *group, const char *reference,
                          const char *path, const char *origin) {
    char whole[PATH_MAX];
    json_object_set_new(document->sources, group->key,
                        json_pack("[ooo]", json_string_nocheck(reference),
                                  json_string_nocheck(realpath(path, whole) ? whole : path),
                                  json_string_nocheck(origin)));
}

static void forget_within(json_t *by_key, const char *group) {
    const char *key = NULL;
    json_t *value = NULL;
    void *next = NULL;
    json_object_foreach_safe(by_key, next, key, value) {
        if (key_within(key, group))
            json_object_del(by_key, key);
    }
}

static bool give_default(void *context, const Slot *slot) {
    if (!slot->table)
        value_default(slot->row, document_member(context, slot));
    return true;
}

void document_clear(Document *document, const Slot *group) {
    memset(document_member(document, group), 0, group->table->size);
    slots_visit(group, give_default, document);
    forget_within(document->origins, group->key);
    forget_within(document->sources, group->key);
    forget_within(document->trees, group->key);
    forget_within(document->own, group->key);
}

void document_init(Document *document, const ParameterTable *table) {
    *document = (Document){table,         malloc(table->size), json_object(), json_object(),
                           json_object(), json_object(),       json_object(), false};
    if (!document->values)
        abort();
    Slot root = slot_root(table);
    document_clear(document, &root);
}

void document_copy(Document *copy, const Document *original) {
    *copy = (Document){original->table,
                       malloc(original->table->size),
                       json_deep_copy(original->origins),
                       json_deep_copy(original->sources),
                       json_deep_copy(original->files),
                       json_deep_copy(original->trees),
                       json_deep_copy(original->own),
                       original->sealed};
    if (!copy->values)
        abort();
    memcpy(copy->values, original->values, original->table->size);
}

void document_free(Document *document) {
    free(document->values);
    json_decref(document->origins);
    json_decref(document->sources);
    json_decref(document->files);
    json_decref(document->trees);
    json_decref(document->own);
    *document = (Document){0};
}

void document_adopt(Document *document, const char *key, const char *name, const char *path) {
    Slot root = slot_root(document->table), group;
    slot_find(&root, key, &group, &(Problem){0});
    document_clear(document, &group);
    document_note_source(document, &group, name, path, "");
    json_object_set_new_nocheck(document->files, path, json_true());
}

bool document_locate(const Document *document, Problem *problem) {
    // A blamed key that was never set is the fault of the innermost file around it.
    const char *key = NULL, *set_at = NULL, *file_at = NULL;
    json_t *origin = NULL;
    json_object_foreach (document->origins, key, origin) {
        Problem blame = *problem;
        char *rest = NULL;
        for (char *blamed = strtok_r(blame.keys, " ", &rest); blamed;
             blamed = strtok_r(NULL, " ", &rest)) {
            if (*key && key_within(key, blamed))
                set_at = json_string_value(origin);
            else if (key_within(blamed, key))
                file_at = json_string_value(origin);
        }
    }
    const char *place = set_at ? set_at : file_at;
    return place && *place ? problem_prefix(problem, "%s: ", place) : false;
}

json_t *document_get(const Document *document, const Slot *slot) {
    if (!slot->table && slot->row->kind == PARAMETER_TREE) {
        json_t *tree = json_object_get(document->trees, slot->key);
        return tree ? tree_without_places(json_deep_copy(tree)) : json_array();
    }
    if (!slot->table)
        return value_json(slot->row, document_member(document, slot));
    json_t *group = json_object();
    size_t skip = *slot->key ? strlen(slot->key) + 1 : 0;
    for (size_t i = 0; i < slot->table->count; i++) {
        Slot child = slot_child(slot, &slot->table->rows[i]);
        json_object_set_new(group, child.key + skip, document_get(document, &child));
    }
    return group;
}

const char *document_source(const Document *document, const char *key) {
    return json_string_value(json_array_get(json_object_get(document->sources, key), 0));
}

const char *document_source_path(const Document *document, const char *key) {
    return json_string_value(json_array_get(json_object_get(document->sources, key), 1));
}

const char *document_source_origin(const Document *document, const char *key) {
    return json_string_value(json_array_get(json_object_get(document->sources, key), 2));
}

void document_path(const Document *document, const char *key, const char *text,
                   char path[PATH_MAX]) {
    path_beside(json_string_value(json_object_get(document->origins, key)), text, path);
}

bool document_has_set(const Document *document, const char *group) {
    const char *key = NULL;
    json_t *unused = NULL;
    json_object_foreach (document->origins, key, unused) {
        if (key_within(key, group))
            return true;
    }
    return false;
}

bool document_has_read(const Document *document, const char *path) {
    const char *read = NULL;
    json_t *unused = NULL;
    json_object_foreach (document->files, read, unused) {
        if (same_file(read, path))
            return true;
    }
    return false;
}
