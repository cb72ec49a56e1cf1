#include "plugin.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// The daemon's own signals are not part of a replay, so a plug-in may not depend on them.
static int find_signal(const char *name) {
    SignalRef ref;
    return signal_find(name, false, &ref, NULL) && signal_is_simulated(ref.id) ? plugin_handle(ref)
                                                                               : -1;
}

static int find_control(const char *name) {
    return control_find(name) == CONTROL_COUNT ? -1 : (int)control_find(name);
}

static const char *fault_of(const TrackrodPlugin *code, const char *argument) {
    if (!code)
        return "it defines no `trackrod_plugin`";
    if (code->version != TRACKROD_PLUGIN_VERSION)
        return "it is for another version of trackrod/plugin.h";
    if (word_index("inputs|assists", code->stage) < 0 || !code->step)
        return "it needs a `step`, and a `stage` of inputs or assists";
    if (code->state_size > TRACKROD_MOST_STATE)
        return "its state is larger than TRACKROD_MOST_STATE";
    return code->setup ? code->setup(&(TrackrodHost){find_signal, find_control, argument}) : NULL;
}

bool plugin_load(const char *path, const char *argument, Plugin *plugin, Problem *problem) {
    char file[PATH_MAX];
    snprintf(file, sizeof file, "%s%s", strchr(path, '/') ? "" : "./",
             path); // never the library path
    void *library = dlopen(file, RTLD_NOW);
    if (!library)
        return problem_set(problem, "%s", dlerror());
    const TrackrodPlugin *code = dlsym(library, "trackrod_plugin");
    const char *fault = fault_of(code, argument);
    if (fault)
        return problem_set(problem, "%s: %s", path, fault);
    *plugin = (Plugin){code, word_index("assists", code->stage) == 0};
    return true;
}

bool plugin_load_for(const Setup *setup, Plugin *plugin, Problem *problem) {
    const PluginParameters *named = &setup->rig->plugin;
    char path[PATH_MAX];
    *plugin = (Plugin){0};
    if (!*named->file.chars)
        return true;
    document_path(&setup->document, "plugin.file", named->file.chars, path);
    if (plugin_load(path, named->argument.chars, plugin, problem))
        return true;
    problem_also_blame(problem, "plugin.file");
    return document_locate(&setup->document, problem);
}
