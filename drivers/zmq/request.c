#include "zmq/request.h"

#include "zmq/codec.h"
#include "zmq/listener.h"

#include <string.h>
#include <zmq.h>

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
    else
        request->body = codec_decode(zmq_msg_data(&frame), zmq_msg_size(&frame), problem);
    zmq_msg_close(&frame);
    return index > 0;
}

void request_answer(void *socket, Request *request, json_t *reply) {
    json_t *id = json_object_get(request->body, "id");
    if (id)
        json_object_set(reply, "id", id);
    for (int i = 0; i < request->frames; i++)
        zmq_send(socket, request->route[i].bytes, request->route[i].size,
                 ZMQ_SNDMORE | ZMQ_DONTWAIT);
    codec_send(socket, reply, ZMQ_DONTWAIT);
    json_decref(reply);
    json_decref(request->body);
    request->body = NULL;
}
