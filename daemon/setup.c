#include "setup.h"

#include "load/files.h"
#include "load/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

PARAMETER_TABLE(SocketParameters, SOCKET_PARAMETERS, NULL)
PARAMETER_TABLE(RealtimeParameters, REALTIME_PARAMETERS, NULL)
PARAMETER_TABLE(PluginParameters, PLUGIN_PARAMETERS, NULL)
PARAMETER_TABLE(DeviceSet, DEVICE_SET, NULL)
PARAMETER_TABLE(Rig, RIG_PARAMETERS, "rig")

Setup *setup_build(Document *document, Problem *problem) {
    Setup *setup = calloc(1, sizeof *setup);
    if (!setup)
        abort();
    setup->document = *document;
    const Rig *rig = setup->rig = document->values;
    *document = (Document){0};
    if (document_finish(&setup->document, problem)) {
        setup->model = model_build(&rig->vehicle, &rig->track, &rig->pilot, rig->rate, problem);
        if (setup->model) {
            sim_start(setup->model, &(Controls){0}, 0, &setup->start);
            return setup;
        }
        document_locate(&setup->document, problem);
    }
    setup_free(setup);
    return NULL;
}

const Setup *setup_hold(const Setup *setup) {
    ((Setup *)setup)->holds++;
    return setup;
}

void setup_free(Setup *setup) {
    if (!setup || setup->holds-- > 0)
        return;
    model_free(setup->model);
    document_free(&setup->document);
    free(setup);
}

static bool rig_in(int folder, char path[PATH_MAX]) {
    char root[PATH_MAX];
    return config_folder(folder, root) && snprintf(path, PATH_MAX, "%s/rig.yaml", root) < PATH_MAX;
}

bool rig_default_path(char path[PATH_MAX]) {
    for (int folder = CONFIG_USER; folder <= CONFIG_MACHINE; folder++)
        if (rig_in(folder, path) && access(path, F_OK) == 0)
            return true;
    // What root sets up is for the service.
    if ((geteuid() == 0 && !getenv("XDG_CONFIG_HOME")) || !rig_in(CONFIG_USER, path))
        rig_in(CONFIG_MACHINE, path);
    return false;
}
