// Reads files and settings into a document, following `extends` and the files that they name.
#include "load/document.h"

#include "load/circuit.h"
#include "load/crg.h"
#include "load/files.h"
#include "load/number.h"
#include "load/tir.h"
#include "load/tree.h"
#include "load/values.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_READS = 1000, MOST_MERGES = 10000, ORIGIN_SIZE = PATH_MAX + 16 };

// What one call of the interface may cost, however files and aliases multiply each other.
typedef struct {
    int reads, merges;
    size_t bytes;
} Spent;

// One text that is being read into a document.
typedef struct {
    Document *document;
    Problem *problem;
    Spent *spent;
    const FileChain *chain; // NULL outside files
    const char *origin;     // stands in for file and line outside files
    yaml_document_t *tree;
    bool borrowed; // it is the file of a group, not of the document
} Source;

static bool apply(Source *source, const Slot *slot, const yaml_node_t *node);
static bool include(Source *source, const Slot *group, const char *reference, int line);

static void name_origin(const Source *source, int line, char origin[ORIGIN_SIZE]) {
    if (source->chain)
        snprintf(origin, ORIGIN_SIZE, "%s:%d", source->chain->path, line);
    else
        snprintf(origin, ORIGIN_SIZE, "%s", source->origin);
}

static bool fail_at(const Source *source, int line) {
    char origin[ORIGIN_SIZE];
    name_origin(source, line, origin);
    return *origin ? problem_prefix(source->problem, "%s: ", origin) : false;
}

static void note_origin(const Source *source, const char *key, int line) {
    char origin[ORIGIN_SIZE];
    name_origin(source, line, origin);
    json_object_del(source->document->origins, key); // so that it moves to the end
    json_object_set_new(source->document->origins, key, json_string_nocheck(origin));
}

typedef struct {
    Source *source;
    const char *key; // only the groups around this key, or all if NULL
} DefaultFiles;

static bool include_default(void *context, const Slot *slot) {
    const DefaultFiles *defaults = context;
    Source outside = *defaults->source;
    if (!slot->table || !slot->row->fallback || outside.document->sealed ||
        document_source(outside.document, slot->key) ||
        (defaults->key && !key_within(defaults->key, slot->key)))
        return true;
    outside.chain = NULL;
    outside.origin = "";
    return include(&outside, slot, slot->row->fallback, 0);
}

// A key set within a group that no file has filled changes that group's default file.
static bool include_defaults_around(Source *source, const char *key) {
    Slot root = slot_root(source->document->table);
    for (size_t i = 0; i < root.table->count; i++) {
        const Parameter *row = &root.table->rows[i];
        if (!row->group || !row->fallback)
            continue;
        Slot slot = slot_child(&root, row);
        if (!include_default(&(DefaultFiles){source, key}, &slot))
            return false;
    }
    return true;
}

static bool check_version(Source *source, const yaml_node_t *node) {
    double version = 0;
    if (node_text(node) && number_parse(node_text(node), &version) && version == FILE_VERSION)
        return true;
    problem_set(source->problem,
                "this Trackrod reads files of version %d; for a later version, "
                "update Trackrod",
                FILE_VERSION);
    return fail_at(source, node_line(node));
}

static bool is_key(const char *text, const char *key) {
    return strcasecmp(text, key) == 0;
}

static const char *key_of(const Source *source, const yaml_node_pair_t *pair) {
    const char *key = node_text(yaml_document_get_node(source->tree, pair->key));
    return key ? key : "";
}

// What a mapping builds on comes first, wherever it is written.
static bool apply_bases(Source *source, const Slot *group, const yaml_node_t *mapping,
                        const char *base_key) {
    for (const yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        const yaml_node_t *value = yaml_document_get_node(source->tree, pair->value);
        if (!is_key(key_of(source, pair), base_key))
            continue;
        return is_key(base_key, "version") ? check_version(source, value)
                                           : apply(source, group, value);
    }
    return true;
}

// Notes a mapping's key, and refuses it the second time.
static bool first_time(Source *source, json_t *seen, const char *key, int line) {
    json_t *before = json_object_get(seen, key);
    if (!before)
        return json_object_set_new(seen, key, json_integer(line)) == 0;
    problem_set(source->problem, "'%s' is given twice, first on line %d; keep one", key,
                (int)json_integer_value(before));
    return fail_at(source, line);
}

static bool apply_pair(Source *source, const Slot *group, const yaml_node_pair_t *pair,
                       json_t *seen) {
    const yaml_node_t *name = yaml_document_get_node(source->tree, pair->key);
    const char *key = key_of(source, pair);
    bool of_file = group->table->noun && (is_key(key, "extends") || is_key(key, "version"));
    if (of_file || is_key(key, "<<"))
        return first_time(source, seen, is_key(key, "extends") ? "extends" : key, node_line(name));
    Slot slot;
    if (!slot_find(group, key, &slot, source->problem))
        return fail_at(source, node_line(name));
    return first_time(source, seen, slot.key, node_line(name)) &&
           apply(source, &slot, yaml_document_get_node(source->tree, pair->value));
}

