// Lists of words written as "a|b|c".
#pragma once

// Points to word number `index` and gives its length, or returns NULL past the last.
const char *word_at(const char *words, int index, int *length);

// The number of the word that `text` is, in any letter case; else -1, also for NULL.
int word_index(const char *words, const char *text);
