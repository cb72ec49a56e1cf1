#include "words.h"

#include <string.h>

const char *word_at(const char *words, int index, int *length) {
    for (; index > 0; index--) {
        words = strchr(words, '|');
        if (!words)
            return NULL;
        words++;
    }
    *length = (int)strcspn(words, "|");
    return words;
}

int word_index(const char *words, const char *text) {
    int length = 0;
    const char *word = NULL;
    for (int i = 0; text && (word = word_at(words, i, &length)); i++)
        if (strncasecmp(word, text, (size_t)length) == 0 && text[length] == '\0')
            return i;
    return -1;
}
