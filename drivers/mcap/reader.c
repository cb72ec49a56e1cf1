#include "mcap/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd.h>

enum { MOST_RECORD = 64 << 20 };

// Reading past its end gives zeros, and marks it.
typedef struct {
    const unsigned char *at;
    size_t left;
    bool overrun;
} Cursor;

typedef struct {
    uint64_t offset, size, end_time;
} ChunkPlace;

struct McapReader {
    int fd;
    char *library, *schema[MCAP_MOST_CHANNELS], *topic[MCAP_MOST_CHANNELS];
    unsigned schema_of[MCAP_MOST_CHANNELS];
    bool complete;
    ChunkPlace *chunk;
    size_t chunks, next_chunk;
    unsigned char *record, *plain;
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
    memcpy(&value, part.at, part.left);
    return value;
}

static void take_text(Cursor *from, char **text) {
    Cursor part = take(from, take_number(from, 4));
    free(*text);
    *text = strndup((const char *)part.at, part.left);
}

static bool load(McapReader *reader, uint64_t offset, uint64_t size, Cursor *body) {
    unsigned char *grown = size <= MOST_RECORD ? realloc(reader->record, size + 1) : NULL;
    reader->record = grown ? grown : reader->record;
    *body = (Cursor){reader->record, size, false};
    return grown && pread(reader->fd, grown, size, (off_t)offset) == (ssize_t)size;
}

static bool note_record(McapReader *reader, int opcode, uint64_t offset, uint64_t size) {
    Cursor body;
    if (opcode != MCAP_HEADER && opcode != MCAP_SCHEMA && opcode != MCAP_CHANNEL &&
        opcode != MCAP_CHUNK)
        return true;
    if (!load(reader, offset, opcode == MCAP_CHUNK && size > 16 ? 16 : size, &body))
        return false;
    if (opcode == MCAP_CHUNK) {
        take(&body, 8);
        // Doubling: it is full whenever the count is a power of two.
        if ((reader->chunks & (reader->chunks - 1)) == 0)
            reader->chunk =
                reallocarray(reader->chunk, 2 * reader->chunks + 1, sizeof *reader->chunk);
        if (!reader->chunk)
            abort();
        reader->chunk[reader->chunks++] = (ChunkPlace){offset, size, take_number(&body, 8)};
    } else if (opcode == MCAP_HEADER) {
        take_text(&body, &reader->library); // the profile
        take_text(&body, &reader->library);
    } else {
        uint64_t id = take_number(&body, 2) % MCAP_MOST_CHANNELS;
        for (int i = 0; opcode == MCAP_SCHEMA && i < 3; i++) // name, encoding, and then the schema
            take_text(&body, &reader->schema[id]);
        if (opcode == MCAP_CHANNEL) {
            reader->schema_of[id] = take_number(&body, 2) % MCAP_MOST_CHANNELS;
            take_text(&body, &reader->topic[id]);
        }
    }
    return !body.overrun;
}

static bool scan(McapReader *reader, uint64_t file_size, Problem *problem) {
    unsigned char head[MCAP_RECORD_HEAD];
    if (pread(reader->fd, head, MCAP_MAGIC_SIZE, 0) != MCAP_MAGIC_SIZE ||
        memcmp(head, MCAP_MAGIC, MCAP_MAGIC_SIZE) != 0)
        return problem_set(problem, "this is no MCAP file");
    uint64_t offset = MCAP_MAGIC_SIZE;
    // A crash can leave zeros where the next record would be.
    while (!reader->complete &&
           pread(reader->fd, head, sizeof head, (off_t)offset) == sizeof head && head[0] != 0) {
        uint64_t size = take_number(&(Cursor){head + 1, 8, false}, 8);
        offset += sizeof head;
        if (size > MOST_RECORD ||
            (size <= file_size - offset && !note_record(reader, head[0], offset, size)))
            return problem_set(problem, "damaged at byte %llu", (unsigned long long)offset);
        if (size > file_size - offset)
            break;
        reader->complete = head[0] == MCAP_DATA_END;
        offset += size;
    }
    return true;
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
    free(reader->record);
    free(reader->plain);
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
    unsigned char *plain = size <= MOST_RECORD ? realloc(reader->plain, size + 1) : NULL;
    reader->plain = plain ? plain : reader->plain;
    bool whole =
        plain && !body.overrun && ZSTD_decompress(plain, size, packed.at, packed.left) == size;
    reader->messages = (Cursor){reader->plain, whole ? size : 0, false};
    return whole;
}

int mcap_next(McapReader *reader, McapMessage *message, Problem *problem) {
    for (bool sound = true; sound;) {
        Cursor *from = &reader->messages;
        if (from->left == 0) {
            if (reader->next_chunk == reader->chunks)
                return 0;
            sound = unpack(reader, &reader->chunk[reader->next_chunk++]);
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
    problem_set(problem, "chunk %zu of %zu is damaged", reader->next_chunk, reader->chunks);
    return -1;
}

void mcap_seek(McapReader *reader, uint64_t time) {
    reader->messages.left = 0;
    for (reader->next_chunk = 0; reader->next_chunk + 1 < reader->chunks &&
                                 reader->chunk[reader->next_chunk].end_time < time;)
        reader->next_chunk++;
}