// True if it may name a file, at any depth. `extends` and `<<` are no keys, so they count.
static bool names_a_file(const Source *source, const Slot *group, const yaml_node_pair_t *pair) {
    const yaml_node_t *value = yaml_document_get_node(source->tree, pair->value);
    Slot slot;
    Problem unused;
    if (!slot_find(group, key_of(source, pair), &slot, &unused))
        return true;
    if (!slot.table || value->type != YAML_MAPPING_NODE)
        return slot.table != NULL;
    for (const yaml_node_pair_t *inner = value->data.mapping.pairs.start;
         inner < value->data.mapping.pairs.top; inner++)
        if (names_a_file(source, &slot, inner))
            return true;
    return false;
}

// Files come first, the outermost before the others, or `track: club` would undo a `track.grip`
// above it. Without dotted keys, no two pairs reach the same group.
static bool apply_pairs(Source *source, const Slot *group, const yaml_node_t *mapping) {
    const yaml_node_pair_t *first = mapping->data.mapping.pairs.start,
                           *end = mapping->data.mapping.pairs.top;
    int deepest = 0;
    for (const yaml_node_pair_t *pair = first; pair < end; pair++)
        if (key_depth(key_of(source, pair)) > deepest)
            deepest = key_depth(key_of(source, pair));
    json_t *seen = json_object();
    bool ok = true;
    for (int depth = 0; deepest > 0 && depth <= deepest; depth++)
        for (const yaml_node_pair_t *pair = first; ok && pair < end; pair++)
            if (key_depth(key_of(source, pair)) == depth && names_a_file(source, group, pair))
                ok = apply_pair(source, group, pair, seen);
    for (const yaml_node_pair_t *pair = first; ok && pair < end; pair++)
        if (deepest == 0 || !names_a_file(source, group, pair))
            ok = apply_pair(source, group, pair, seen);
    json_decref(seen);
    return ok;
}

static bool apply_mapping(Source *source, const Slot *group, const yaml_node_t *mapping) {
    if (++source->spent->merges > MOST_MERGES) {
        problem_set(source->problem, "more than %d groups of keys are read; repeat fewer",
                    MOST_MERGES);
        return fail_at(source, node_line(mapping));
    }
    bool ok = !group->table->noun || (apply_bases(source, group, mapping, "version") &&
                                      apply_bases(source, group, mapping, "extends"));
    return ok && apply_bases(source, group, mapping, "<<") && apply_pairs(source, group, mapping);
}

static bool note_own(const Source *source, const Slot *slot) {
    if (!source->borrowed)
        json_object_set_new(source->document->own, slot->key, json_true());
    return true;
}

static bool read_tree(Source *source, const Slot *slot, const yaml_node_t *node, int *line) {
    json_t *tree = tree_read(source->tree, node, source->chain ? source->chain->path : NULL,
                             source->origin, line, source->problem);
    return json_object_set_new(source->document->trees, slot->key, tree) == 0;
}

