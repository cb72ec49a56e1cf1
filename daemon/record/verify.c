#include "load/requests.h"
#include "plugin.h"
#include "record/playback.h"

#include <stdlib.h>
#include <string.h>

static const char other_release[] = "another release of Trackrod recorded it, so it cannot be run "
                                    "again; its states still play back";

typedef struct {
    Playback *playback;
    const char *plugin_path;
    Plugin plugin;
    Setup *setup;
    Session session;
    bool started;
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
    setup_free(rerun->setup);
    rerun->setup = load_plugin(rerun, model) ? model_setup(model, rerun->problem) : NULL;
    json_decref(model);
    return rerun->setup != NULL;
}

static bool take_snapshot(Rerun *rerun) {
    const McapMessage *message = &rerun->playback->message;
    if (message->size != sizeof(uint32_t) + sizeof(Session))
        return problem_set(rerun->problem, other_release);
    memcpy(&rerun->session, message->data + sizeof(uint32_t), sizeof(Session));
    rerun->started = true;
    return true;
}

static bool read_edit(const Rerun *rerun, json_t *command, Edit *edit, bool *edits) {
    enum { RESET, TELEPORT, AUTOPILOT, FAULT, SET, GAP };
    int word = word_index("reset|teleport|autopilot|fault|set|gap",
                          json_string_value(json_object_get(command, "cmd")));
    const Model *model = rerun->setup->model;
    rerun->verdict->gaps += word == GAP;
    *edits = word >= 0 && word != GAP;
    *edit = (Edit){word == AUTOPILOT ? EDIT_AUTOPILOT : EDIT_ADOPT,
                   .on = json_is_true(json_object_get(command, "on"))};
    if (word == FAULT) {
        edit->kind = json_object_get(command, "clear") ? EDIT_CLEAR_FAULTS : EDIT_FAULT;
        return edit->kind == EDIT_CLEAR_FAULTS ||
               request_injection(command, model->rate, &edit->injection, rerun->problem);
    }
    if (word != RESET && word != TELEPORT)
        return true;
    *edit = (Edit){EDIT_PLACE, .placement = placement_at_start(0)};
    edit->placement.teleport = word == TELEPORT;
    if (!request_placement(command, model->car.powertrain.gearbox.ratios.count, &edit->placement,
                           rerun->problem))
        return false;
    sim_place(model, &edit->placement, &edit->placed);
    return true;
}

static bool take_command(Rerun *rerun) {
    json_t *command = playback_json(rerun->playback);
    Edit edit;
    bool edits = false, ok = read_edit(rerun, command, &edit, &edits);
    if (ok && edits)
        session_edit(rerun->setup->model, rerun->plugin, &edit, &rerun->session);
    json_decref(command);
    return ok;
}

static bool take_inputs(Rerun *rerun) {
    const McapMessage *message = &rerun->playback->message;
    Inputs inputs;
    if (!inputs_unpack(message->data, message->size, &inputs) ||
        !session_is_sound(rerun->setup->model, &rerun->session))
        return problem_set(rerun->problem, other_release);
    session_step(rerun->setup->model, rerun->plugin, &inputs, &rerun->session);
    rerun->verdict->ticks++;
    return true;
}

static bool compare(Rerun *rerun) {
    const Signals *stored = &rerun->playback->signals, *again = session_published(&rerun->session);
    for (int id = 0; id < SIGNAL_COUNT; id++) {
        const SignalInfo *info = &signal_table[id];
        size_t size = signal_element_size(info);
        for (int i = 0; signal_is_simulated(id) && i < info->shape.count; i++) {
            size_t offset = info->offset + (size_t)i * size;
            if (memcmp((const char *)stored + offset, (const char *)again + offset, size) == 0)
                continue;
            rerun->verdict->differs = true;
            return problem_set(
                rerun->problem, "it differs at tick %lld: %s%s%s was %.17g, and is %.17g now",
                (long long)stored->tick, info->name, info->shape.part[i] ? "." : "",
                info->shape.part[i] ? info->shape.part[i] : "",
                signal_get(stored, (SignalRef){id, i}), signal_get(again, (SignalRef){id, i}));
        }
    }
    return true;
}

static bool take(Rerun *rerun) {
    ChannelId channel = rerun->playback->channel;
    if (channel == CHANNEL_MODEL)
        return take_model(rerun);
    if (channel == CHANNEL_SNAPSHOTS)
        return take_snapshot(rerun);
    if (!rerun->setup || !rerun->started)
        return problem_set(rerun->problem, "it does not begin with a model and a snapshot");
    if (channel == CHANNEL_COMMANDS)
        return take_command(rerun);
    if (channel == CHANNEL_INPUTS)
        return take_inputs(rerun);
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
    if (got > 0)
        problem_prefix(problem, "%s: ", playback->path);
    setup_free(rerun->setup);
    free(rerun);
    return got == 0;
}
