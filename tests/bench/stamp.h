// The time stamp in a state message, found without decoding it.
#pragma once

#include <err.h>
#include <string.h>

// Points to its eight bytes, the highest first.
static inline char *stamp_in(char *message, size_t size) {
    static const char key[] = "stamp_ns\xcf"; // MessagePack's uint 64
    char *found = memmem(message, size, key, strlen(key));
    if (!found)
        errx(1, "the message has no stamp");
    return found + strlen(key);
}
