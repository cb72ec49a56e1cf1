// Reads a chunked MCAP file's messages in the order they were written. It needs no index, so a file
// whose writer was killed reads up to its last whole chunk.
#pragma once

#include "mcap/format.h"
#include "problem.h"

typedef struct McapReader McapReader;

typedef struct {
    const char *topic, *schema;
    uint64_t time;
    const unsigned char *data; // until the next call
    size_t size;
} McapMessage;

// True if the path names an MCAP file.
bool mcap_is_at(const char *path);

McapReader *mcap_open(const char *path, Problem *problem);
void mcap_close(McapReader *reader);

const char *mcap_library(const McapReader *reader);
bool mcap_is_complete(const McapReader *reader);
uint64_t mcap_end_time(const McapReader *reader);

// 1 with a message, 0 at the end, -1 at a damaged stretch; the next call goes on after it. The
// time is then the end of the chunk before.
int mcap_next(McapReader *reader, McapMessage *message, Problem *problem);

// Reading goes on with the chunks that reach this time, by way of each channel's last chunk before
// them. So the newest message of every topic is still passed.
void mcap_seek(McapReader *reader, uint64_t time);
