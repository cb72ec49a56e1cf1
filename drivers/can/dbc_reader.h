// What the two halves of the DBC parser share.
#pragma once

#include "can/dbc.h"
#include "can/lexer.h"

enum { MOST_MESSAGES = 16384, MOST_SIGNALS = 4096, MOST_FORMATS = 64 };

typedef struct {
    Lexer lexer;
    Dbc *dbc;
    int line;                       // where the statement began
    DbcMessage *open;               // takes SG_ lines
    bool discarding;                // they belong to no frame
    void *index;                    // of messages and signals, for tsearch
    DbcFormat format[MOST_FORMATS]; // by the value of VFrameFormat
    DbcMessage message_defaults;
    DbcSignal signal_defaults;
} DbcReader;

// Each reads a reference. Editors leave references to deleted things behind: those give NULL.
DbcMessage *dbc_read_message_key(DbcReader *reader);
DbcSignal *dbc_read_signal_name(DbcReader *reader, DbcMessage *message);

// An attribute that is not given stays NaN until dbc_apply_defaults.
void dbc_attributes_start(DbcReader *reader);
void dbc_attributes_unset(DbcMessage *message);
void dbc_read_definition(DbcReader *reader);
void dbc_read_default(DbcReader *reader);
void dbc_read_attribute(DbcReader *reader);
void dbc_apply_defaults(const DbcReader *reader, DbcMessage *message);
