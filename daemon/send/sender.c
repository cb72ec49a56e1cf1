#include "send/sender.h"

#include "zmq/codec.h"
#include "zmq/state_message.h"

#include <zmq.h>

enum { FIRST_REMOTE_STEP = 4 }; // after control, state, events and scene

bool sender_open(Sender *sender, const Setup *setup, Sockets *sockets, Outlets *outlets,
                 Problem *problem) {
    const SendLists *lists = &sender->lists;
    int most = setup->rig->rate;
    sender->outlets = outlets;
    if (!send_lists_read(&setup->document, &sender->lists, problem))
        return false;
    for (int i = 0; i < lists->streams; i++) {
        const StreamItem *item = &lists->stream[i];
        if (!listener_open(&sender->stream[i], sockets->context, LISTEN_STREAM,
                           item->endpoint.chars, problem) ||
            !sockets_share(sockets, &setup->rig->sockets, &sender->stream[i], FIRST_REMOTE_STEP + i,
                           problem))
            return problem_also_blame(problem, "streams") ||
                   document_locate(&setup->document, problem);
        if (!relay_open(&sender->relay[i], sockets->context, sender->stream[i].socket, problem))
            return false;
        outlets->streams.rate[outlets->streams.count++] = item->rate < most ? item->rate : most;
    }
    feeds_open(&sender->feeds, lists, most);
    feeds_adopt(&sender->feeds, setup);
    outlets->feeds = sender->feeds.rates;
    return true;
}

bool sender_close(Sender *sender) {
    feeds_close(&sender->feeds);
    msgpack_sbuffer_destroy(&sender->buffer);
    for (int i = 0; i < MOST_OUTLETS; i++) {
        if (!relay_close(&sender->relay[i]))
            return false;
        listener_close(&sender->stream[i]);
    }
    return true;
}

void sender_publish(Sender *sender) {
    msgpack_sbuffer *buffer = &sender->buffer;
    Parcel parcel;
    while (ring_pop(&sender->outlets->parcels, &parcel)) {
        feeds_send(&sender->feeds, parcel.feeds,
                   outlets_rest(&parcel.signals) ? NULL : &parcel.signals);
        for (int i = 0; i < sender->lists.streams; i++) {
            if (!(parcel.streams >> i & 1))
                continue;
            state_message_pack_chosen(&parcel.signals, sender->lists.stream[i].chosen, buffer);
            zmq_send(sender->relay[i].inlet, buffer->data, buffer->size, ZMQ_DONTWAIT);
        }
    }
}

void sender_report(Sender *sender, json_t *status) {
    json_t *streams = json_array();
    for (int i = 0; i < sender->lists.streams; i++) {
        const Listener *stream = &sender->stream[i];
        json_t *names = json_array();
        for (int id = 0; id < SIGNAL_COUNT; id++)
            if (sender->lists.stream[i].chosen[id])
                json_array_append_new(names, json_string(signal_table[id].name));
        json_array_append_new(streams,
                              json_pack("{soss*siso}", "endpoint", codec_text(stream->endpoint),
                                        "remote", *stream->remote ? stream->remote : NULL, "rate",
                                        sender->outlets->streams.rate[i], "signals", names));
    }
    json_object_update_new(status, json_pack("{sososI}", "telemetry", feeds_status(&sender->feeds),
                                             "streams", streams, "unsent_samples",
                                             (json_int_t)sender->outlets->dropped));
}
