#include "zmq/request.h"

#include "zmq/codec.h"
#include "zmq/listener.h"
#include "zmq/state_message.h"

#include <string.h>
#include <zmq.h>

// One byte can be a map, which costs over 200 once decoded, and the emergency stop waits meanwhile.
enum { MOST_REQUEST_ITEMS = 250000 };

// The route is the peer's identity and, from a REQ, the frames up to an empty one.
bool request_receive(void *socket, Request *request, Problem *problem) {
    zmq_msg_t frame;
    zmq_msg_init(&frame);
    *request = (Request){.frames = 1};
    int index = 0;
    for (; zmq_msg_recv(&frame, socket, ZMQ_DONTWAIT) >= 0 && zmq_msg_more(&frame); index++) {
        size_t size = zmq_msg_size(&frame);
        if (index >= MOST_ROUTE_FRAMES || size > MOST_ROUTE_BYTES)
            continue;
        request->route[index].size = size;
        memcpy(request->route[index].bytes, zmq_msg_data(&frame), size);
        if (size == 0 && request->frames == 1)
            request->frames = index + 1;
    }
    if (index != request->frames)
        problem_set(problem, "a message must be one frame");
    else if (zmq_msg_size(&frame) > MOST_REQUEST_BYTES)
        problem_set(problem, "a message may have at most %d bytes", MOST_REQUEST_BYTES);
    else if (codec_count(zmq_msg_data(&frame), zmq_msg_size(&frame)) > MOST_REQUEST_ITEMS)
        problem_set(problem, "a message may have at most %d keys and values", MOST_REQUEST_ITEMS);
    else
        request->body = codec_decode(zmq_msg_data(&frame), zmq_msg_size(&frame), problem);
    zmq_msg_close(&frame);
    return index > 0;
}

static void send_route(void *socket, const Request *request) {
    for (int i = 0; i < request->frames; i++)
        zmq_send(socket, request->route[i].bytes, request->route[i].size,
                 ZMQ_SNDMORE | ZMQ_DONTWAIT);
}

static void forget(Request *request) {
    json_decref(request->body);
    request->body = NULL;
}

static void answer(void *socket, Request *request, json_t *reply) {
    json_t *id = json_object_get(request->body, "id");
    if (id)
        json_object_set(reply, "id", id);
    send_route(socket, request);
    codec_send(socket, reply, ZMQ_DONTWAIT);
    json_decref(reply);
    forget(request);
}

void request_succeed(void *socket, Request *request, json_t *details) {
    json_t *reply = json_pack("{sb}", "ok", true);
    json_object_update_new(reply, details);
    answer(socket, request, reply);
}

void request_refuse(void *socket, Request *request, const char *cause) {
    answer(socket, request, json_pack("{sbso}", "ok", false, "error", codec_text(cause)));
}

// Packed directly, as this is the whole of a lock-step reply.
void request_answer_with(void *socket, Request *request, const char *key, MessageWriter *write,
                         const void *contents) {
    const json_t *id = json_object_get(request->body, "id");
    msgpack_sbuffer buffer;
    msgpack_packer packer;
    msgpack_sbuffer_init(&buffer);
    msgpack_packer_init(&packer, &buffer, msgpack_sbuffer_write);
    msgpack_pack_map(&packer, id ? 3 : 2);
    msgpack_pack_str_with_body(&packer, "ok", strlen("ok"));
    msgpack_pack_true(&packer);
    if (id) {
        msgpack_pack_str_with_body(&packer, "id", strlen("id"));
        codec_pack(&packer, id);
    }
    msgpack_pack_str_with_body(&packer, key, strlen(key));
    write(contents, &buffer);
    send_route(socket, request);
    zmq_send(socket, buffer.data, buffer.size, ZMQ_DONTWAIT);
    msgpack_sbuffer_destroy(&buffer);
    forget(request);
}
