// A DBC file: the messages of one CAN bus, and where each signal lies in them.
#pragma once

#include "problem.h"

#include <stddef.h>
#include <stdint.h>

enum { MOST_DBC_BYTES = 32 << 20, MOST_CAN_BYTES = 64, CAN_MAP_VERSION = 1 };

typedef enum { DBC_UNSIGNED, DBC_SIGNED, DBC_FLOAT, DBC_DOUBLE } DbcType;

typedef enum { DBC_CLASSIC, DBC_FD, DBC_J1939 } DbcFormat;

typedef struct {
    uint64_t least, most;
} DbcRange;

typedef struct {
    double raw;
    char *word;
} DbcChoice;

// A string attribute, with the line to blame for it.
typedef struct {
    char *text;
    int line;
} DbcText;

typedef struct {
    char *name, *unit;
    DbcText long_name; // Vector's tools cut `name` at 32 characters
    bool ambiguous;    // another in its message has the same name
    int line;
    int start, length; // in bits; the start is the lowest bit for Intel, the highest for Motorola
    bool motorola;
    DbcType type;
    double factor, offset;
    double least, most; // no limits unless least < most
    double start_value; // raw

    // It is in a frame only while the signal numbered `multiplexer` is, with a value in a range.
    bool is_multiplexer;
    int multiplexer; // -1 if it is always there
    DbcRange *range;
    int ranges;

    DbcChoice *choice;
    int choices;
    DbcText send, receive, check; // Trackrod's own attributes
} DbcSignal;

typedef struct {
    char *name;
    DbcText long_name;
    int line;
    uint32_t key; // the number by which the file refers to it
    uint32_t id;
    bool extended;
    int size;
    double cycle_ms, format, fast_data;      // attributes; `format` is a DbcFormat
    double timeout_ms, data_id, counter_max; // Trackrod's own; negative if not given
    DbcSignal *signal;
    int signals;
} DbcMessage;

typedef struct {
    char *path;
    DbcMessage *message;
    int messages;
} Dbc;

// Problems begin with the path and line. The result needs dbc_free even after a failure.
bool dbc_parse(const char *path, const char *text, size_t size, Dbc *dbc, Problem *problem);
void dbc_free(Dbc *dbc);

// By short or long name. Each returns NULL with a suggestion.
const DbcMessage *dbc_find_message(const Dbc *dbc, const char *name, Problem *problem);
const DbcSignal *dbc_find_signal(const DbcMessage *message, const char *name, Problem *problem);

// A long J1939 message is not one FD frame, but several classic ones.
static inline bool dbc_is_fd(const DbcMessage *message) {
    return message->format == DBC_FD || (message->size > 8 && message->format != DBC_J1939);
}