static bool apply(Source *source, const Slot *slot, const yaml_node_t *node) {
    int line = node_line(node);
    const char *text = node_text(node);
    if (slot->table && node->type == YAML_MAPPING_NODE)
        return apply_mapping(source, slot, node);
    if (slot->table && text && !*text && node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        return true; // a heading whose keys are all commented out
    if (slot->table && text && slot->table->noun && !source->document->sealed)
        return include(source, slot, text, line) && note_own(source, slot);
    // A group that begins with `input` may be written as that alone.
    if (slot->table && text && strcmp(slot->table->rows[0].name, "input") == 0) {
        Slot first = slot_child(slot, slot->table->rows);
        document_clear(source->document, slot);
        return apply(source, &first, node);
    }
    if (slot->table) {
        problem_set(source->problem, "%s takes keys, such as `%s: ...`",
                    *slot->key ? slot->key : "the file", slot->table->rows[0].name);
        return fail_at(source, line);
    }
    if (!include_defaults_around(source, slot->key))
        return false;
    if (slot->row->kind == PARAMETER_TREE
            ? !read_tree(source, slot, node, &line)
            : !value_read(slot->row, source->tree, node, document_member(source->document, slot),
                          &line, source->problem)) {
        problem_prefix(source->problem, "%s", slot->key);
        return fail_at(source, line);
    }
    note_origin(source, slot->key, node_line(node));
    return note_own(source, slot);
}

static bool apply_text(Source *source, const Slot *slot, const char *text, size_t size) {
    yaml_document_t tree;
    int line = 1;
    if (!yaml_text_parse(text, size, &source->spent->bytes, &tree, &line, source->problem))
        return fail_at(source, line);
    source->tree = &tree;
    const yaml_node_t *root = yaml_document_get_root_node(&tree);
    bool ok = false;
    if (root && (!source->chain || root->type == YAML_MAPPING_NODE)) {
        ok = apply(source, slot, root);
    } else {
        problem_set(source->problem, source->chain ? "expected lines of the form `key: value`"
                                                   : "the value is missing");
        fail_at(source, root ? node_line(root) : 1);
    }
    yaml_document_delete(&tree);
    source->tree = NULL;
    return ok;
}

static bool apply_tir(Source *source, const Slot *group, char *text, size_t size) {
    TirOrigins origins = {.fault = 1};
    if (group->table != TyreParameters_table()) {
        problem_set(source->problem, "this is a tyre, not a %s; name it as an axle's `tyre`",
                    group->table->noun);
        return fail_at(source, 1);
    }
    if (!tir_read(text, size, document_member(source->document, group), &origins, source->problem))
        return fail_at(source, origins.fault);
    // Backwards, so that of several blamed coefficients the leading one counts as set last.
    for (size_t i = group->table->count; i-- > 0;) {
        Slot slot = slot_child(group, &group->table->rows[i]);
        if (slot.row->kind == PARAMETER_REAL) {
            double *value = document_member(source->document, &slot),
                   scale = units[slot.row->unit].scale;
            *value = number_rounded(*value / scale) * scale;
        }
        if (origins.line[i] > 0)
            note_origin(source, slot.key, origins.line[i]);
    }
    return true;
}

// A road file stands for a track that has nothing but that road.
static bool apply_road(Source *source, const Slot *group, const char *path) {
    Slot slot;
    TrackParameters *track = document_member(source->document, group);
    slot_find(group, crg_is_named(path) ? "crg" : "centre_line", &slot, source->problem);
    note_origin(source, slot.key, 1);
    if (!crg_is_named(path))
        return circuit_read(path, track, source->problem);
    snprintf(track->crg.chars, TEXT_SIZE, "%.*s", TEXT_SIZE - 1,
             strrchr(path, '/') ? strrchr(path, '/') + 1 : path);
    return true;
}

static bool apply_file(Source *source, const Slot *group, const char *path) {
    if (group->table == TrackParameters_table() && (crg_is_named(path) || circuit_is_named(path)))
        return apply_road(source, group, path);
    size_t size = 0;
    char *text = file_read(path, MOST_YAML_BYTES, &size, source->problem);
    bool ok = text && (tir_is_named(path) ? apply_tir(source, group, text, size)
                                          : apply_text(source, group, text, size));
    free(text);
    return ok;
}

static bool include(Source *source, const Slot *group, const char *reference, int line) {
    Document *document = source->document;
    char path[PATH_MAX], origin[ORIGIN_SIZE];
    name_origin(source, line, origin);
    if (++source->spent->reads > MOST_READS) {
        problem_set(source->problem, "more than %d files are extended", MOST_READS);
        return fail_at(source, line);
    }
    if (!file_resolve(group->table->noun, reference, source->chain, path, source->problem))
        return fail_at(source, line);

    // A tyre put on the default vehicle needs that vehicle first.
    document_note_source(document, group, reference, path, origin);
    bool ok = include_defaults_around(source, group->key);
    document_clear(document, group);
    document_note_source(document, group, reference, path, origin);
    json_object_set_new_nocheck(document->files, path, json_true());
    FileChain chain = {path, source->chain};
    Source inner = {document, source->problem, source->spent, &chain, .borrowed = *group->key != 0};
    note_origin(&inner, group->key, 1);
    ok = ok && apply_file(&inner, group, path);
    // An `extends` within it has noted its own name in the meantime.
    document_note_source(document, group, reference, path, origin);
    return ok;
}

bool document_read(Document *document, const char *reference, Problem *problem) {
    Source source = {document, problem, &(Spent){0}, .origin = ""};
    Slot root = slot_root(document->table);
    return include(&source, &root, reference, 0);
}

bool document_set(Document *document, const char *key, const char *value, const char *origin,
                  Problem *problem) {
    Source source = {document, problem, &(Spent){0}, .origin = origin};
    Slot root = slot_root(document->table), slot;
    if (!slot_find(&root, key, &slot, problem))
        return fail_at(&source, 0);
    bool literal =
        slot.table ? *value && *value != '{' : slot.row->kind == PARAMETER_TEXT && *value != '[';
    if (!literal)
        return apply_text(&source, &slot, value, strlen(value));
    yaml_node_t scalar = {YAML_SCALAR_NODE, .data.scalar.value = (yaml_char_t *)value};
    return apply(&source, &slot, &scalar);
}

bool document_restore(Document *document, const char *key, const json_t *value, Problem *problem) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(15));
    bool ok = text ? document_set(document, key, text, "", problem)
                   : problem_set(problem, "`%s` is missing", key);
    free(text);
    return ok;
}

static bool is_given(void *context, const Slot *slot) {
    const Source *source = context;
    if (slot->table || slot->row->fallback != REQUIRED ||
        json_object_get(source->document->origins, slot->key))
        return true;
    problem_blame(source->problem, slot->key, "%s is missing (%s)", slot->key, slot->row->meaning);
    if (strstr(slot->key, ".tyre."))
        problem_append(source->problem, "; or name a whole tyre, as in `tyre: sport-205-45r17`");
    return document_locate(source->document, source->problem);
}

bool document_finish(Document *document, Problem *problem) {
    Source source = {document, problem, &(Spent){0}, .origin = ""};
    Slot root = slot_root(document->table);
    return include_defaults_around(&source, NULL) && slots_visit(&root, is_given, &source);
}
