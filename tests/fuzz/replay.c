// fuzz_replay PARSER FILE...: the harnesses without libFuzzer. It names each file that is refused.
#include "fuzz.h"
#include "load/files.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **argument) {
    for (int i = 2; i < count; i++) {
        size_t size = 0;
        char *input = file_read(argument[i], 1 << 20, &size, &(Problem){0});
        if (!input || !harness_named(argument[1])((Bytes){(uint8_t *)input, size}))
            fprintf(stderr, "refused: %s\n", argument[i]);
        free(input);
    }
    return 0;
}
