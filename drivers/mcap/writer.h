// Writes an indexed MCAP file with zstd chunks.
#pragma once

#include "mcap/format.h"
#include "problem.h"

typedef struct McapWriter McapWriter;

// Makes a new file, and never replaces one.
McapWriter *mcap_create(const char *path, const char *library, const McapChannel *channel,
                        int channels, Problem *problem);

// Times must not fall.
void mcap_write(McapWriter *writer, int channel, uint64_t time, const void *data, size_t size);

// Ends the chunk, so that all before it survives a crash.
void mcap_flush(McapWriter *writer);

// Waits until the chunks that have been ended would survive a power cut too. Another thread may
// call this while the writer's own goes on.
void mcap_sync(McapWriter *writer);

// The errno of the first failed write or sync, after which nothing more is written; or 0.
int mcap_error(const McapWriter *writer);

// Writes the last chunk and the index.
void mcap_finish(McapWriter *writer);

// Closes the file, frees the writer, and returns mcap_error.
int mcap_release(McapWriter *writer);
