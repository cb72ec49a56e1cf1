// MCAP (mcap.dev/spec), as far as Trackrod writes it. It is little-endian, as are both our
// processors.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define MCAP_MAGIC "\x89MCAP0\r\n"

enum {
    MCAP_HEADER = 0x01,
    MCAP_FOOTER = 0x02,
    MCAP_SCHEMA = 0x03,
    MCAP_CHANNEL = 0x04,
    MCAP_MESSAGE = 0x05,
    MCAP_CHUNK = 0x06,
    MCAP_MESSAGE_INDEX = 0x07,
    MCAP_CHUNK_INDEX = 0x08,
    MCAP_STATISTICS = 0x0B,
    MCAP_SUMMARY_OFFSET = 0x0E,
    MCAP_DATA_END = 0x0F,
};

enum { MCAP_MAGIC_SIZE = 8, MCAP_RECORD_HEAD = 9, MCAP_MOST_CHANNELS = 16 };

// Each has a schema of its own.
typedef struct {
    const char *topic, *encoding;
    const char *schema_name, *schema_encoding, *schema;
} McapChannel;
