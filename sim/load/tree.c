#include "load/tree.h"

#include "load/keys.h"
#include "load/number.h"
#include "words.h"

#include <ctype.h>
#include <limits.h>
#include <string.h>

enum { MOST_NODES = 200000, DEEPEST = 8 };

typedef struct {
    yaml_document_t *yaml;
    const char *file, *origin;
    int *line, nodes;
    Problem *problem;
} Reader;

static json_t *read_node(Reader *reader, const yaml_node_t *node, int depth);

json_t *tree_scalar(const char *text) {
    double number = 0;
    int flag = word_index("false|true", text);
    return number_parse(text, &number)
               ? json_real(strlen(text) > 15 ? number_rounded(number) : number)
           : flag >= 0 ? json_boolean(flag)
                       : json_string(text);
}

static bool read_pair(Reader *reader, const yaml_node_pair_t *pair, json_t *map, int depth) {
    const yaml_node_t *name = yaml_document_get_node(reader->yaml, pair->key);
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%s", node_text(name) ? node_text(name) : "");
    for (char *letter = key; *letter; letter++)
        *letter = (char)(*letter == '-' || *letter == ' ' ? '_' : tolower((unsigned char)*letter));
    *reader->line = node_line(name);
    if (json_object_get(map, key))
        return problem_set(reader->problem,
                           " has '%s' twice; keep one, or begin the next item with a dash", key);
    json_t *value = read_node(reader, yaml_document_get_node(reader->yaml, pair->value), depth + 1);
    return value && json_object_set_new_nocheck(map, key, value) == 0;
}

// YAML's `<<`: a map, or a list of them. The map's own keys win, and then the earlier.
static bool merge(json_t *map, json_t *base, Problem *problem) {
    for (size_t i = 0; i < json_array_size(base); i++)
        if (!merge(map, json_array_get(base, i), problem))
            return false;
    return !base || json_is_array(base) || json_object_update_missing(map, base) == 0 ||
           problem_set(problem, " has a `<<` that is no group of keys");
}

static json_t *read_map(Reader *reader, const yaml_node_t *node, int depth) {
    char place[PATH_MAX + 16];
    if (reader->file)
        snprintf(place, sizeof place, "%s:%d", reader->file, node_line(node));
    json_t *map =
        json_pack("{so}", "@", json_string_nocheck(reader->file ? place : reader->origin));
    bool ok = true;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         ok && pair < node->data.mapping.pairs.top; pair++)
        ok = read_pair(reader, pair, map, depth);
    if (ok && merge(map, json_object_get(map, "<<"), reader->problem)) {
        json_object_del(map, "<<");
        return map;
    }
    json_decref(map);
    return NULL;
}

static json_t *read_node(Reader *reader, const yaml_node_t *node, int depth) {
    *reader->line = node_line(node);
    if (++reader->nodes > MOST_NODES || depth > DEEPEST) {
        problem_set(reader->problem, " has more than %d values, or more than %d levels", MOST_NODES,
                    DEEPEST);
        return NULL;
    }
    if (node_text(node))
        return tree_scalar(node_text(node));
    if (node->type == YAML_MAPPING_NODE)
        return read_map(reader, node, depth);
    json_t *list = json_array();
    for (int i = 0; i < node_length(node); i++) {
        if (json_array_append_new(
                list, read_node(reader, node_item(reader->yaml, node, i), depth + 1)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

json_t *tree_read(yaml_document_t *yaml, const yaml_node_t *node, const char *file,
                  const char *origin, int *line, Problem *problem) {
    if (node_text(node) && !*node_text(node))
        return json_array(); // its items are all commented out
    if (node_length(node) >= 0)
        return read_node(&(Reader){yaml, file, origin, line, 0, problem}, node, 0);
    problem_set(problem, " must be a list; begin each item with a dash");
    return NULL;
}

json_t *tree_without_places(json_t *tree) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_del(tree, "@");
    json_object_foreach (tree, key, value)
        tree_without_places(value);
    for (size_t i = 0; i < json_array_size(tree); i++)
        tree_without_places(json_array_get(tree, i));
    return tree;
}
