#include "mcap/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

// Each damaged place costs a block, and there may be one every few bytes.
enum { MOST_RECORD = 64 << 20, SEARCH_BLOCK = 4096 };

// In a chunk's body: where the name of its compression stands, and where its records begin.
enum { CHUNK_COMPRESSION = 28, CHUNK_HEAD = 44 };
static const char zstd_name[8] = "\4\0\0\0zstd";

// Reading past its end gives zeros, and marks it.
typedef struct {
    const unsigned char *at;
    size_t left;
    bool overrun;
} Cursor;

typedef struct {
    uint64_t offset, size, end_time; // a size of 0 stands for a damaged stretch
    unsigned channels;               // a bit for each that the index after it lists
    bool skipped;
} ChunkPlace;

typedef struct {
    unsigned char *bytes;
    size_t room;
} Buffer;

struct McapReader {
    int fd;
    char *library, *schema[MCAP_MOST_CHANNELS], *topic[MCAP_MOST_CHANNELS];
    unsigned schema_of[MCAP_MOST_CHANNELS];
    bool complete;
    ChunkPlace *chunk;
    size_t chunks, next_chunk;
    Buffer record, plain;
    Cursor messages;
};

static Cursor take(Cursor *from, uint64_t size) {
    Cursor part = {from->at, size <= from->left ? size : 0, size > from->left};
    from->overrun |= part.overrun;
    from->at += part.left;
    from->left -= part.left;
    return part;
}

static uint64_t take_number(Cursor *from, size_t size) {
    uint64_t value = 0;
    Cursor part = take(from, size);
    if (!part.overrun)
        memcpy(&value, part.at, size);
    return value;
}

static void take_text(Cursor *from, char **text) {
    Cursor part = take(from, take_number(from, 4));
    free(*text);
    *text = strndup((const char *)part.at, part.left);
}

// It never shrinks: a new size for each chunk would leave the heap ever fuller of holes.
static bool reserve(Buffer *buffer, uint64_t size) {
    if (size < buffer->room)
        return true;
    unsigned char *grown = size <= MOST_RECORD ? realloc(buffer->bytes, size + 1) : NULL;
    if (grown)
        *buffer = (Buffer){grown, size + 1};
    return grown != NULL;
}

static bool load(McapReader *reader, uint64_t offset, uint64_t size, Cursor *body) {
    bool fits = reserve(&reader->record, size);
    *body = (Cursor){reader->record.bytes, size, false};
    return fits && pread(reader->fd, reader->record.bytes, size, (off_t)offset) == (ssize_t)size;
}

static void add_chunk(McapReader *reader, ChunkPlace place) {
    // Doubling: it is full whenever the count is a power of two.
    if ((reader->chunks & (reader->chunks - 1)) == 0)
        reader->chunk = reallocarray(reader->chunk, 2 * reader->chunks + 1, sizeof *reader->chunk);
    if (!reader->chunk)
        abort();
    reader->chunk[reader->chunks++] = place;
}

static bool note_chunk(McapReader *reader, uint64_t offset, uint64_t size) {
    Cursor body;
    if (!load(reader, offset, CHUNK_HEAD, &body))
        return false;
    take(&body, 8);
    uint64_t end_time = take_number(&body, 8);
    take(&body, CHUNK_HEAD - 3 * 8);
    if (size <= CHUNK_HEAD || take_number(&body, 8) != size - CHUNK_HEAD)
        return false;
    add_chunk(reader, (ChunkPlace){offset, size, .end_time = end_time});
    return true;
}

static bool note_index(McapReader *reader, uint64_t offset, uint64_t size) {
    Cursor body;
    if (!load(reader, offset, 2 + 4, &body))
        return false;
    uint64_t id = take_number(&body, 2) % MCAP_MOST_CHANNELS;
    if (reader->chunks > 0)
        reader->chunk[reader->chunks - 1].channels |= 1U << id;
    return 2 + 4 + take_number(&body, 4) == size;
}

static bool note_declaration(McapReader *reader, int opcode, Cursor body) {
    if (opcode == MCAP_HEADER) {
        take_text(&body, &reader->library); // the profile
        take_text(&body, &reader->library);
        return !body.overrun;
    }
    uint64_t id = take_number(&body, 2) % MCAP_MOST_CHANNELS;
    for (int i = 0; opcode == MCAP_SCHEMA && i < 3; i++) // name, encoding, and then the schema
        take_text(&body, &reader->schema[id]);
    if (opcode == MCAP_CHANNEL) {
        reader->schema_of[id] = take_number(&body, 2) % MCAP_MOST_CHANNELS;
        take_text(&body, &reader->topic[id]);
    }
    return !body.overrun;
}

// Returns false for a record that our writer cannot have put here.
static bool note_record(McapReader *reader, int opcode, uint64_t offset, uint64_t size) {
    Cursor body;
    switch (opcode) {
    case MCAP_HEADER:
    case MCAP_SCHEMA:
    case MCAP_CHANNEL:
        return reader->chunks == 0 && load(reader, offset, size, &body) &&
               note_declaration(reader, opcode, body);
    case MCAP_CHUNK:
        return note_chunk(reader, offset, size);
    case MCAP_MESSAGE_INDEX:
        return note_index(reader, offset, size);
    case MCAP_DATA_END:
        return reader->complete = size == 4;
    default:
        return false;
    }
}

// Where the first chunk after `offset` seems to begin, or else the end of the file.
static uint64_t find_chunk(McapReader *reader, uint64_t offset, uint64_t file_size) {
    const uint64_t lead = MCAP_RECORD_HEAD + CHUNK_COMPRESSION;
    for (uint64_t from = offset + 1 + lead; from < file_size;
         from += SEARCH_BLOCK - sizeof zstd_name) {
        Cursor block;
        if (!load(reader, from, file_size - from < SEARCH_BLOCK ? file_size - from : SEARCH_BLOCK,
                  &block))
            break;
        const unsigned char *name = memmem(block.at, block.left, zstd_name, sizeof zstd_name);
        if (name)
            return from + (uint64_t)(name - block.at) - lead;
    }
    return file_size;
}

