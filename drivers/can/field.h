// A signal's bits in a frame, and the numbers that they stand for.
#pragma once

#include "can/dbc.h"

// The rest of this file needs a signal that has passed the first. The second is for mapping it.
bool field_fits(const DbcMessage *message, const DbcSignal *signal, Problem *problem);
bool field_check(const DbcMessage *message, const DbcSignal *signal, Problem *problem);

uint64_t field_read(const DbcSignal *signal, const uint8_t *data);
void field_write(const DbcSignal *signal, uint64_t bits, uint8_t *data);

// Whether the frame's multiplexers select it.
bool field_present(const DbcMessage *message, const DbcSignal *signal, const uint8_t *data);

// "Raw" is the number before factor and offset. Going to bits rounds and saturates.
uint64_t field_bits_of_raw(const DbcSignal *signal, double raw);
uint64_t field_start_bits(const DbcSignal *signal);

// In the signal's own unit. Encoding also saturates at the DBC's minimum and maximum.
double field_decode(const DbcSignal *signal, uint64_t bits);
uint64_t field_encode(const DbcSignal *signal, double value);

static inline uint64_t field_mask(const DbcSignal *signal) {
    return signal->length >= 64 ? UINT64_MAX : (UINT64_C(1) << signal->length) - 1;
}

static inline bool field_is_real(const DbcSignal *signal) {
    return signal->type == DBC_FLOAT || signal->type == DBC_DOUBLE;
}
