// The attributes of a DBC that bear on frames: Vector's customary ones, and Trackrod's own.
#include "can/dbc_reader.h"
#include "can/grow.h"
#include "nearest.h"

#include <math.h>

typedef enum { OF_MESSAGE, OF_SIGNAL } Holder;
typedef enum { AS_NUMBER, AS_FORMAT, AS_TEXT } Reading;

typedef struct {
    const char *name;
    Holder holder;
    Reading reading;
    size_t offset;
    double fallback; // without a default in the file
} Attribute;

static const Attribute attributes[] = {
    {"GenMsgCycleTime", OF_MESSAGE, AS_NUMBER, offsetof(DbcMessage, cycle_ms), 0},
    {"VFrameFormat", OF_MESSAGE, AS_FORMAT, offsetof(DbcMessage, format), DBC_CLASSIC},
    {"CANFD_BRS", OF_MESSAGE, AS_NUMBER, offsetof(DbcMessage, fast_data), 1},
    {"SystemMessageLongSymbol", OF_MESSAGE, AS_TEXT, offsetof(DbcMessage, long_name), 0},
    {"TrackrodTimeout", OF_MESSAGE, AS_NUMBER, offsetof(DbcMessage, timeout_ms), -1},
    {"TrackrodDataId", OF_MESSAGE, AS_NUMBER, offsetof(DbcMessage, data_id), -1},
    {"TrackrodCounterMax", OF_MESSAGE, AS_NUMBER, offsetof(DbcMessage, counter_max), -1},
    {"GenSigStartValue", OF_SIGNAL, AS_NUMBER, offsetof(DbcSignal, start_value), 0},
    {"SystemSignalLongSymbol", OF_SIGNAL, AS_TEXT, offsetof(DbcSignal, long_name), 0},
    {"TrackrodSend", OF_SIGNAL, AS_TEXT, offsetof(DbcSignal, send), 0},
    {"TrackrodReceive", OF_SIGNAL, AS_TEXT, offsetof(DbcSignal, receive), 0},
    {"TrackrodCheck", OF_SIGNAL, AS_TEXT, offsetof(DbcSignal, check), 0},
};
#define EACH_ATTRIBUTE(row) \
    const Attribute *row = attributes; \
    row < attributes + sizeof attributes / sizeof *attributes; \
    row++

static void *member(const void *holder, const Attribute *row) {
    return (char *)holder + row->offset;
}

static void *defaults(DbcReader *reader, const Attribute *row) {
    return row->holder == OF_MESSAGE ? (void *)&reader->message_defaults : &reader->signal_defaults;
}

void dbc_attributes_start(DbcReader *reader) {
    reader->format[3] = DBC_J1939; // as in Vector's templates
    reader->format[14] = reader->format[15] = DBC_FD;
    for (EACH_ATTRIBUTE(row))
        if (row->reading != AS_TEXT)
            *(double *)member(defaults(reader, row), row) = row->fallback;
}

void dbc_attributes_unset(DbcMessage *message) {
    for (EACH_ATTRIBUTE(row))
        if (row->holder == OF_MESSAGE && row->reading != AS_TEXT)
            *(double *)member(message, row) = NAN;
}

void dbc_apply_defaults(const DbcReader *reader, DbcMessage *message) {
    for (EACH_ATTRIBUTE(row)) {
        if (row->holder != OF_MESSAGE || row->reading == AS_TEXT)
            continue;
        double *value = member(message, row);
        if (isnan(*value))
            *value = *(double *)member(&reader->message_defaults, row);
    }
    for (int i = 0; i < message->signals; i++)
        if (isnan(message->signal[i].start_value))
            message->signal[i].start_value = reader->signal_defaults.start_value;
}

// Returns NULL for an attribute that needs nothing more.
static const Attribute *read_name(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    char name[TOKEN_SIZE];
    lexer_take(lexer, lexer->kind == TOKEN_WORD ? TOKEN_WORD : TOKEN_STRING, "a name", name);
    for (EACH_ATTRIBUTE(row))
        if (strcmp(name, row->name) == 0)
            return row;
    if (strcmp(name, "TrackrodVersion") == 0) {
        if (lexer_number(lexer, "a version") != CAN_MAP_VERSION)
            lexer_fail(lexer, reader->line,
                       "this Trackrod reads TrackrodVersion %d; for a later one, update Trackrod",
                       CAN_MAP_VERSION);
    } else if (strncasecmp(name, "Trackrod", strlen("Trackrod")) == 0) {
        Nearest nearest = nearest_to(name);
        for (EACH_ATTRIBUTE(row))
            nearest_offer(&nearest, row->name);
        lexer_fail(lexer, reader->line, "unknown attribute '%s'; did you mean '%s'?", name,
                   nearest.best);
    }
    return NULL;
}

static DbcFormat format_named(const char *name) {
    if (strstr(name, "FD"))
        return DBC_FD;
    return strstr(name, "J1939") ? DBC_J1939 : DBC_CLASSIC;
}

static double read_number(DbcReader *reader, const Attribute *row) {
    Lexer *lexer = &reader->lexer;
    if (lexer->kind != TOKEN_STRING) {
        double value = lexer_number(lexer, "a value");
        if (row->reading != AS_FORMAT)
            return value;
        return value >= 0 && value < MOST_FORMATS ? reader->format[(int)value] : DBC_CLASSIC;
    }
    char text[TOKEN_SIZE], *end = NULL;
    lexer_take(lexer, TOKEN_STRING, "a value", text);
    if (row->reading == AS_FORMAT)
        return format_named(text);
    double value = strtod(text, &end);
    if (*end || !isfinite(value))
        lexer_fail(lexer, reader->line, "%s must be a number", row->name);
    return *text ? value : row->fallback;
}

void dbc_read_definition(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    if (lexer->kind == TOKEN_WORD)
        lexer_advance(lexer);
    bool formats = strcmp(lexer->text, "VFrameFormat") == 0;
    lexer_advance(lexer);
    if (!formats || !lexer_accept(lexer, "ENUM"))
        return;
    for (int i = 0; i < MOST_FORMATS && lexer->kind == TOKEN_STRING; i++) {
        reader->format[i] = format_named(lexer->text);
        lexer_advance(lexer);
        lexer_accept(lexer, ",");
    }
}

void dbc_read_default(DbcReader *reader) {
    const Attribute *row = read_name(reader);
    if (row && row->reading != AS_TEXT)
        *(double *)member(defaults(reader, row), row) = read_number(reader, row);
}

void dbc_read_attribute(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    const Attribute *row = read_name(reader);
    if (!row)
        return;
    bool ours = strncmp(row->name, "Trackrod", strlen("Trackrod")) == 0;
    void *holder = NULL;
    if (lexer_accept(lexer, row->holder == OF_MESSAGE ? "BO_" : "SG_"))
        holder = dbc_read_message_key(reader);
    if (holder && row->holder == OF_SIGNAL)
        holder = dbc_read_signal_name(reader, holder);
    if (!holder) {
        if (ours)
            lexer_fail(lexer, reader->line, "%s names no %s above; check the id and the name",
                       row->name, row->holder == OF_MESSAGE ? "message (BO_)" : "signal (SG_)");
    } else if (row->reading == AS_TEXT) {
        char text[TOKEN_SIZE];
        lexer_take(lexer, TOKEN_STRING, "a quoted value", text);
        DbcText *value = member(holder, row);
        free(value->text);
        *value = (DbcText){*text ? text_copy(text) : NULL, reader->line};
    } else {
        *(double *)member(holder, row) = read_number(reader, row);
    }
}
