#include "can/field.h"

#include <float.h>
#include <math.h>

// Where bit `i` of the value lies, counting from the low bit of byte 0. A Motorola signal runs
// down each byte from its start bit, and on into the top of the next.
static int place(const DbcSignal *signal, int i) {
    return signal->motorola ? ((signal->start ^ 7) + signal->length - 1 - i) ^ 7
                            : signal->start + i;
}

bool field_fits(const DbcMessage *message, const DbcSignal *signal, Problem *problem) {
    const char *name = signal->name;
    if (signal->length < 1 || signal->length > 64)
        return problem_set(problem, "%s has %d bits; 1 to 64 can be mapped", name, signal->length);
    int last = place(signal, signal->motorola ? 0 : signal->length - 1) / 8;
    if (last >= message->size)
        return problem_set(problem,
                           "%s needs %d bytes, but %s has %d; check its start bit and byte order",
                           name, last + 1, message->name, message->size);
    if (field_is_real(signal) && signal->length != (signal->type == DBC_FLOAT ? 32 : 64))
        return problem_set(problem, "%s has %d bits, but SIG_VALTYPE_ 1 takes 32 and 2 takes 64",
                           name, signal->length);
    if (!isnormal(signal->factor) || !isfinite(signal->offset))
        return problem_set(problem, "%s needs a finite offset and a factor other than 0", name);
    if (signal->ranges > 0 && signal->multiplexer < 0)
        return problem_set(problem, "%s is multiplexed, but no signal of %s is marked M", name,
                           message->name);
    return signal->multiplexer < 0 ||
           field_fits(message, &message->signal[signal->multiplexer], problem);
}

bool field_check(const DbcMessage *message, const DbcSignal *signal, Problem *problem) {
    if (signal->ambiguous)
        return problem_set(problem, "%s has more than one %s; rename one in a copy of the DBC",
                           message->name, signal->name);
    return field_fits(message, signal, problem);
}

uint64_t field_read(const DbcSignal *signal, const uint8_t *data) {
    uint64_t bits = 0;
    for (int i = 0; i < signal->length; i++) {
        int at = place(signal, i);
        bits |= (uint64_t)(data[at / 8] >> at % 8 & 1) << i;
    }
    return bits;
}

void field_write(const DbcSignal *signal, uint64_t bits, uint8_t *data) {
    for (int i = 0; i < signal->length; i++) {
        int at = place(signal, i);
        data[at / 8] = (uint8_t)((data[at / 8] & ~(1U << at % 8)) | (bits >> i & 1) << at % 8);
    }
}

bool field_present(const DbcMessage *message, const DbcSignal *signal, const uint8_t *data) {
    if (signal->multiplexer < 0)
        return true;
    const DbcSignal *multiplexer = &message->signal[signal->multiplexer];
    uint64_t page = field_read(multiplexer, data);
    for (int i = 0; i < signal->ranges; i++)
        if (page >= signal->range[i].least && page <= signal->range[i].most)
            return field_present(message, multiplexer, data);
    return false;
}

typedef union {
    uint32_t bits;
    float value;
} Single;

typedef union {
    uint64_t bits;
    double value;
} Double;

static double field_raw(const DbcSignal *signal, uint64_t bits) {
    if (signal->type == DBC_FLOAT)
        return (Single){.bits = (uint32_t)bits}.value;
    if (signal->type == DBC_DOUBLE)
        return (Double){.bits = bits}.value;
    if (signal->type == DBC_SIGNED && bits > field_mask(signal) >> 1)
        return -(double)(~bits & field_mask(signal)) - 1;
    return (double)bits;
}

uint64_t field_bits_of_raw(const DbcSignal *signal, double raw) {
    if (signal->type == DBC_FLOAT)
        return (Single){.value = (float)fmin(fmax(raw, -FLT_MAX), FLT_MAX)}.bits;
    if (signal->type == DBC_DOUBLE)
        return (Double){.value = raw}.bits;
    bool is_signed = signal->type == DBC_SIGNED;
    uint64_t mask = field_mask(signal), greatest = mask >> is_signed;
    double beyond = ldexp(1, signal->length - is_signed), whole = round(raw);
    if (whole >= beyond)
        return greatest;
    if (whole >= 0)
        return (uint64_t)whole;
    if (!is_signed)
        return 0;
    return whole > -beyond ? (uint64_t)(int64_t)whole & mask : greatest + 1;
}

uint64_t field_start_bits(const DbcSignal *signal) {
    // Tools write a negative start value either as such or as its bit pattern.
    DbcSignal as_written = *signal;
    if (signal->type == DBC_SIGNED && signal->start_value > 0)
        as_written.type = DBC_UNSIGNED;
    return field_bits_of_raw(&as_written, signal->start_value);
}

double field_decode(const DbcSignal *signal, uint64_t bits) {
    return field_raw(signal, bits) * signal->factor + signal->offset;
}

uint64_t field_encode(const DbcSignal *signal, double value) {
    if (isnan(value))
        return field_start_bits(signal);
    if (signal->least < signal->most)
        value = fmin(fmax(value, signal->least), signal->most);
    return field_bits_of_raw(signal, (value - signal->offset) / signal->factor);
}
