#include "can/map.h"

#include "load/files.h"
#include "load/number.h"
#include "load/yaml_text.h"

#include <math.h>

typedef struct {
    const char *path;
    yaml_document_t tree;
    CanPlan *plan;
    Problem *problem;
} Map;

typedef const yaml_node_t *Node;

static bool fail_at(const Map *map, Node node) {
    return problem_prefix(map->problem, "%s:%d: ", map->path, node ? node_line(node) : 1);
}

static bool refuse(const Map *map, Node node, const char *text) {
    problem_set(map->problem, "%s", text);
    return fail_at(map, node);
}

static int pairs(Node node) {
    if (!node || node->type != YAML_MAPPING_NODE)
        return 0;
    return (int)(node->data.mapping.pairs.top - node->data.mapping.pairs.start);
}

static Node key_at(Map *map, Node node, int i) {
    return yaml_document_get_node(&map->tree, node->data.mapping.pairs.start[i].key);
}

static Node value_at(Map *map, Node node, int i) {
    return yaml_document_get_node(&map->tree, node->data.mapping.pairs.start[i].value);
}

static const char *text_of(Node node) {
    return node && node_text(node) ? node_text(node) : "";
}

// A heading with nothing below it passes, as when all its lines are commented out.
static bool is_mapping(const Map *map, Node node) {
    return !node || node->type == YAML_MAPPING_NODE || (node_text(node) && !*node_text(node)) ||
           refuse(map, node, "expected lines of the form `key: value`");
}

// Sorts a mapping's values into `found`, in the order of `keys`.
static bool read_keys(Map *map, Node node, const char *keys, Node *found) {
    for (int i = 0; i < pairs(node); i++) {
        const char *key = text_of(key_at(map, node, i));
        int index = word_index(keys, key);
        if (index < 0 || found[index]) {
            problem_set(map->problem, "'%.80s' is %s; the keys here are %s", key,
                        index < 0 ? "unknown" : "given twice", keys);
            return fail_at(map, key_at(map, node, i));
        }
        found[index] = value_at(map, node, i);
    }
    return is_mapping(map, node);
}

// Leaves `value` alone if the key is absent.
static bool read_number(const Map *map, Node node, double least, double *value) {
    if (!node || (number_parse(text_of(node), value) && *value >= least))
        return true;
    problem_set(map->problem, "'%.80s' must be a number", text_of(node));
    if (isfinite(least))
        problem_append(map->problem, " of at least %g", least);
    return fail_at(map, node);
}

static bool read_pairings(Map *map, const CanRoute *route, CanBinding *binding, Node node) {
    for (int i = 0; i < pairs(node); i++)
        if (!plan_pair(map->plan, route, binding, text_of(key_at(map, node, i)),
                       text_of(value_at(map, node, i)), map->problem))
            return fail_at(map, key_at(map, node, i));
    return true;
}

static bool read_binding(Map *map, CanRoute *route, Node name, Node node) {
    enum { NAME, UNIT, SCALE, OFFSET, VALUES, KEYS };
    Node key[KEYS] = {node_text(node) ? node : NULL};
    if (!key[NAME] && !read_keys(map, node, "name|unit|scale|offset|values", key))
        return false;
    if (!*text_of(key[NAME]))
        return refuse(map, name, "say what it is: `Signal: speed` or `Signal: {name: speed, ...}`");
    if (key[VALUES] ? key[UNIT] || key[SCALE] || key[OFFSET] : key[UNIT] && key[SCALE])
        return refuse(map, name, "give only one of `unit`, `scale` and `values`");
    CanScaling scaling = {key[UNIT] ? text_of(key[UNIT]) : NULL, NAN, NAN, pairs(key[VALUES]) > 0};
    if (!read_number(map, key[SCALE], -INFINITY, &scaling.scale) ||
        !read_number(map, key[OFFSET], -INFINITY, &scaling.offset) || !is_mapping(map, key[VALUES]))
        return false;
    const DbcSignal *field = dbc_find_signal(route->message, text_of(name), map->problem);
    CanBinding *binding =
        field ? plan_bind(map->plan, route, field, text_of(key[NAME]), scaling, map->problem)
              : NULL;
    if (!binding)
        return fail_at(map, name);
    if (binding->constant && pairs(node) > 1)
        return refuse(map, name, "a constant takes no conversion; write `Signal: 1`");
    return !key[VALUES] || read_pairings(map, route, binding, key[VALUES]);
}

static bool read_counter(Map *map, CanRoute *route, Node node) {
    enum { SIGNAL, MAX, KEYS };
    Node key[KEYS] = {node_text(node) ? node : NULL};
    double most = -1;
    if ((!key[SIGNAL] && !read_keys(map, node, "signal|max", key)) ||
        !read_number(map, key[MAX], 1, &most))
        return false;
    const DbcSignal *field = dbc_find_signal(route->message, text_of(key[SIGNAL]), map->problem);
    return (field && plan_counter(route, field, most, map->problem)) || fail_at(map, node);
}

