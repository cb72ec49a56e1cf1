#include "nearest.h"
#include "signals.h"

#include <stdio.h>
#include <strings.h>

bool signal_find(const char *name, bool whole, SignalRef *found, Problem *problem) {
    if (problem && signal_find(name, whole, found, NULL)) // without the cost of suggestions
        return true;
    Nearest nearest = nearest_to(name);
    for (int id = 0; id < SIGNAL_COUNT; id++) {
        const SignalInfo *info = &signal_table[id];
        bool scalar = info->shape.count == 1;
        for (int element = whole && !scalar ? -1 : 0; element < info->shape.count; element++) {
            char column[64];
            bool part = !scalar && element >= 0;
            snprintf(column, sizeof column, "%s%s%s", info->name, part ? "." : "",
                     part ? info->shape.part[element] : "");
            *found = (SignalRef){id, element};
            if (strcasecmp(name, column) == 0)
                return true;
            if (problem)
                nearest_offer(&nearest, column);
        }
    }
    return problem &&
           problem_set(problem, "unknown signal '%.80s'; did you mean '%s'?", name, nearest.best);
}
