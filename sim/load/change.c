// Changing a scenario from outside, without losing what it is about.
#include "load/document.h"
#include "load/tree.h"

#include <stdlib.h>
#include <string.h>

// Items count from 1. The last key may be new; whoever reads the tree checks it.
static bool change_in_tree(json_t *node, const char *path, const char *value) {
    size_t length = strcspn(path, ".");
    size_t index = strtoul(path, NULL, 10) - 1;
    if (path[length])
        return change_in_tree(json_is_array(node) ? json_array_get(node, index)
                                                  : json_object_getn(node, path, length),
                              path + length + 1, value);
    return json_is_array(node) ? json_array_set_new(node, index, tree_scalar(value)) == 0
                               : json_object_set_new(node, path, tree_scalar(value)) == 0;
}

// The list that a key such as `steps.2.brake` leads into, and the path within it; else NULL.
static json_t *list_around(const Document *document, const char *key, const char **path) {
    for (const char *dot = strchr(key, '.'); dot; dot = strchr(dot + 1, '.')) {
        json_t *tree = json_object_getn(document->trees, key, (size_t)(dot - key));
        *path = dot + 1;
        if (tree)
            return tree;
    }
    return NULL;
}

// [key, value as text, origin] for each of the document's own settings within a group.
static json_t *own_settings(const Document *document, const Slot *group) {
    json_t *settings = json_array(), *note = NULL;
    const char *key = NULL;
    Slot root = slot_root(document->table), slot;
    json_object_foreach (document->own, key, note) {
        if (!key_within(key, group->key) || strcmp(key, group->key) == 0)
            continue;
        if (json_is_array(note)) // a change within a list
            json_array_append(settings, note);
        if (!slot_find(&root, key, &slot, &(Problem){0}))
            continue;
        json_t *value = slot.table ? NULL : document_get(document, &slot);
        bool literal = json_is_string(value) && slot.row->kind == PARAMETER_TEXT;
        char *text = slot.table ? strdup(document_source_path(document, key))
                     : literal  ? strdup(json_string_value(value))
                                : json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        json_array_append_new(settings, json_pack("[soO]", key, json_string_nocheck(text),
                                                  json_object_get(document->origins, key)));
        free(text);
        json_decref(value);
    }
    return settings;
}

static bool replace_file(Document *document, const Slot *group, const char *value,
                         const char *origin, Problem *problem) {
    json_t *kept = own_settings(document, group);
    bool ok = document_set(document, group->key, value, origin, problem);
    for (size_t i = 0; ok && i < json_array_size(kept); i++) {
        const char *part[3];
        for (size_t k = 0; k < 3; k++)
            part[k] = json_string_value(json_array_get(json_array_get(kept, i), k));
        ok = list_around(document, part[0], &(const char *){0})
                 ? document_change(document, part[0], part[1], part[2], problem)
                 : document_set(document, part[0], part[1], part[2], problem);
    }
    json_decref(kept);
    return ok;
}

bool document_change(Document *document, const char *key, const char *value, const char *origin,
                     Problem *problem) {
    const char *path = NULL;
    json_t *list = list_around(document, key, &path);
    if (list) {
        json_object_set_new(document->own, key, json_pack("[sss]", key, value, origin));
        return change_in_tree(list, path, value) ||
               problem_set(problem, "%s: the scenario has no %s; its items count from 1", origin,
                           key);
    }
    Slot root = slot_root(document->table), slot;
    if (slot_find(&root, key, &slot, problem) && slot.table && slot.table->noun && *value != '{')
        return replace_file(document, &slot, value, origin, problem);
    return document_set(document, key, value, origin, problem);
}
