// The statements of a DBC file. A layout that cannot be used is refused only once it is mapped:
// real files have such messages, and their users cannot edit them.
#include "can/dbc_reader.h"
#include "can/grow.h"

#include <linux/can.h>
#include <math.h>
#include <search.h>

enum { MOST_BITS = 1 << 20, DEEPEST_MULTIPLEXING = 8, MOST_RANGES = 256, MOST_CHOICES = 65536 };

typedef struct {
    uint32_t key;     // of a message
    const char *name; // of a signal in it; empty for the message itself
    int number;
} IndexEntry;

static int by_key_and_name(const void *one, const void *other) {
    const IndexEntry *a = one, *b = other;
    return a->key == b->key ? strcmp(a->name, b->name) : a->key < b->key ? -1 : 1;
}

// Its place in its array, or -1.
static int index_find(const DbcReader *reader, uint32_t key, const char *name) {
    IndexEntry **found = tfind(&(IndexEntry){key, name, 0}, &reader->index, by_key_and_name);
    return found ? (*found)->number : -1;
}

static void index_add(DbcReader *reader, IndexEntry entry) {
    IndexEntry *kept = malloc(sizeof entry);
    if (!kept || !tsearch(memcpy(kept, &entry, sizeof entry), &reader->index, by_key_and_name))
        abort();
}

DbcMessage *dbc_read_message_key(DbcReader *reader) {
    int number = index_find(reader, lexer_whole(&reader->lexer, "the id", UINT32_MAX), "");
    return number < 0 ? NULL : &reader->dbc->message[number];
}

DbcSignal *dbc_read_signal_name(DbcReader *reader, DbcMessage *message) {
    char name[TOKEN_SIZE];
    lexer_take(&reader->lexer, TOKEN_WORD, "a signal's name", name);
    int number = message && *name ? index_find(reader, message->key, name) : -1;
    return number < 0 ? NULL : &message->signal[number];
}

static void read_message(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    Dbc *dbc = reader->dbc;
    char name[TOKEN_SIZE];
    uint32_t key = lexer_whole(lexer, "the id", UINT32_MAX);
    lexer_take(lexer, TOKEN_WORD, "a name", name);
    lexer_require(lexer, ":");
    int size = (int)lexer_whole(lexer, "the size in bytes", MOST_BITS / 8);
    reader->open = NULL;
    reader->discarding = strcmp(name, "VECTOR__INDEPENDENT_SIG_MSG") == 0;
    if (reader->discarding)
        return;
    int twin = index_find(reader, key, "");
    if (twin >= 0)
        lexer_fail(lexer, reader->line, "%s has the id of %s on line %d; keep one", name,
                   dbc->message[twin].name, dbc->message[twin].line);
    if ((key & ~CAN_EFF_FLAG) > CAN_EFF_MASK)
        lexer_fail(lexer, reader->line,
                   "the id of %s has over 29 bits; an extended id is written plus 2147483648",
                   name);
    if (dbc->messages == MOST_MESSAGES)
        lexer_fail(lexer, reader->line, "over %d messages; export only one bus", MOST_MESSAGES);
    if (lexer->failed)
        return;
    reader->open = APPEND(dbc->message, dbc->messages);
    *reader->open = (DbcMessage){.name = text_copy(name),
                                 .line = reader->line,
                                 .key = key,
                                 .id = key & CAN_EFF_MASK,
                                 .extended = key > CAN_SFF_MASK,
                                 .size = size};
    dbc_attributes_unset(reader->open);
    index_add(reader, (IndexEntry){key, "", dbc->messages - 1});
}

// M is a multiplexer, m3 is there while its multiplexer is 3, and m3M is both.
static bool read_multiplexing(Lexer *lexer, DbcSignal *signal, uint64_t *page) {
    if (lexer->kind != TOKEN_WORD)
        return false;
    char *rest = lexer->text;
    bool paged = rest[0] == 'm' && rest[1] >= '0' && rest[1] <= '9';
    if (paged)
        *page = strtoull(rest + 1, &rest, 10);
    signal->is_multiplexer = strcasecmp(rest, "M") == 0;
    if (*rest && !signal->is_multiplexer)
        lexer_expected(lexer, "':', or M or m0 for multiplexing");
    lexer_advance(lexer);
    return paged;
}

static void read_layout(Lexer *lexer, DbcSignal *signal) {
    signal->start = (int)lexer_whole(lexer, "the start bit", MOST_BITS);
    lexer_require(lexer, "|");
    signal->length = (int)lexer_whole(lexer, "the length", MOST_BITS);
    lexer_require(lexer, "@");
    signal->motorola = lexer_whole(lexer, "the byte order", 1) == 0;
    signal->type = lexer_accept(lexer, "-") ? DBC_SIGNED : DBC_UNSIGNED;
    if (signal->type == DBC_UNSIGNED && !lexer_accept(lexer, "+"))
        lexer_expected(lexer, "'+' or '-'");
    lexer_require(lexer, "(");
    signal->factor = lexer_number(lexer, "the factor");
    lexer_require(lexer, ",");
    signal->offset = lexer_number(lexer, "the offset");
    lexer_require(lexer, ")");
    lexer_require(lexer, "[");
    signal->least = lexer_number(lexer, "the minimum");
    lexer_require(lexer, "|");
    signal->most = lexer_number(lexer, "the maximum");
    lexer_require(lexer, "]");
}

