#include "nearest.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST = 96, EDIT = 4 };

static int least(int a, int b) {
    return a < b ? a : b;
}

// Levenshtein's distance, with a swap of neighbours as one edit (optimal string alignment).
static int edits(const char *a, const char *b) {
    int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int cost[LONGEST + 1][LONGEST + 1];
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best =
                least(cost[i - 1][j - 1] + differs, 1 + least(cost[i - 1][j], cost[i][j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = least(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

// A name that lacks or adds only a unit ("lock" for "lock_deg") is one edit away.
static int distance(const char *typed, const char *known) {
    size_t shared = 0;
    while (typed[shared] && typed[shared] == known[shared])
        shared++;
    int suffixed =
        (!typed[shared] && known[shared] == '_') || (!known[shared] && typed[shared] == '_');
    return EDIT * (suffixed ? 1 : edits(typed, known));
}

Nearest nearest_to(const char *typed) {
    return (Nearest){.typed = typed, .distance = INT_MAX};
}

void nearest_offer(Nearest *nearest, const char *candidate) {
    int best = distance(nearest->typed, candidate);
    for (const char *dot = strchr(candidate, '.'); dot; dot = strchr(dot + 1, '.'))
        best = least(best, distance(nearest->typed, dot + 1) + 1);
    if (best < nearest->distance) {
        nearest->distance = best;
        snprintf(nearest->best, sizeof nearest->best, "%s", candidate);
    }
}
