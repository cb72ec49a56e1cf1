// What the log and `status` say of the bus.
#include "can/bus.h"
#include "zmq/codec.h"

#include <errno.h>
#include <string.h>

static const struct {
    const char *word, *meaning;
} states[] = {
    [BUS_OFF] = {"off", "can.interface is not set"},
    [BUS_UP] = {"up", "up"},
    [BUS_ABSENT] = {"absent", "there is no such CAN interface; waiting for it"},
    [BUS_DOWN] = {"down", "the interface is down; waiting for `ip link set ... up`"},
    [BUS_BLOCKED] = {"blocked", "the bus does not take all frames; check its bit rate, load and "
                                "termination, and that another node is there to acknowledge"},
    [BUS_STALE] = {"stale", "the simulation is not ticking, so nothing is sent"},
    [BUS_FAILED] = {"failed", "the socket has failed"},
};

const char *can_explain(BusState state, int error) {
    if (state != BUS_FAILED || error == 0)
        return states[state].meaning;
    if (error == EMSGSIZE)
        return "FD messages are mapped, but the interface is classic; set it up with `fd on`";
    if (error == EAFNOSUPPORT || error == EPROTONOSUPPORT)
        return "CAN sockets are not available; try `modprobe can-raw`";
    return strerrordesc_np(error);
}

static void add(json_t *object, const char *key, int64_t count) {
    json_int_t before = json_integer_value(json_object_get(object, key));
    json_object_set_new(object, key, json_integer(before + count));
}

json_t *can_status(const CanBus *bus) {
    static const char *const counted_as[FRAME_VERDICTS] = {[FRAME_ACCEPTED] = "accepted",
                                                           [FRAME_LENGTH] = "bad_length",
                                                           [FRAME_CHECKSUM] = "bad_checksum",
                                                           [FRAME_COUNTER] = "bad_counter",
                                                           [FRAME_RANGE] = "bad_value"};
    BusState state = (BusState)bus->state;
    json_t *status = json_pack("{ss}", "state", states[state].word);
    if (state == BUS_OFF)
        return status;
    json_object_set_new(status, "interface", codec_text(bus->interface.chars));
    if (state != BUS_UP)
        json_object_set_new(status, "reason", codec_text(can_explain(state, bus->error)));
    json_t *timed_out = json_array();
    for (int i = 0; i < bus->plan.routes; i++) {
        const CanChannel *channel = &bus->channel[i];
        bool sent = bus->plan.route[i].direction == CAN_SEND;
        add(status, "sent", sent ? channel->frames : 0);
        add(status, "missed_cycles", channel->missed);
        add(status, "received", sent ? 0 : channel->frames);
        for (int verdict = 0; verdict < FRAME_VERDICTS; verdict++)
            if (counted_as[verdict])
                add(status, counted_as[verdict], channel->verdicts[verdict]);
        add(status, "timeouts", channel->timeouts);
        if (channel->timed_out)
            json_array_append_new(timed_out, codec_text(bus->plan.route[i].message->name));
    }
    json_object_set_new(status, "timed_out", timed_out);
    return status;
}
