#include "can/traffic.h"

#include "can/field.h"

#include <math.h>
#include <string.h>

canid_t traffic_id(const CanRoute *route) {
    return route->message->id | (route->message->extended ? CAN_EFF_FLAG : 0);
}

// FD frames come in steps of 4 bytes up to 24, and of 16 from 32.
static int wire_size(int size) {
    int step = size <= 8 ? 1 : size <= 24 ? 4 : 16;
    return (size + step - 1) / step * step;
}

static uint8_t checksum(const CanRoute *route, const uint8_t *data) {
    return checksum_of(&route->algorithm, data, route->message->size, route->checksum->start / 8);
}

static uint64_t encode(const CanBinding *binding, const Signals *signals) {
    if (binding->constant)
        return binding->bits;
    double value = signal_get(signals, binding->signal);
    if (binding->pairings == 0)
        return field_encode(binding->field, value * binding->scale + binding->offset);
    for (int i = 0; i < binding->pairings; i++)
        if (binding->pairing[i].ours == value)
            return binding->pairing[i].bits;
    return field_start_bits(binding->field);
}

void traffic_compose(const CanRoute *route, const Signals *signals, uint64_t sequence,
                     CanFrame *frame) {
    const DbcMessage *message = route->message;
    *frame = (CanFrame){.wire.can_id = traffic_id(route), .fd = dbc_is_fd(message)};
    frame->wire.len = (uint8_t)wire_size(message->size);
    frame->wire.flags = frame->fd && message->fast_data > 0 ? CANFD_BRS : 0;
    uint8_t *data = frame->wire.data;
    const uint8_t *page = route->page[sequence % (uint64_t)route->pages].data;
    memcpy(data, page, MOST_CAN_BYTES);
    for (int i = 0; i < route->bindings; i++)
        if (field_present(message, route->binding[i].field, page))
            field_write(route->binding[i].field, encode(&route->binding[i], signals), data);
    if (route->counter)
        field_write(route->counter, sequence % (route->counter_max + 1), data);
    if (route->checksum)
        field_write(route->checksum, checksum(route, data), data);
}

// Lost frames make a counter skip ahead; a step of half its span or more is one backwards.
static CanVerdict follow_counter(const CanRoute *route, const uint8_t *data,
                                 CanReception *reception, Problem *why) {
    uint64_t counter = field_read(route->counter, data), last = reception->counter;
    uint64_t span = route->counter_max + 1, step = (counter + span - last % span) % span;
    bool first = !reception->counted;
    reception->counter = counter;
    reception->counted = true;
    if (first)
        return FRAME_FIRST;
    if (counter < span && step > 0 && (step == 1 || 2 * step < span))
        return FRAME_ACCEPTED;
    problem_set(why, "%s went from %u to %u", route->counter->name, (unsigned)last,
                (unsigned)counter);
    return FRAME_COUNTER;
}

static bool decode_paired(const CanBinding *binding, uint64_t bits, double *value, Problem *why) {
    for (int i = 0; i < binding->pairings; i++) {
        *value = binding->pairing[i].ours;
        if (binding->pairing[i].bits == bits)
            return true;
    }
    return problem_set(why, "%s is %g, which is not among its `values`", binding->field->name,
                       field_decode(binding->field, bits));
}

static bool decode_scaled(const CanBinding *binding, uint64_t bits, double *value, Problem *why) {
    const DbcSignal *field = binding->field;
    const ControlInfo *info = &control_table[binding->control];
    // A factor such as 0.392157 puts full scale a hair beyond the limit.
    double theirs = field_decode(field, bits);
    double slack = fabs(field->factor) * (field_is_real(field) ? 1e-6 : 0.5);
    if (field->least < field->most &&
        !(theirs >= field->least - slack && theirs <= field->most + slack))
        return problem_set(why, "%s is %g, outside the DBC's %g to %g", field->name, theirs,
                           field->least, field->most);
    *value = (theirs - binding->offset) / binding->scale;
    double inside = fmin(fmax(*value, info->least), info->most);
    inside = info->stepped ? round(inside) : inside;
    if (fabs(inside - *value) < (info->stepped ? 1e-6 : slack / fabs(binding->scale)))
        *value = inside;
    return true;
}

static CanVerdict take_controls(const CanRoute *route, const uint8_t *data, int64_t now,
                                CanReception *reception, Problem *why) {
    const CanBinding *end = route->binding + route->bindings;
    for (const CanBinding *binding = route->binding; binding < end; binding++) {
        if (binding->constant && field_present(route->message, binding->field, data) &&
            field_read(binding->field, data) != binding->bits) {
            reception->controls.given = 0; // the sender has withdrawn its request
            return FRAME_ACCEPTED;
        }
    }
    Controls taken = {0};
    for (const CanBinding *binding = route->binding; binding < end; binding++) {
        if (binding->constant || !field_present(route->message, binding->field, data))
            continue;
        double value = 0;
        uint64_t bits = field_read(binding->field, data);
        if (!(binding->pairings ? decode_paired : decode_scaled)(binding, bits, &value, why) ||
            !controls_accept(&taken, binding->control, value, MOST_GEARS, why))
            return FRAME_RANGE;
    }
    controls_override(&reception->controls, &taken);
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        if (controls_given(&taken, id))
            reception->expiry[id] = now + llround(route->timeout_ms * 1e6);
    return FRAME_ACCEPTED;
}

CanVerdict traffic_accept(const CanRoute *route, const struct canfd_frame *frame, int64_t now,
                          CanReception *reception, Problem *why) {
    const uint8_t *data = frame->data;
    if (frame->len < route->message->size) {
        problem_set(why, "it has %d bytes of %d", frame->len, route->message->size);
        return FRAME_LENGTH;
    }
    if (route->checksum && field_read(route->checksum, data) != checksum(route, data)) {
        problem_set(why, "%s is 0x%02X, not 0x%02X", route->checksum->name,
                    (unsigned)field_read(route->checksum, data), checksum(route, data));
        return FRAME_CHECKSUM;
    }
    CanVerdict verdict =
        route->counter ? follow_counter(route, data, reception, why) : FRAME_ACCEPTED;
    return verdict == FRAME_ACCEPTED ? take_controls(route, data, now, reception, why) : verdict;
}

bool traffic_expire(CanReception *reception, int64_t now) {
    uint32_t before = reception->controls.given;
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        if (now >= reception->expiry[id])
            reception->controls.given &= ~(1U << id);
    return reception->controls.given != before;
}
