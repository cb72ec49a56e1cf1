#include "record/layout.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const topics[CHANNELS] = {"/state",  "/inputs",    "/commands", "/model",
                                             "/faults", "/snapshots", "/scene",    "/incidents"};
static const char *const ros_type[] = {
    [SIGNAL_BOOL] = "bool",  [SIGNAL_INT] = "int32",     [SIGNAL_STATE] = "int32",
    [SIGNAL_LONG] = "int64", [SIGNAL_FLOAT] = "float32", [SIGNAL_DOUBLE] = "float64"};

static void print_state_schema(FILE *out) {
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++) {
        fputs(ros_type[info->type], out);
        if (info->shape.count > 1)
            fprintf(out, "[%d]", info->shape.count);
        fprintf(out, " %s\n", info->name);
    }
}

static void print_inputs_schema(FILE *out) {
    for (const char **source = (const char *[]){"wheel", "remote", "override", NULL}; *source;
         source++) {
        for (int i = 0; i < CONTROL_COUNT; i++)
            fprintf(out, "float32 %s_%s\n", *source, control_table[i].name);
        fprintf(out, "uint32 %s_given\nint32 %s_shift\n", *source, *source);
    }
    fputs("float64 held_speed\nbool wheel_present\nbool remote_fresh\nbool hold_speed\n", out);
}

static char *printed(void (*print)(FILE *out)) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    print(out);
    fclose(out);
    return text;
}

void channels_describe(McapChannel channel[CHANNELS]) {
    static const char *const names[CHANNELS] = {
        "trackrod/State",  "trackrod/Inputs",   "trackrod.Command", "trackrod.Model",
        "trackrod.Faults", "trackrod/Snapshot", "trackrod/Scene",   "trackrod.Incident"};
    for (int i = 0; i < CHANNELS; i++)
        channel[i] = strchr(names[i], '/')
                         ? (McapChannel){topics[i], "ros1", names[i], "ros1msg", "uint8[] bytes\n"}
                         : (McapChannel){topics[i], "json", names[i], "jsonschema",
                                         "{\"type\": \"object\"}"};
    channel[CHANNEL_STATE].schema = printed(print_state_schema);
    channel[CHANNEL_INPUTS].schema = printed(print_inputs_schema);
}

void channels_free(McapChannel channel[CHANNELS]) {
    free((char *)channel[CHANNEL_STATE].schema);
    free((char *)channel[CHANNEL_INPUTS].schema);
}

ChannelId channel_of(const char *topic) {
    ChannelId id = 0;
    while (id < CHANNELS && strcmp(topic, topics[id]) != 0)
        id++;
    return id;
}

size_t state_pack(const Signals *signals, unsigned char out[sizeof(Signals)]) {
    unsigned char *end = out;
#define PACK(name, ...) end = mempcpy(end, &signals->name, sizeof signals->name);
    SIGNALS(PACK)
    return (size_t)(end - out);
}

enum { INPUTS_SIZE = 3 * sizeof(Controls) + sizeof(double) + 3 };
_Static_assert(sizeof(Controls) == 4 * (CONTROL_COUNT + 2), "controls are packed as they are");

size_t inputs_pack(const Inputs *inputs, unsigned char out[sizeof(Inputs)]) {
    unsigned char *end = mempcpy(out, &inputs->wheel, sizeof(Controls));
    end = mempcpy(mempcpy(end, &inputs->remote, sizeof(Controls)), &inputs->override,
                  sizeof(Controls));
    end = mempcpy(end, &inputs->held_speed, sizeof(double));
    memcpy(end, (bool[]){inputs->wheel_present, inputs->remote_fresh, inputs->hold_speed}, 3);
    return INPUTS_SIZE;
}

static bool unpack_controls(const unsigned char *data, Controls *controls) {
    memcpy(controls, data, sizeof *controls);
    bool sound = controls->given >> CONTROL_COUNT == 0 && abs(controls->shift % INT32_MAX) < 10000;
    for (int i = 0; i < CONTROL_COUNT; i++)
        sound &= controls->value[i] >= control_table[i].least &&
                 controls->value[i] <= control_table[i].most;
    return sound;
}

bool inputs_unpack(const unsigned char *data, size_t size, Inputs *inputs) {
    if (size != INPUTS_SIZE)
        return false;
    const unsigned char *flags = data + INPUTS_SIZE - 3;
    *inputs = (Inputs){.wheel_present = flags[0], .remote_fresh = flags[1], .hold_speed = flags[2]};
    memcpy(&inputs->held_speed, flags - sizeof(double), sizeof(double));
    return unpack_controls(data, &inputs->wheel) &&
           unpack_controls(data + sizeof(Controls), &inputs->remote) &&
           unpack_controls(data + 2 * sizeof(Controls), &inputs->override);
}

static bool place_field(char *line, StateLayout *layout) {
    char *name = line;
    char *type = strsep(&name, " "), *extent = type;
    strsep(&extent, "[");
    long count = extent ? strtol(extent, NULL, 10) : 1;
    int kind = word_index("bool|int32|float32|int64|float64", type);
    if (!name || kind < 0 || count < 1 || count > 4096)
        return false;
    for (int id = 0; id < SIGNAL_COUNT; id++) {
        const SignalInfo *info = &signal_table[id];
        if (strcmp(name, info->name) == 0 && strcmp(type, ros_type[info->type]) == 0 &&
            count == info->shape.count)
            layout->offset[id] = (long)layout->size;
    }
    layout->size += (size_t)(count * (kind == 0 ? 1 : kind < 3 ? 4 : 8));
    return true;
}

bool state_layout(const char *schema, StateLayout *layout) {
    *layout = (StateLayout){0};
    memset(layout->offset, -1, sizeof layout->offset);
    char *text = strdup(schema), *rest = NULL;
    bool ok = text != NULL;
    for (char *line = ok ? strtok_r(text, "\n", &rest) : NULL; ok && line;
         line = strtok_r(NULL, "\n", &rest))
        ok = place_field(line, layout);
    free(text);
    return ok;
}

static void take_signal(const unsigned char *data, long offset, SignalType type, void *member,
                        size_t size) {
    if (offset >= 0 && type == SIGNAL_BOOL)
        *(bool *)member = data[offset] != 0;
    else if (offset >= 0)
        memcpy(member, data + offset, size);
}

// With sizes that the compiler knows, each signal is a few instructions.
__attribute__((flatten)) void state_unpack(const StateLayout *layout, const unsigned char *data,
                                           Signals *signals) {
    *signals = (Signals){0};
#define UNPACK(name, type, ...) \
    take_signal(data, layout->offset[SIGNAL_##name], SIGNAL_##type, &signals->name, \
                sizeof signals->name);
    SIGNALS(UNPACK)
}

void scene_pack(const Scene *scene, msgpack_sbuffer *buffer) {
    uint32_t size = 0;
    msgpack_sbuffer_clear(buffer);
    msgpack_sbuffer_write(buffer, (const char *)&size, sizeof size);
    scene_message_append(scene, buffer);
    size = (uint32_t)(buffer->size - sizeof size);
    memcpy(buffer->data, &size, sizeof size);
}
