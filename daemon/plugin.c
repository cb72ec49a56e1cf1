#include "plugin.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

static bool blame_file(const Setup *setup, Problem *problem) {
    problem_also_blame(problem, "plugin.file");
    return document_locate(&setup->document, problem);
}

bool plugin_find(const Setup *setup, char path[PATH_MAX], Problem *problem) {
    const char *file = setup->rig->plugin.file.chars;
    *path = 0;
    if (!*file)
        return true;
    document_path(&setup->document, "plugin.file", file, path);
    return access(path, R_OK) == 0 || problem_set(problem, "%s: %s", path, strerror(errno)) ||
           blame_file(setup, problem);
}

bool plugin_load_for(const Setup *setup, Plugin *plugin, Problem *problem) {
    char path[PATH_MAX];
    *plugin = (Plugin){0};
    return plugin_find(setup, path, problem) &&
           (!*path || plugin_load(path, setup->rig->plugin.argument.chars, plugin, problem) ||
            blame_file(setup, problem));
}
