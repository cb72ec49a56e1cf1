#include "can/checksum.h"

static const struct {
    uint8_t polynomial;
    uint8_t inversion; // both the first value and the final exclusive-or
} kinds[] = {
    [CHECKSUM_J1850] = {0x1D, 0xFF},
    [CHECKSUM_J1850_ZERO] = {0x1D, 0},
    [CHECKSUM_H2F] = {0x2F, 0xFF},
};

static uint8_t add(ChecksumKind kind, uint8_t sum, uint8_t byte) {
    if (kind == CHECKSUM_SUM)
        return (uint8_t)(sum + byte);
    sum ^= byte;
    for (int bit = 0; kind != CHECKSUM_XOR && bit < 8; bit++)
        sum = (uint8_t)(sum << 1 ^ (sum & 0x80 ? kinds[kind].polynomial : 0));
    return sum;
}

uint8_t checksum_of(const Checksum *checksum, const uint8_t *data, int size, int own) {
    uint8_t sum = kinds[checksum->kind].inversion;
    for (int i = 0; i < checksum->data_id_bytes; i++)
        sum = add(checksum->kind, sum, (uint8_t)(checksum->data_id >> 8 * i));
    for (int i = 0; i < size; i++)
        if (i != own)
            sum = add(checksum->kind, sum, data[i]);
    return sum ^ kinds[checksum->kind].inversion;
}
