#include "mcap/writer.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zstd.h>

enum { CHUNK_SIZE = 1 << 20, ZSTD_LEVEL = 1 };

typedef struct {
    unsigned char *bytes;
    size_t size, room;
} Bytes;

struct McapWriter {
    int fd;
    atomic_int error; // mcap_sync may set it from another thread
    uint64_t offset;  // of the end of the file
    ZSTD_CCtx *zstd;
    int channels;
    Bytes schemas, channel_records, chunk_indexes; // for the summary
    Bytes chunk, out, index[MCAP_MOST_CHANNELS];
    uint64_t count[MCAP_MOST_CHANNELS], messages, chunks;
    uint64_t first_time, last_time, chunk_time;
};

static unsigned char *extend(Bytes *to, size_t size) {
    if (to->size + size > to->room || !to->bytes) {
        to->room = 2 * (to->size + size) + 64;
        to->bytes = realloc(to->bytes, to->room);
        if (!to->bytes)
            abort();
    }
    to->size += size;
    return to->bytes + to->size - size;
}

static void put(Bytes *to, const void *data, size_t size) {
    if (size > 0)
        memcpy(extend(to, size), data, size);
}

static void put_number(Bytes *to, uint64_t value, size_t size) {
    put(to, &value, size);
}

static void put_sized(Bytes *to, const void *data, size_t size) {
    put_number(to, size, 4);
    put(to, data, size);
}

static void put_text(Bytes *to, const char *text) {
    put_sized(to, text, strlen(text));
}

// Returns where the record's body begins, for end_record.
static size_t begin_record(Bytes *to, int opcode) {
    put_number(to, (uint64_t)opcode, 1);
    put_number(to, 0, 8);
    return to->size;
}

static void end_record(Bytes *to, size_t body) {
    uint64_t length = to->size - body;
    memcpy(to->bytes + body - 8, &length, 8);
}

static void write_out(McapWriter *writer) {
    for (size_t done = 0; done < writer->out.size && !writer->error;) {
        ssize_t written = write(writer->fd, writer->out.bytes + done, writer->out.size - done);
        if (written < 0 && errno != EINTR)
            writer->error = errno;
        done += written > 0 ? (size_t)written : 0;
    }
    writer->offset += writer->out.size;
    writer->out.size = 0;
}

static void declare(McapWriter *writer, const McapChannel *channel, uint64_t id) {
    size_t body = begin_record(&writer->schemas, MCAP_SCHEMA);
    put_number(&writer->schemas, id, 2);
    put_text(&writer->schemas, channel->schema_name);
    put_text(&writer->schemas, channel->schema_encoding);
    put_text(&writer->schemas, channel->schema);
    end_record(&writer->schemas, body);

    Bytes *to = &writer->channel_records;
    body = begin_record(to, MCAP_CHANNEL);
    put_number(to, id, 2);
    put_number(to, id, 2);
    put_text(to, channel->topic);
    put_text(to, channel->encoding);
    put_number(to, 0, 4);
    end_record(to, body);
}

McapWriter *mcap_create(const char *path, const char *library, const McapChannel *channel,
                        int channels, Problem *problem) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0) {
        problem_set(problem, "%s: %s", path,
                    errno == EEXIST
                        ? "it exists, and a recording is never overwritten; choose another name"
                        : strerror(errno));
        return NULL;
    }
    McapWriter *writer = calloc(1, sizeof *writer);
    if (!writer)
        abort();
    *writer = (McapWriter){.fd = fd, .zstd = ZSTD_createCCtx(), .channels = channels};
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_compressionLevel, ZSTD_LEVEL);
    ZSTD_CCtx_setParameter(writer->zstd, ZSTD_c_checksumFlag, 1);
    for (int i = 0; i < channels; i++)
        declare(writer, &channel[i], (uint64_t)i + 1);
    put(&writer->out, MCAP_MAGIC, MCAP_MAGIC_SIZE);
    size_t body = begin_record(&writer->out, MCAP_HEADER);
    put_text(&writer->out, "");
    put_text(&writer->out, library);
    end_record(&writer->out, body);
    put(&writer->out, writer->schemas.bytes, writer->schemas.size);
    put(&writer->out, writer->channel_records.bytes, writer->channel_records.size);
    write_out(writer);
    return writer;
}

void mcap_write(McapWriter *writer, int channel, uint64_t time, const void *data, size_t size) {
    if (writer->error)
        return;
    Bytes *chunk = &writer->chunk;
    writer->first_time = writer->messages++ ? writer->first_time : time;
    writer->chunk_time = chunk->size ? writer->chunk_time : time;
    writer->last_time = time;
    put_number(&writer->index[channel], time, 8);
    put_number(&writer->index[channel], chunk->size, 8);
    size_t body = begin_record(chunk, MCAP_MESSAGE);
    put_number(chunk, (uint64_t)channel + 1, 2);
    put_number(chunk, writer->count[channel]++, 4);
    put_number(chunk, time, 8);
    put_number(chunk, time, 8);
    put(chunk, data, size);
    end_record(chunk, body);
    if (chunk->size >= CHUNK_SIZE)
        mcap_flush(writer);
}