static void read_signal(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    DbcMessage *message = reader->open;
    DbcSignal signal = {.line = reader->line, .multiplexer = -1, .start_value = NAN};
    char name[TOKEN_SIZE], unit[TOKEN_SIZE];
    uint64_t page = 0;
    lexer_take(lexer, TOKEN_WORD, "a name", name);
    bool paged = read_multiplexing(lexer, &signal, &page);
    lexer_require(lexer, ":");
    read_layout(lexer, &signal);
    lexer_take(lexer, TOKEN_STRING, "a quoted unit", unit);
    if (strpbrk(unit, "\r\n"))
        lexer_fail(lexer, reader->line, "the unit of %s lacks its closing \"", name);
    if (!message && !reader->discarding)
        lexer_fail(lexer, reader->line, "%s is in no message; put it below a BO_ line", name);
    if (message && message->signals == MOST_SIGNALS)
        lexer_fail(lexer, reader->line, "over %d signals in one message; split it", MOST_SIGNALS);
    if (!message || lexer->failed)
        return;
    signal.name = text_copy(name);
    signal.unit = text_copy(unit);
    int twin = index_find(reader, message->key, name);
    if (twin >= 0)
        signal.ambiguous = message->signal[twin].ambiguous = true;
    else
        index_add(reader, (IndexEntry){message->key, signal.name, message->signals});
    if (paged)
        *APPEND(signal.range, signal.ranges) = (DbcRange){page, page};
    *APPEND(message->signal, message->signals) = signal;
}

static void read_choices(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    if (!lexer_sees_number(lexer)) // those of an environment variable
        return;
    DbcSignal *signal = dbc_read_signal_name(reader, dbc_read_message_key(reader));
    while (signal && lexer_sees_number(lexer)) {
        char word[TOKEN_SIZE];
        double raw = lexer_number(lexer, "a value");
        lexer_take(lexer, TOKEN_STRING, "a quoted meaning", word);
        if (signal->choices == MOST_CHOICES)
            lexer_fail(lexer, reader->line, "%s has over %d named values; remove its VAL_",
                       signal->name, MOST_CHOICES);
        *APPEND(signal->choice, signal->choices) = (DbcChoice){raw, text_copy(word)};
    }
}

static void read_type(DbcReader *reader) {
    DbcSignal *signal = dbc_read_signal_name(reader, dbc_read_message_key(reader));
    lexer_accept(&reader->lexer, ":");
    uint32_t type = lexer_whole(&reader->lexer, "the type", 2);
    if (signal && type > 0)
        signal->type = type == 1 ? DBC_FLOAT : DBC_DOUBLE;
}

static void read_ranges(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    DbcMessage *message = dbc_read_message_key(reader);
    DbcSignal *signal = dbc_read_signal_name(reader, message);
    DbcSignal *multiplexer = dbc_read_signal_name(reader, message);
    if (!signal || !multiplexer)
        return;
    multiplexer->is_multiplexer = true;
    if (signal->multiplexer < 0)
        signal->ranges = 0;
    signal->multiplexer = (int)(multiplexer - message->signal);
    do {
        if (signal->ranges == MOST_RANGES)
            lexer_fail(lexer, reader->line, "%s is on over %d ranges of pages; join some",
                       signal->name, MOST_RANGES);
        DbcRange *range = APPEND(signal->range, signal->ranges);
        range->least = lexer_whole(lexer, "a range's start", UINT32_MAX);
        lexer_require(lexer, "-");
        range->most = lexer_whole(lexer, "a range's end", UINT32_MAX);
    } while (lexer_accept(lexer, ","));
}

// The list names other statements, so only these can end it.
static void skip_symbols(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    while (lexer->kind != TOKEN_END && !lexer_sees(lexer, "BS_") && !lexer_sees(lexer, "BU_") &&
           !lexer_sees(lexer, "BO_"))
        lexer_advance(lexer);
}

// What it is about may stand on a line of its own, and look like a statement.
static void skip_comment(DbcReader *reader) {
    lexer_advance(&reader->lexer);
}

typedef struct {
    const char *keyword;
    void (*read)(DbcReader *reader); // as far as matters
    bool one_line;
    const char *form;
} Statement;

