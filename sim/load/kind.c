#include "load/kind.h"

#include "load/files.h"
#include "load/keys.h"
#include "load/yaml_text.h"
#include "nearest.h"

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

// Returns -1 if the file cannot be read.
static int file_fit(const ParameterTable *kind, const char *reference, const FileChain *outer,
                    Problem *problem) {
    char path[PATH_MAX];
    size_t size = 0;
    char *text = file_resolve(kind->noun, reference, outer, path, problem)
                     ? file_read(path, MOST_YAML_BYTES, &size, problem)
                     : NULL;
    if (!text)
        return -1;
    yaml_document_t tree;
    int line = 0, fit = KNOWN;
    bool parsed = yaml_text_parse(text, size, &tree, &line, problem), extended = false;
    free(text);
    if (!parsed)
        return fit; // loading it as any kind will say what is wrong
    const yaml_node_t *root = yaml_document_get_root_node(&tree);
    for (int i = 0; root && root->type == YAML_MAPPING_NODE && i < MOST_KEYS &&
                    root->data.mapping.pairs.start + i < root->data.mapping.pairs.top;
         i++) {
        const yaml_node_pair_t *pair = &root->data.mapping.pairs.start[i];
        const char *key = node_text(yaml_document_get_node(&tree, pair->key));
        const char *value = node_text(yaml_document_get_node(&tree, pair->value));
        if (key && value && !extended && strcasecmp(key, "extends") == 0) {
            fit += file_fit(kind, value, &(FileChain){path, outer}, problem);
            extended = true;
        } else if (key && strcasecmp(key, "version") != 0) {
            fit += key_fit(kind, key);
        }
    }
    yaml_document_delete(&tree);
    return fit;
}

const ParameterTable *kind_of_file(const char *reference, const ParameterTable *const *kinds,
                                   Problem *problem) {
    const ParameterTable *best = NULL;
    int best_fit = -1;
    for (; *kinds; kinds++) {
        int fit = file_fit(*kinds, reference, NULL, problem);
        if (fit > best_fit) {
            best = *kinds;
            best_fit = fit;
        }
    }
    if (!best && !strpbrk(reference, "/."))
        problem_set(problem, "nothing is named '%s'; for a file, write ./%s", reference, reference);
    return best;
}
