// Between MessagePack, which is on the wire, and jansson's values, which programs work with.
#pragma once

#include "problem.h"

#include <jansson.h>
#include <msgpack.h>

// One whole map, or NULL.
json_t *codec_decode(const void *bytes, size_t size, Problem *problem);

// The same without the cost of JSON. The map points into the zone and the bytes.
bool codec_unpack(const void *bytes, size_t size, msgpack_zone *zone, msgpack_object *map);

// How many keys and values a message has, or 0 if it is malformed. It allocates nothing.
size_t codec_count(const void *bytes, size_t size);

// For msgpack_sbuffer_destroy.
msgpack_sbuffer codec_encode(const json_t *value);

// Sends a value as one frame. Returns false if ZeroMQ did not take it.
bool codec_send(void *socket, const json_t *value, int flags);

// Text that may have come from a file or been cut short, as a valid string.
json_t *codec_text(const char *text);

void codec_pack(msgpack_packer *packer, const json_t *value);
