// The one-byte checksums that ECUs expect.
#pragma once

#include <stdint.h>

typedef enum {
    CHECKSUM_XOR,
    CHECKSUM_SUM,
    CHECKSUM_J1850,
    CHECKSUM_J1850_ZERO,
    CHECKSUM_H2F,
} ChecksumKind;
#define CHECKSUM_WORDS "xor|sum|crc8_j1850|crc8_j1850_zero|crc8_h2f"

typedef struct {
    ChecksumKind kind;
    uint16_t data_id;
    int data_id_bytes; // 0 to 2
} Checksum;

// Covers the data id, low byte first, and then all the data but byte number `own`.
uint8_t checksum_of(const Checksum *checksum, const uint8_t *data, int size, int own);
