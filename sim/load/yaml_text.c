#include "load/yaml_text.h"

#include <string.h>

// libyaml's time grows with the square of both, so they are counted before it builds anything.
enum { DEEPEST = 32, MOST_ANCHORS = 256 };

static bool syntax_error(const yaml_parser_t *parser, const char *text, int *line,
                         Problem *problem) {
    *line = (int)parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++)
            *line += text[i] == '\n';
        return problem_set(problem, "%s; save the file as UTF-8 text", parser->problem);
    }
    problem_set(problem, "not valid YAML: %s", parser->problem ? parser->problem : "out of memory");
    if (parser->context)
        problem_append(problem, " %s from line %zu", parser->context,
                       parser->context_mark.line + 1);
    return problem_append(problem, "; check brackets, colons and indentation (spaces, not tabs)");
}

static bool within_limits(yaml_parser_t *parser, const char *text, int *line, Problem *problem) {
    int depth = 0, anchors = 0, documents = 0;
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return syntax_error(parser, text, line, problem);
        yaml_event_type_t type = event.type;
        *line = (int)event.start_mark.line + 1;
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        documents += type == YAML_DOCUMENT_START_EVENT;
        anchors += (type == YAML_SCALAR_EVENT && event.data.scalar.anchor) ||
                   (type == YAML_SEQUENCE_START_EVENT && event.data.sequence_start.anchor) ||
                   (type == YAML_MAPPING_START_EVENT && event.data.mapping_start.anchor);
        bool cut = type == YAML_SCALAR_EVENT &&
                   memchr(event.data.scalar.value, 0, event.data.scalar.length);
        yaml_event_delete(&event);
        if (cut)
            return problem_set(problem, "text cannot hold \\0; in a template, write <0>");
        if (depth > DEEPEST)
            return problem_set(problem, "nested more than %d deep", DEEPEST);
        if (anchors > MOST_ANCHORS)
            return problem_set(problem, "more than %d anchors", MOST_ANCHORS);
        if (documents > 1)
            return problem_set(problem, "a second YAML document begins; remove this `---`");
        if (type == YAML_STREAM_END_EVENT)
            return true;
    }
}

static bool spend(size_t bytes, size_t *spent, Problem *problem) {
    *spent += bytes;
    return *spent <= YAML_ALLOWANCE ||
           problem_set(problem,
                       "with its aliases and the files that it names written out, this comes to "
                       "more than %d MiB; repeat less",
                       YAML_ALLOWANCE >> 20);
}

typedef struct {
    yaml_document_t *tree;
    size_t *spent;
    int *line;
    Problem *problem;
    int newest; // nodes are numbered as they are written, so a lower number is met through an alias
} Expansion;

static bool expand(Expansion *walk, int number, int depth) {
    const yaml_node_t *node = yaml_document_get_node(walk->tree, number);
    if (number > walk->newest) {
        walk->newest = number;
        *walk->line = node_line(node);
    } else if (!spend(2 + (node_text(node) ? node->data.scalar.length : 0), walk->spent,
                      walk->problem)) {
        return false;
    }
    if (depth > DEEPEST)
        return problem_set(walk->problem, "aliases refer to themselves, or nest more than %d deep",
                           DEEPEST);
    bool ok = true;
    for (int i = 0; ok && i < node_length(node); i++)
        ok = expand(walk, node->data.sequence.items.start[i], depth + 1);
    if (node->type == YAML_MAPPING_NODE)
        for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
             ok && pair < node->data.mapping.pairs.top; pair++)
            ok = expand(walk, pair->key, depth + 1) && expand(walk, pair->value, depth + 1);
    return ok;
}

bool yaml_text_parse(const char *text, size_t size, size_t *spent, yaml_document_t *tree, int *line,
                     Problem *problem) {
    *line = 1;
    bool ok = spend(size, spent, problem);
    for (int pass = 0; pass < 2 && ok; pass++) {
        yaml_parser_t parser;
        if (!yaml_parser_initialize(&parser))
            return problem_set(problem, "out of memory");
        yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
        ok = pass == 0
                 ? within_limits(&parser, text, line, problem)
                 : yaml_parser_load(&parser, tree) || syntax_error(&parser, text, line, problem);
        yaml_parser_delete(&parser);
    }
    if (!ok || !yaml_document_get_root_node(tree) ||
        expand(&(Expansion){tree, spent, line, problem, 0}, 1, 0))
        return ok;
    yaml_document_delete(tree);
    return false;
}
