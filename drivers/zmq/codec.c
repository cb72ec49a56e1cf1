#include "zmq/codec.h"

#include <stdlib.h>
#include <string.h>
#include <zmq.h>

// msgpack-c refuses more than 32 levels, which bounds the recursion here.
static json_t *from_object(const msgpack_object *object, Problem *problem);

static json_t *from_array(const msgpack_object_array *array, Problem *problem) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < array->size; i++) {
        if (json_array_append_new(list, from_object(&array->ptr[i], problem)) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *from_map(const msgpack_object_map *map, Problem *problem) {
    json_t *object = json_object();
    for (uint32_t i = 0; i < map->size && object; i++) {
        json_t *key = from_object(&map->ptr[i].key, problem);
        const char *name = json_string_value(key);
        bool usable = name && !json_object_get(object, name);
        if (!usable)
            problem_set(problem, "a map's keys must be strings, each given once");
        if (!usable ||
            json_object_set_new(object, name, from_object(&map->ptr[i].val, problem)) != 0) {
            json_decref(object);
            object = NULL;
        }
        json_decref(key);
    }
    return object;
}

static json_t *from_scalar(const msgpack_object *object) {
    const msgpack_object_str *text = &object->via.str;
    switch (object->type) {
    case MSGPACK_OBJECT_NIL:
        return json_null();
    case MSGPACK_OBJECT_BOOLEAN:
        return json_boolean(object->via.boolean);
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
        return object->via.u64 > INT64_MAX ? json_real((double)object->via.u64)
                                           : json_integer((json_int_t)object->via.u64);
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        return json_integer(object->via.i64);
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        return json_real(object->via.f64);
    case MSGPACK_OBJECT_STR:
        if (text->size == 0)
            return json_string("");
        return memchr(text->ptr, 0, text->size) ? NULL : json_stringn(text->ptr, text->size);
    default:
        return NULL;
    }
}

static json_t *from_object(const msgpack_object *object, Problem *problem) {
    if (object->type == MSGPACK_OBJECT_ARRAY)
        return from_array(&object->via.array, problem);
    if (object->type == MSGPACK_OBJECT_MAP)
        return from_map(&object->via.map, problem);
    json_t *value = from_scalar(object);
    if (!value)
        problem_set(problem,
                    "values must be finite numbers, booleans, UTF-8 strings, arrays or maps");
    return value;
}

// msgpack-c reserves room for all that an array or map claims to hold: for five bytes, over a
// hundred gigabytes. So first count the items that are owed against the bytes that are left.
size_t codec_count(const void *bytes, size_t size) {
    const unsigned char *at = bytes;
    // For the type bytes from 0xC0: the width of a length, and the bytes of data beyond that
    // length.
    static const char width[] = "00001241240000000000000001242424";
    static const unsigned char data[32] = {0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 4, 8, 1,
                                           2, 4, 8, 1, 2, 4, 8, 2, 3, 5, 9, 17};
    uint64_t owed = 1, used = 0, items = 0;
    for (; owed > 0 && used + owed <= size; owed--, items++) {
        unsigned type = at[used++];
        uint64_t length = type >= 0x80 && type < 0xC0 ? type & (type < 0xA0 ? 0x0F : 0x1F) : 0;
        if (type >= 0xC0 && type < 0xE0) {
            for (int i = 0; i < width[type - 0xC0] - '0'; i++, used++)
                length = length << 8 | (used < size ? at[used] : 0);
            used += data[type - 0xC0];
        }
        if (type >> 4 == 0x8 || type == 0xDE || type == 0xDF) // a map
            owed += 2 * length;
        else if (type >> 4 == 0x9 || type == 0xDC || type == 0xDD) // an array
            owed += length;
        else
            used += length;
    }
    return owed == 0 && used == size ? items : 0;
}

bool codec_unpack(const void *bytes, size_t size, msgpack_zone *zone, msgpack_object *map) {
    return codec_count(bytes, size) > 0 &&
           msgpack_unpack(bytes, size, NULL, zone, map) == MSGPACK_UNPACK_SUCCESS &&
           map->type == MSGPACK_OBJECT_MAP;
}

json_t *codec_decode(const void *bytes, size_t size, Problem *problem) {
    msgpack_zone zone;
    msgpack_object map;
    json_t *value = NULL;
    if (!msgpack_zone_init(&zone, MSGPACK_ZONE_CHUNK_SIZE)) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    if (codec_unpack(bytes, size, &zone, &map))
        value = from_object(&map, problem);
    else
        problem_set(
            problem,
            "a message must be one MessagePack map, at most 32 deep, such as {cmd: \"status\"}");
    msgpack_zone_destroy(&zone);
    return value;
}

void codec_pack(msgpack_packer *packer, const json_t *value) {
    const char *key = NULL;
    json_t *item = NULL;
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        msgpack_pack_map(packer, json_object_size(value));
        json_object_foreach ((json_t *)value, key, item) {
            msgpack_pack_str_with_body(packer, key, strlen(key));
            codec_pack(packer, item);
        }
        break;
    case JSON_ARRAY:
        msgpack_pack_array(packer, json_array_size(value));
        for (size_t i = 0; i < json_array_size(value); i++)
            codec_pack(packer, json_array_get(value, i));
        break;
    case JSON_STRING:
        msgpack_pack_str_with_body(packer, json_string_value(value), json_string_length(value));
        break;
    case JSON_INTEGER:
        msgpack_pack_int64(packer, json_integer_value(value));
        break;
    case JSON_REAL:
        msgpack_pack_double(packer, json_real_value(value));
        break;
    case JSON_TRUE:
        msgpack_pack_true(packer);
        break;
    case JSON_FALSE:
        msgpack_pack_false(packer);
        break;
    case JSON_NULL:
        msgpack_pack_nil(packer);
        break;
    }
}

msgpack_sbuffer codec_encode(const json_t *value) {
    msgpack_sbuffer buffer;
    msgpack_packer packer;
    msgpack_sbuffer_init(&buffer);
    msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
    codec_pack(&packer, value);
    return buffer;
}

bool codec_send(void *socket, const json_t *value, int flags) {
    msgpack_sbuffer buffer = codec_encode(value);
    bool sent = zmq_send(socket, buffer.data, buffer.size, flags) >= 0;
    msgpack_sbuffer_destroy(&buffer);
    return sent;
}

json_t *codec_text(const char *text) {
    json_t *value = json_string(text);
    char *plain = value ? NULL : strdup(text);
    if (!plain)
        return value;
    for (char *letter = plain; *letter; letter++)
        if ((unsigned char)*letter > 127)
            *letter = '?';
    value = json_string(plain);
    free(plain);
    return value;
}
