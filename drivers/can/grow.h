// Allocation while loading, where running out of memory ends the program.
#pragma once

#include <stdlib.h>
#include <string.h>

// Makes room for a zeroed item after the first `count`, doubling at each power of two.
static inline void *array_grow(void *array, int count, size_t size) {
    if ((count & (count - 1)) == 0)
        array = reallocarray(array, count ? 2 * (size_t)count : 1, size);
    if (!array)
        abort();
    memset((char *)array + (size_t)count * size, 0, size);
    return array;
}

// Points to a new last item.
#define APPEND(array, count) \
    ((array) = array_grow(array, count, sizeof *(array)), &(array)[(count)++])

static inline char *text_copy(const char *text) {
    char *copy = strdup(text);
    if (!copy)
        abort();
    return copy;
}