static bool scan(McapReader *reader, uint64_t file_size, Problem *problem) {
    unsigned char head[MCAP_RECORD_HEAD];
    if (pread(reader->fd, head, MCAP_MAGIC_SIZE, 0) != MCAP_MAGIC_SIZE ||
        memcmp(head, MCAP_MAGIC, MCAP_MAGIC_SIZE) != 0)
        return problem_set(problem, "this is no MCAP file");
    uint64_t offset = MCAP_MAGIC_SIZE;
    while (!reader->complete && offset + sizeof head <= file_size &&
           pread(reader->fd, head, sizeof head, (off_t)offset) == sizeof head) {
        uint64_t size = take_number(&(Cursor){head + 1, 8, false}, 8), body = offset + sizeof head;
        if (size <= file_size - body && note_record(reader, head[0], body, size)) {
            offset = body + size;
            continue;
        }
        uint64_t next = find_chunk(reader, offset, file_size);
        if (next < file_size)
            add_chunk(reader, (ChunkPlace){body, 0, .end_time = mcap_end_time(reader)});
        offset = next;
    }
    return true;
}

bool mcap_is_at(const char *path) {
    char magic[MCAP_MAGIC_SIZE];
    struct stat status;
    int fd =
        stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (fd < 0)
        return false;
    bool found = read(fd, magic, sizeof magic) == sizeof magic &&
                 memcmp(magic, MCAP_MAGIC, sizeof magic) == 0;
    close(fd);
    return found;
}

McapReader *mcap_open(const char *path, Problem *problem) {
    McapReader *reader = calloc(1, sizeof *reader);
    struct stat status;
    if (!reader)
        abort();
    reader->fd = open(path, O_RDONLY | O_CLOEXEC);
    if (reader->fd < 0 || fstat(reader->fd, &status) != 0)
        problem_set(problem, "%s", strerror(errno));
    else if (scan(reader, (uint64_t)status.st_size, problem))
        return reader;
    mcap_close(reader);
    return NULL;
}

void mcap_close(McapReader *reader) {
    if (reader->fd >= 0)
        close(reader->fd);
    for (int i = 0; i < MCAP_MOST_CHANNELS; i++) {
        free(reader->schema[i]);
        free(reader->topic[i]);
    }
    free(reader->library);
    free(reader->chunk);
    free(reader->record.bytes);
    free(reader->plain.bytes);
    free(reader);
}

const char *mcap_library(const McapReader *reader) {
    return reader->library ? reader->library : "";
}

bool mcap_is_complete(const McapReader *reader) {
    return reader->complete;
}

uint64_t mcap_end_time(const McapReader *reader) {
    return reader->chunks ? reader->chunk[reader->chunks - 1].end_time : 0;
}

static bool unpack(McapReader *reader, const ChunkPlace *place) {
    Cursor body;
    if (!load(reader, place->offset, place->size, &body))
        return false;
    take(&body, 16);
    uint64_t size = take_number(&body, 8);
    take(&body, 4);
    take(&body, take_number(&body, 4));
    Cursor packed = take(&body, take_number(&body, 8));
    bool whole = reserve(&reader->plain, size) && !body.overrun &&
                 ZSTD_decompress(reader->plain.bytes, size, packed.at, packed.left) == size;
    reader->messages = (Cursor){reader->plain.bytes, whole ? size : 0, false};
    return whole;
}

int mcap_next(McapReader *reader, McapMessage *message, Problem *problem) {
    for (bool sound = true; sound;) {
        Cursor *from = &reader->messages;
        if (from->left == 0) {
            if (reader->next_chunk == reader->chunks)
                return 0;
            const ChunkPlace *place = &reader->chunk[reader->next_chunk++];
            sound = place->skipped || unpack(reader, place);
            continue;
        }
        uint64_t opcode = take_number(from, 1);
        Cursor body = take(from, take_number(from, 8));
        uint64_t id = take_number(&body, 2) % MCAP_MOST_CHANNELS;
        take(&body, 4);
        uint64_t time = take_number(&body, 8);
        take(&body, 8);
        const char *schema = reader->schema[reader->schema_of[id]];
        sound = !from->overrun &&
                (opcode != MCAP_MESSAGE || (!body.overrun && reader->topic[id] && schema));
        *message = (McapMessage){reader->topic[id], schema, time, body.at, body.left};
        if (sound && opcode == MCAP_MESSAGE)
            return 1;
    }
    reader->messages.left = 0;
    reader->messages.overrun = false;
    message->time = reader->next_chunk > 1 ? reader->chunk[reader->next_chunk - 2].end_time : 0;
    problem_set(
        problem, "damaged from byte %llu",
        (unsigned long long)(reader->chunk[reader->next_chunk - 1].offset - MCAP_RECORD_HEAD));
    return -1;
}

void mcap_seek(McapReader *reader, uint64_t time) {
    reader->messages.left = 0;
    reader->next_chunk = 0;
    unsigned seen = 0;
    for (size_t i = reader->chunks; i-- > 0;) {
        ChunkPlace *place = &reader->chunk[i];
        bool earlier = i + 1 < reader->chunks && place->end_time < time;
        bool unindexed = earlier && place->size > 0 && (!place->channels || place[1].size == 0);
        place->skipped = earlier && !unindexed && !(place->channels & ~seen);
        seen |= earlier ? place->channels : 0;
    }
}
