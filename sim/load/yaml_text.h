// YAML text to libyaml's tree, within limits, with errors that say where.
#pragma once

#include "problem.h"

#include <yaml.h>

enum { MOST_YAML_BYTES = 4 << 20, YAML_ALLOWANCE = 4 * MOST_YAML_BYTES };

// On failure `line` is where, from 1. An empty text gives a tree without a root.
// `spent` counts bytes towards YAML_ALLOWANCE, with each alias as if it were written out. So no
// walk of the tree is endless, and texts that share the count cannot multiply each other.
bool yaml_text_parse(const char *text, size_t size, size_t *spent, yaml_document_t *tree, int *line,
                     Problem *problem);

// The text of a scalar, or NULL for any other node.
static inline const char *node_text(const yaml_node_t *node) {
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : NULL;
}

// The length of a list, or -1 for any other node.
static inline int node_length(const yaml_node_t *node) {
    if (node->type != YAML_SEQUENCE_NODE)
        return -1;
    return (int)(node->data.sequence.items.top - node->data.sequence.items.start);
}

static inline yaml_node_t *node_item(yaml_document_t *tree, const yaml_node_t *list, int index) {
    return yaml_document_get_node(tree, list->data.sequence.items.start[index]);
}

static inline int node_line(const yaml_node_t *node) {
    return (int)node->start_mark.line + 1;
}
