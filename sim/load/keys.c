#include "load/keys.h"

#include "nearest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

Slot slot_child(const Slot *group, const Parameter *row) {
    Slot slot = {.row = row,
                 .table = row->group ? row->group() : NULL,
                 .offset = group->offset + row->offset};
    char *end = stpcpy(slot.key, group->key);
    if (*group->key)
        *end++ = '.';
    stpcpy(stpcpy(end, row->name), units[row->unit].suffix); // the tables' own keys are short
    return slot;
}

// Returns what follows `word` in `typed`, or NULL if it does not begin with it.
static const char *after(const char *typed, const char *word) {
    for (; typed && *word; word++, typed++) {
        int letter = *typed == '-' || *typed == ' ' ? '_' : tolower((unsigned char)*typed);
        if (letter != *word)
            return NULL;
    }
    return typed;
}

static bool descend(const Slot *group, const char *key, Slot *slot) {
    for (size_t i = 0; group->table && i < group->table->count; i++) {
        const Parameter *row = &group->table->rows[i];
        const char *rest = after(after(key, row->name), units[row->unit].suffix);
        if (rest && (*rest == '\0' || *rest == '.')) {
            Slot child = *slot = slot_child(group, row);
            return *rest == '\0' || descend(&child, rest + 1, slot);
        }
    }
    return false;
}

typedef struct {
    Nearest nearest;
    size_t skip; // the group's own key
} Suggestion;

static bool offer(void *context, const Slot *slot) {
    Suggestion *suggestion = context;
    nearest_offer(&suggestion->nearest, slot->key + suggestion->skip);
    return true;
}

bool slot_find(const Slot *group, const char *key, Slot *slot, Problem *problem) {
    if (descend(group, key, slot))
        return true;
    Suggestion suggestion = {nearest_to(key), *group->key ? strlen(group->key) + 1 : 0};
    slots_visit(group, offer, &suggestion);
    return problem_set(problem, "unknown key '%.80s'%s%s; did you mean '%s'?", key,
                       *group->key ? " in " : "", group->key, suggestion.nearest.best);
}

bool slots_visit(const Slot *group, SlotVisitor visit, void *context) {
    for (size_t i = 0; group->table && i < group->table->count; i++) {
        Slot slot = slot_child(group, &group->table->rows[i]);
        if (!visit(context, &slot) || !slots_visit(&slot, visit, context))
            return false;
    }
    return true;
}

bool key_within(const char *key, const char *group) {
    size_t length = strlen(group);
    return length == 0 ||
           (strncmp(key, group, length) == 0 && (!key[length] || key[length] == '.'));
}