// Returns the compressed size.
static uint64_t put_chunk(McapWriter *writer) {
    Bytes *out = &writer->out, *chunk = &writer->chunk;
    size_t body = begin_record(out, MCAP_CHUNK), bound = ZSTD_compressBound(chunk->size);
    put_number(out, writer->chunk_time, 8);
    put_number(out, writer->last_time, 8);
    put_number(out, chunk->size, 8);
    put_number(out, 0, 4); // no CRC: zstd's own checksum covers it
    put_text(out, "zstd");
    put_number(out, 0, 8);
    size_t records = out->size;
    size_t packed =
        ZSTD_compress2(writer->zstd, extend(out, bound), bound, chunk->bytes, chunk->size);
    if (ZSTD_isError(packed)) {
        writer->error = ENOMEM;
        packed = 0;
    }
    out->size = records + packed;
    end_record(out, records);
    end_record(out, body);
    return packed;
}

void mcap_flush(McapWriter *writer) {
    if (writer->chunk.size == 0)
        return;
    Bytes *out = &writer->out, *summary = &writer->chunk_indexes, offsets = {0};
    uint64_t packed = put_chunk(writer), chunk_length = out->size;
    for (int i = 0; i < writer->channels; i++) {
        if (writer->index[i].size == 0)
            continue;
        put_number(&offsets, (uint64_t)i + 1, 2);
        put_number(&offsets, writer->offset + out->size, 8);
        size_t body = begin_record(out, MCAP_MESSAGE_INDEX);
        put_number(out, (uint64_t)i + 1, 2);
        put_sized(out, writer->index[i].bytes, writer->index[i].size);
        end_record(out, body);
        writer->index[i].size = 0;
    }
    size_t body = begin_record(summary, MCAP_CHUNK_INDEX);
    put(summary, (uint64_t[]){writer->chunk_time, writer->last_time, writer->offset, chunk_length},
        4 * 8);
    put_sized(summary, offsets.bytes, offsets.size);
    put_number(summary, out->size - chunk_length, 8);
    put_text(summary, "zstd");
    put(summary, (uint64_t[]){packed, writer->chunk.size}, 2 * 8);
    end_record(summary, body);
    free(offsets.bytes);
    writer->chunks++;
    writer->chunk.size = 0;
    write_out(writer);
}

void mcap_sync(McapWriter *writer) {
    // EINVAL is from a file system that has no such thing.
    if (fdatasync(writer->fd) != 0 && errno != EINVAL && !writer->error)
        writer->error = errno;
}

int mcap_error(const McapWriter *writer) {
    return writer->error;
}

static void put_statistics(const McapWriter *writer, Bytes *to) {
    size_t body = begin_record(to, MCAP_STATISTICS);
    put_number(to, writer->messages, 8);
    put_number(to, (uint64_t)writer->channels, 2);
    put(to, (uint32_t[]){(uint32_t)writer->channels, 0, 0, (uint32_t)writer->chunks}, 4 * 4);
    put(to, (uint64_t[]){writer->first_time, writer->last_time}, 2 * 8);
    put_number(to, 10 * (uint64_t)writer->channels, 4);
    for (int i = 0; i < writer->channels; i++) {
        put_number(to, (uint64_t)i + 1, 2);
        put_number(to, writer->count[i], 8);
    }
    end_record(to, body);
}

static void put_summary(McapWriter *writer) {
    Bytes *out = &writer->out, statistics = {0}, offsets = {0};
    size_t body = begin_record(out, MCAP_DATA_END);
    put_number(out, 0, 4);
    end_record(out, body);
    put_statistics(writer, &statistics);
    uint64_t summary_start = writer->offset + out->size;
    const Bytes *group[] = {&writer->schemas, &writer->channel_records, &statistics,
                            &writer->chunk_indexes, NULL};
    for (const Bytes **each = group; *each && (*each)->size > 0; each++) {
        body = begin_record(&offsets, MCAP_SUMMARY_OFFSET);
        put(&offsets, (*each)->bytes, 1);
        put(&offsets, (uint64_t[]){writer->offset + out->size, (*each)->size}, 2 * 8);
        end_record(&offsets, body);
        put(out, (*each)->bytes, (*each)->size);
    }
    uint64_t offsets_start = writer->offset + out->size;
    put(out, offsets.bytes, offsets.size);
    body = begin_record(out, MCAP_FOOTER);
    put(out, (uint64_t[]){summary_start, offsets_start}, 2 * 8);
    put_number(out, 0, 4);
    end_record(out, body);
    put(out, MCAP_MAGIC, MCAP_MAGIC_SIZE);
    free(statistics.bytes);
    free(offsets.bytes);
}

void mcap_finish(McapWriter *writer) {
    mcap_flush(writer);
    put_summary(writer);
    write_out(writer);
}

int mcap_release(McapWriter *writer) {
    int error = close(writer->fd) != 0 && !writer->error ? errno : writer->error;
    Bytes *owned[] = {&writer->schemas, &writer->channel_records, &writer->chunk_indexes,
                      &writer->chunk, &writer->out};
    for (size_t i = 0; i < 5; i++)
        free(owned[i]->bytes);
    for (int i = 0; i < writer->channels; i++)
        free(writer->index[i].bytes);
    ZSTD_freeCCtx(writer->zstd);
    free(writer);
    return error;
}
