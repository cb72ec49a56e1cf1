#include "plugin.h"
#include "record/commands.h"
#include "record/playback.h"

#include <stdlib.h>
#include <string.h>

static const char other_release[] = "another release of Trackrod recorded it, so it cannot be run "
                                    "again; its states still play back";

enum { SIGNAL_WORDS = sizeof(Signals) / 8 };
_Static_assert(sizeof(Signals) % 8 == 0, "signals are compared by whole words");

typedef struct {
    Playback *playback;
    const char *plugin_path;
    Plugin plugin;
    Setup *setup;
    Session session;
    bool started;
    uint64_t simulated[SIGNAL_WORDS]; // the bits of the signals that must be the same
    Scene scene;
    msgpack_sbuffer packed;
    Verdict *verdict;
    Problem *problem;
} Rerun;

// The recording's word for its plug-in is never a reason to load one.
static bool load_plugin(Rerun *rerun, const json_t *model) {
    const char *named = json_string_value(json_object_get(model, "plugin"));
    const char *argument = json_string_value(json_object_get(model, "plugin_argument"));
    if (named && *named && !rerun->plugin_path)
        return problem_set(
            rerun->problem,
            "it was recorded with a plug-in; if you trust that library, name it with --plugin");
    return !rerun->plugin_path || rerun->plugin.code ||
           plugin_load(rerun->plugin_path, argument ? argument : "", &rerun->plugin,
                       rerun->problem);
}

static bool take_model(Rerun *rerun) {
    json_t *model = playback_json(rerun->playback);
    Setup *earlier = rerun->setup;
    rerun->setup = load_plugin(rerun, model)
                       ? model_setup(model, rerun->playback->path, earlier, rerun->problem)
                       : NULL;
    setup_free(earlier);
    json_decref(model);
    return rerun->setup != NULL;
}

static bool is_sound(const Rerun *rerun) {
    return session_is_sound(rerun->setup->model, &rerun->session) ||
           problem_set(rerun->problem, other_release);
}

static bool take_snapshot(Rerun *rerun) {
    const McapMessage *message = &rerun->playback->message;
    if (message->size != sizeof(uint32_t) + sizeof(Session))
        return problem_set(rerun->problem, other_release);
    memcpy(&rerun->session, message->data + sizeof(uint32_t), sizeof(Session));
    rerun->started = true;
    return is_sound(rerun);
}

static bool take_command(Rerun *rerun) {
    json_t *command = playback_json(rerun->playback);
    Edit edit;
    bool edits = false, ok = command_edit(rerun->setup, command, &edit, &edits, rerun->problem);
    rerun->verdict->gaps +=
        word_index("gap", json_string_value(json_object_get(command, "cmd"))) == 0;
    json_decref(command);
    if (!ok || !edits)
        return ok;
    // A new world reads no index of the old one, which need not fit the new model.
    if (!(edit.kind == EDIT_ADOPT && edit.on) && !is_sound(rerun))
        return false;
    session_edit(rerun->setup->model, rerun->plugin, &edit, &rerun->session);
    return true;
}

static bool compare_scene(Rerun *rerun) {
    const McapMessage *stored = &rerun->playback->message;
    if (!is_sound(rerun))
        return false;
    sim_scene(rerun->setup->model, &rerun->session.state, &rerun->scene);
    scene_pack(&rerun->scene, &rerun->packed);
    rerun->verdict->differs = stored->size != rerun->packed.size ||
                              memcmp(stored->data, rerun->packed.data, stored->size) != 0;
    return !rerun->verdict->differs ||
           problem_set(rerun->problem, "it differs at tick %lld: another car, a cone or a deck",
                       (long long)rerun->scene.tick);
}

static bool take_inputs(Rerun *rerun) {
    const McapMessage *message = &rerun->playback->message;
    Inputs inputs;
    if (!inputs_unpack(message->data, message->size, &inputs))
        return problem_set(rerun->problem, other_release);
    if (!is_sound(rerun))
        return false;
    session_step(rerun->setup->model, rerun->plugin, &inputs, &rerun->session);
    rerun->verdict->ticks++;
    return true;
}