static const Statement statements[] = {
    {"SG_", read_signal, true, "SG_ Speed : 0|16@1+ (0.01,0) [0|655] \"km/h\" Receiver"},
    {"BO_", read_message, true, "BO_ 256 Name: 8 Sender"},
    {"BA_", dbc_read_attribute, false, "BA_ \"GenMsgCycleTime\" BO_ 256 10;"},
    {"BA_DEF_", dbc_read_definition, false, "BA_DEF_ BO_ \"GenMsgCycleTime\" INT 0 1000;"},
    {"BA_DEF_DEF_", dbc_read_default, false, "BA_DEF_DEF_ \"GenMsgCycleTime\" 100;"},
    {"VAL_", read_choices, false, "VAL_ 256 Signal 0 \"Off\" 1 \"On\";"},
    {"SIG_VALTYPE_", read_type, false, "SIG_VALTYPE_ 256 Signal : 1;"},
    {"SG_MUL_VAL_", read_ranges, false, "SG_MUL_VAL_ 256 Signal Multiplexer 1-1, 4-6;"},
    {"CM_", skip_comment, false, ""},
    {"NS_", skip_symbols, false, ""},
};

static const Statement *statement_at(const Lexer *lexer) {
    static const char *const unneeded[] = {"VERSION",
                                           "BS_",
                                           "BU_",
                                           "VAL_TABLE_",
                                           "BO_TX_BU_",
                                           "SIG_GROUP_",
                                           "EV_",
                                           "ENVVAR_DATA_",
                                           "EV_DATA_",
                                           "BA_DEF_REL_",
                                           "BA_DEF_DEF_REL_",
                                           "BA_REL_",
                                           "SGTYPE_",
                                           "SGTYPE_VAL_",
                                           "SIG_TYPE_REF_",
                                           "SIGTYPE_VALTYPE_",
                                           "BA_SGTYPE_",
                                           "NS_DESC_",
                                           "BA_DEF_SGTYPE_",
                                           "CAT_DEF_",
                                           "CAT_",
                                           "FILTER"};
    static const Statement skipped = {.form = ""};
    for (size_t i = 0; i < sizeof statements / sizeof *statements; i++)
        if (lexer_sees(lexer, statements[i].keyword))
            return &statements[i];
    for (size_t i = 0; i < sizeof unneeded / sizeof *unneeded; i++)
        if (lexer_sees(lexer, unneeded[i]))
            return &skipped;
    return NULL;
}

static bool at_statement(const Lexer *lexer) {
    return lexer->begins_line && statement_at(lexer);
}

// Semicolons are often missing, so the next keyword that begins a line ends a statement too.
static void skip_rest(Lexer *lexer, bool one_line) {
    bool listing = false; // receivers may run on after a comma
    while (lexer->kind != TOKEN_END && !at_statement(lexer) &&
           !(one_line && lexer->begins_line && !listing) && !lexer_accept(lexer, ";")) {
        if (one_line && (lexer_sees(lexer, "SG_") || lexer_sees(lexer, "BO_")))
            return;
        listing = lexer_sees(lexer, ",");
        lexer_advance(lexer);
    }
    while (lexer_accept(lexer, ";"))
        continue;
}

static void link_multiplexers(Lexer *lexer, DbcMessage *message) {
    int top = -1;
    for (int i = message->signals; i-- > 0;)
        if (message->signal[i].is_multiplexer && message->signal[i].ranges == 0)
            top = i;
    for (int i = 0; i < message->signals; i++)
        if (message->signal[i].ranges > 0 && message->signal[i].multiplexer < 0)
            message->signal[i].multiplexer = top;
    for (int i = 0; i < message->signals; i++) {
        int at = i;
        for (int depth = 0; at >= 0 && depth <= DEEPEST_MULTIPLEXING; depth++)
            at = message->signal[at].multiplexer;
        if (at >= 0)
            lexer_fail(lexer, message->signal[i].line,
                       "the multiplexers of %s form a circle, or are over %d deep; see SG_MUL_VAL_",
                       message->signal[i].name, DEEPEST_MULTIPLEXING);
    }
}

static void read_statement(DbcReader *reader) {
    Lexer *lexer = &reader->lexer;
    const Statement *statement = statement_at(lexer);
    if (!statement) {
        lexer_fail(lexer, lexer->line,
                   "'%.*s' begins no DBC statement, as BO_ or SG_ would; mend or remove the line",
                   (int)strcspn(lexer->text, "\r\n"), lexer->text);
        return;
    }
    reader->line = lexer->line;
    lexer->form = statement->form;
    lexer_advance(lexer);
    if (statement->read)
        statement->read(reader);
    if (statement->read != skip_symbols)
        skip_rest(lexer, statement->one_line);
}

bool dbc_parse(const char *path, const char *text, size_t size, Dbc *dbc, Problem *problem) {
    *dbc = (Dbc){.path = text_copy(path)};
    DbcReader reader = {.dbc = dbc};
    dbc_attributes_start(&reader);
    lexer_start(&reader.lexer, path, text, size, problem);
    while (reader.lexer.kind != TOKEN_END)
        read_statement(&reader);
    tdestroy(reader.index, free);
    for (int i = 0; i < dbc->messages; i++) {
        dbc_apply_defaults(&reader, &dbc->message[i]);
        link_multiplexers(&reader.lexer, &dbc->message[i]);
    }
    if (dbc->messages == 0)
        lexer_fail(&reader.lexer, 1, "there is no message (BO_ line); is this the right file?");
    return !reader.lexer.failed;
}
