#include "zmq/state_message.h"

#include <string.h>

static void pack_element(msgpack_packer *packer, const Signals *signals, const SignalInfo *info,
                         int index) {
    if (info->type == SIGNAL_FLOAT)
        msgpack_pack_float(packer, (float)signal_real(signals, info, index));
    else if (info->type == SIGNAL_DOUBLE)
        msgpack_pack_double(packer, signal_real(signals, info, index));
    else if (info->type != SIGNAL_BOOL)
        msgpack_pack_int64(packer, signal_whole(signals, info, index));
    else if (signal_whole(signals, info, index))
        msgpack_pack_true(packer);
    else
        msgpack_pack_false(packer);
}

void state_message_append(const Signals *signals, msgpack_sbuffer *buffer) {
    msgpack_packer packer;
    msgpack_packer_init(&packer, buffer, msgpack_sbuffer_write);
    msgpack_pack_map(&packer, SIGNAL_COUNT);
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++) {
        msgpack_pack_str_with_body(&packer, info->name, strlen(info->name));
        if (info->shape.count > 1)
            msgpack_pack_array(&packer, (size_t)info->shape.count);
        for (int i = 0; i < info->shape.count; i++)
            pack_element(&packer, signals, info, i);
    }
}

void state_message_pack(const Signals *signals, msgpack_sbuffer *buffer) {
    msgpack_sbuffer_clear(buffer);
    state_message_append(signals, buffer);
}