static void mark_simulated(uint64_t simulated[SIGNAL_WORDS]) {
    for (int id = 0; id < SIGNAL_COUNT; id++) {
        const SignalInfo *info = &signal_table[id];
        if (signal_is_simulated(id))
            memset((char *)simulated + info->offset, 0xFF,
                   signal_element_size(info) * (size_t)info->shape.count);
    }
}

// The first byte of a simulated signal that differs, or the size of all.
static size_t first_difference(const Rerun *rerun, const Signals *stored, const Signals *again) {
    for (size_t i = 0; i < SIGNAL_WORDS; i++) {
        uint64_t a = 0, b = 0;
        memcpy(&a, (const char *)stored + 8 * i, 8);
        memcpy(&b, (const char *)again + 8 * i, 8);
        uint64_t changed = (a ^ b) & rerun->simulated[i];
        if (changed)
            return 8 * i + (size_t)__builtin_ctzll(changed) / 8;
    }
    return sizeof(Signals);
}

static bool compare(Rerun *rerun) {
    const Signals *stored = &rerun->playback->signals, *again = session_published(&rerun->session);
    size_t offset = first_difference(rerun, stored, again);
    if (offset == sizeof(Signals))
        return true;
    SignalRef ref = {SIGNAL_COUNT - 1, 0};
    while (signal_table[ref.id].offset > offset)
        ref.id--;
    const SignalInfo *info = &signal_table[ref.id];
    ref.element = (int32_t)((offset - info->offset) / signal_element_size(info));
    const char *part = info->shape.part[ref.element];
    rerun->verdict->differs = true;
    return problem_set(rerun->problem,
                       "it differs at tick %lld: %s%s%s was %.17g, and is %.17g now",
                       (long long)stored->tick, info->name, part ? "." : "", part ? part : "",
                       signal_get(stored, ref), signal_get(again, ref));
}

static bool take(Rerun *rerun) {
    ChannelId channel = rerun->playback->channel;
    if (channel == CHANNEL_MODEL)
        return take_model(rerun);
    if (channel == CHANNEL_SNAPSHOTS && rerun->setup)
        return take_snapshot(rerun);
    if (!rerun->setup || !rerun->started)
        return problem_set(rerun->problem, "it does not begin with a model and a snapshot");
    if (channel == CHANNEL_COMMANDS)
        return take_command(rerun);
    if (channel == CHANNEL_INPUTS)
        return take_inputs(rerun);
    if (channel == CHANNEL_SCENE)
        return compare_scene(rerun);
    return channel != CHANNEL_STATE || compare(rerun);
}

bool playback_verify(Playback *playback, const char *plugin, Verdict *verdict, Problem *problem) {
    Rerun *rerun = calloc(1, sizeof *rerun);
    if (!rerun)
        abort();
    *verdict = (Verdict){0};
    rerun->playback = playback;
    rerun->plugin_path = plugin;
    rerun->verdict = verdict;
    rerun->problem = problem;
    mark_simulated(rerun->simulated);
    int got = 0;
    while ((got = playback_next(playback, problem)) > 0 && take(rerun))
        continue;
    if (got == 0 && !rerun->started)
        got = !problem_set(problem, "it holds nothing");
    if (got < 0 && verdict->ticks > 0) {
        Problem damage = *problem;
        problem_set(problem, "%s; the %lld ticks before that are the same bit for bit", damage.text,
                    (long long)verdict->ticks);
    }
    if (verdict->differs && strcmp(mcap_library(playback->reader), RECORDING_LIBRARY) != 0)
        verdict->differs = problem_set(problem, other_release);
    if (got > 0)
        problem_prefix(problem, "%s: ", playback->path);
    setup_free(rerun->setup);
    msgpack_sbuffer_destroy(&rerun->packed);
    free(rerun);
    return got == 0;
}
