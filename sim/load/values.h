// One parameter's value: from YAML into its member, and from there back out as JSON.
#pragma once

#include "load/yaml_text.h"
#include "parameter.h"

#include <jansson.h>

// The problem reads on from the key: " is 7, outside 0 to 1". `line` is the offending node's.
bool value_read(const Parameter *row, yaml_document_t *tree, const yaml_node_t *node, void *member,
                int *line, Problem *problem);

void value_default(const Parameter *row, void *member);

// In the file's units and form.
json_t *value_json(const Parameter *row, const void *member);
