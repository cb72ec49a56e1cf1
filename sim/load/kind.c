#include "load/kind.h"

#include "load/files.h"
#include "load/keys.h"
#include "load/yaml_text.h"
#include "nearest.h"

#include <jansson.h>
#include <stdio.h>

enum { KNOWN = 100, MOST_KEYS = 200 };

// KNOWN for a key of the table; less, the further it is from any.
static int key_fit(const ParameterTable *kind, const char *key) {
    char head[KEY_SIZE];
    snprintf(head, sizeof head, "%.*s", (int)strcspn(key, "."), key);
    Nearest nearest = nearest_to(head);
    Slot root = slot_root(kind);
    for (size_t i = 0; i < kind->count; i++) {
        Slot slot = slot_child(&root, &kind->rows[i]);
        nearest_offer(&nearest, slot.key);
    }
    return nearest.distance == 0 ? KNOWN : KNOWN / nearest.distance;
}

// A file is tried as every kind, but parsed once.
typedef struct {
    json_t *outlines; // path -> its first keys, each with its value if that is text
    size_t spent;
    Problem *problem;
} Survey;

static void note_keys(yaml_document_t *tree, json_t *outline) {
    const yaml_node_t *root = yaml_document_get_root_node(tree);
    for (int i = 0; root && root->type == YAML_MAPPING_NODE && i < MOST_KEYS &&
                    root->data.mapping.pairs.start + i < root->data.mapping.pairs.top;
         i++) {
        const yaml_node_pair_t *pair = &root->data.mapping.pairs.start[i];
        const char *key = node_text(yaml_document_get_node(tree, pair->key));
        const char *value = node_text(yaml_document_get_node(tree, pair->value));
        if (key)
            json_object_set_new_nocheck(outline, key,
                                        value ? json_string_nocheck(value) : json_null());
    }
}

// NULL if the file cannot be read. Empty if it is no YAML: loading it as any kind will say why.
static json_t *outline_of(Survey *survey, const char *path) {
    json_t *outline = json_object_get(survey->outlines, path);
    size_t size = 0;
    char *text = outline ? NULL : file_read(path, MOST_YAML_BYTES, &size, survey->problem);
    if (!text)
        return outline;
    outline = json_object();
    json_object_set_new_nocheck(survey->outlines, path, outline);
    yaml_document_t tree;
    if (yaml_text_parse(text, size, &survey->spent, &tree, &(int){0}, survey->problem)) {
        note_keys(&tree, outline);
        yaml_document_delete(&tree);
    }
    free(text);
    return outline;
}

// Returns -1 if the file cannot be read.
static int file_fit(Survey *survey, const ParameterTable *kind, const char *reference,
                    const FileChain *outer) {
    char path[PATH_MAX];
    json_t *outline = file_resolve(kind->noun, reference, outer, path, survey->problem)
                          ? outline_of(survey, path)
                          : NULL;
    int fit = outline ? KNOWN : -1;
    bool extended = false;
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach (outline, key, value) {
        if (json_is_string(value) && !extended && strcasecmp(key, "extends") == 0) {
            fit += file_fit(survey, kind, json_string_value(value), &(FileChain){path, outer});
            extended = true;
        } else if (strcasecmp(key, "version") != 0) {
            fit += key_fit(kind, key);
        }
    }
    return fit;
}

const ParameterTable *kind_of_file(const char *reference, const ParameterTable *const *kinds,
                                   Problem *problem) {
    Survey survey = {json_object(), 0, problem};
    const ParameterTable *best = NULL;
    int best_fit = -1;
    for (; *kinds; kinds++) {
        int fit = file_fit(&survey, *kinds, reference, NULL);
        if (fit > best_fit) {
            best = *kinds;
            best_fit = fit;
        }
    }
    json_decref(survey.outlines);
    if (!best && !strpbrk(reference, "/."))
        problem_set(problem, "nothing is named '%s'; for a file, write ./%s", reference, reference);
    return best;
}
