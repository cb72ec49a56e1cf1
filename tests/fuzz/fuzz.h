// One harness for each parser. They write their files into the working folder.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *at;
    size_t size;
} Bytes;

// Each returns true if the product accepted the whole input, and aborts if it broke a promise.
typedef bool Harness(Bytes input);
Harness fuzz_tir, fuzz_crg, fuzz_dbc, fuzz_mcap, fuzz_csv, fuzz_yaml, fuzz_control, fuzz_template;

Harness *harness_named(const char *name);

// Takes the next part off an input. Parts stand between marks, as a mutation would spoil lengths.
Bytes take_part(Bytes *input);

// Returns the name.
const char *put_file(const char *name, Bytes contents);

// Runs a few ticks of the empty scenario with this setting; or, without a key, of this scenario.
bool drive(const char *key, const char *value);
