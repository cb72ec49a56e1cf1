// Dotted keys, such as vehicle.steering.lock_deg, and the table rows that they name.
#pragma once

#include "parameter.h"
#include "problem.h"

enum { KEY_SIZE = 128 };

// A parameter or group within a document's struct.
typedef struct {
    char key[KEY_SIZE];
    const Parameter *row;        // NULL for the whole document
    const ParameterTable *table; // NULL for a plain parameter
    size_t offset;
} Slot;

static inline Slot slot_root(const ParameterTable *table) {
    return (Slot){.table = table};
}

Slot slot_child(const Slot *group, const Parameter *row);

// Follows a dotted key down from a group. Letter case does not matter, and a hyphen or a space
// stands for an underscore. The problem suggests the nearest key.
bool slot_find(const Slot *group, const char *key, Slot *slot, Problem *problem);

// Calls `visit` for everything below a group, each group before its contents, until one says stop.
typedef bool (*SlotVisitor)(void *context, const Slot *slot);
bool slots_visit(const Slot *group, SlotVisitor visit, void *context);

// True if `key` is `group` or lies below it.
bool key_within(const char *key, const char *group);

// Its dots, up to more than any true key has.
enum { DEEPEST_KEY = 8 };
static inline int key_depth(const char *key) {
    int dots = 0;
    for (; *key && dots < DEEPEST_KEY; key++)
        dots += *key == '.';
    return dots;
}