static bool read_checksum(Map *map, CanRoute *route, Node node) {
    enum { SIGNAL, ALGORITHM, DATA_ID, DATA_ID_BYTES, KEYS };
    Node key[KEYS] = {0};
    double id = -1, bytes = 2;
    if (node_text(node))
        return refuse(map, node, "write `checksum: {signal: NAME, algorithm: crc8_j1850}`");
    if (!read_keys(map, node, "signal|algorithm|data_id|data_id_bytes", key) ||
        !read_number(map, key[DATA_ID], 0, &id) || !read_number(map, key[DATA_ID_BYTES], 1, &bytes))
        return false;
    if (bytes != 1 && bytes != 2)
        return refuse(map, key[DATA_ID_BYTES], "data_id_bytes is 1 or 2");
    const DbcSignal *field = dbc_find_signal(route->message, text_of(key[SIGNAL]), map->problem);
    return (field &&
            plan_checksum(route, field, text_of(key[ALGORITHM]), id, (int)bytes, map->problem)) ||
           fail_at(map, node);
}

static bool read_route(Map *map, CanDirection direction, Node name, Node node) {
    enum { FIELDS, COUNTER, CHECKSUM, TIME, KEYS };
    Node key[KEYS] = {0};
    bool sent = direction == CAN_SEND;
    const DbcMessage *message = dbc_find_message(&map->plan->dbc, text_of(name), map->problem);
    CanRoute *route = message ? plan_add_route(map->plan, message, direction, map->problem) : NULL;
    if (!route)
        return fail_at(map, name);
    const char *keys =
        sent ? "signals|counter|checksum|cycle_ms" : "signals|counter|checksum|timeout_ms";
    if (!read_keys(map, node, keys, key) || !is_mapping(map, key[FIELDS]) ||
        !read_number(map, key[TIME], 1, sent ? &route->cycle_ms : &route->timeout_ms) ||
        (key[COUNTER] && !read_counter(map, route, key[COUNTER])) ||
        (key[CHECKSUM] && !read_checksum(map, route, key[CHECKSUM])))
        return false;
    for (int i = 0; key[FIELDS] && i < pairs(key[FIELDS]); i++)
        if (!read_binding(map, route, key_at(map, key[FIELDS], i), value_at(map, key[FIELDS], i)))
            return false;
    return plan_finish(map->plan, route, map->problem) || fail_at(map, name);
}

static bool read_routes(Map *map, CanDirection direction, Node node) {
    for (int i = 0; node && i < pairs(node); i++)
        if (!read_route(map, direction, key_at(map, node, i), value_at(map, node, i)))
            return false;
    return is_mapping(map, node);
}

static bool read_root(Map *map, const char *dbc) {
    enum { VERSION, DBC, SEND, RECEIVE, KEYS };
    Node root = yaml_document_get_root_node(&map->tree), key[KEYS] = {0};
    // The version comes first: a later one may have other keys.
    for (int i = 0; i < pairs(root); i++) {
        double version = 0;
        if (strcasecmp(text_of(key_at(map, root, i)), "version") == 0 &&
            !(number_parse(text_of(value_at(map, root, i)), &version) &&
              version == CAN_MAP_VERSION))
            return refuse(
                map, key_at(map, root, i),
                "this Trackrod reads maps of version 1; for a later one, update Trackrod");
    }
    if (!read_keys(map, root, "version|dbc|send|receive", key))
        return false;
    char named[PATH_MAX];
    if (!dbc && !strpbrk(text_of(key[DBC]), "/."))
        return refuse(map, key[DBC], "name the DBC file, as in `dbc: ecu.dbc`");
    if (!dbc &&
        !file_resolve("DBC", text_of(key[DBC]), &(FileChain){map->path, NULL}, named, map->problem))
        return fail_at(map, key[DBC]);
    return dbc_read(dbc ? dbc : named, &map->plan->dbc, map->problem) &&
           read_routes(map, CAN_SEND, key[SEND]) && read_routes(map, CAN_RECEIVE, key[RECEIVE]) &&
           (map->plan->routes > 0 ||
            refuse(map, root, "nothing is mapped; list messages under `send` or `receive`"));
}

static bool parse(Map *map) {
    size_t size = 0;
    int line = 1;
    char *text = file_read(map->path, MOST_YAML_BYTES, &size, map->problem);
    if (!text)
        return false;
    bool ok = yaml_text_parse(text, size, &(size_t){0}, &map->tree, &line, map->problem);
    free(text);
    return ok || problem_prefix(map->problem, "%s:%d: ", map->path, line);
}

bool map_read(const char *path, const char *dbc, CanPlan *plan, Problem *problem) {
    Map map = {.path = path, .plan = plan, .problem = problem};
    if (!parse(&map))
        return false;
    bool ok = read_root(&map, dbc);
    yaml_document_delete(&map.tree);
    return ok;
}

bool map_is_one(const char *path) {
    Map map = {.path = path, .problem = &(Problem){.text = ""}};
    if (!parse(&map))
        return false;
    Node root = yaml_document_get_root_node(&map.tree);
    bool is_one = false;
    for (int i = 0; i < pairs(root); i++)
        is_one |= word_index("dbc|send|receive", text_of(key_at(&map, root, i))) >= 0;
    yaml_document_delete(&map.tree);
    return is_one;
}

bool dbc_read(const char *path, Dbc *dbc, Problem *problem) {
    size_t size = 0;
    char *text = file_read(path, MOST_DBC_BYTES, &size, problem);
    bool ok = text && dbc_parse(path, text, size, dbc, problem);
    free(text);
    return ok;
}
