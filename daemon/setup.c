#include "setup.h"

#include "load/model.h"

#include <stdlib.h>

PARAMETER_TABLE(SocketParameters, SOCKET_PARAMETERS, NULL)
PARAMETER_TABLE(RealtimeParameters, REALTIME_PARAMETERS, NULL)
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

void setup_free(Setup *setup) {
    if (!setup)
        return;
    model_free(setup->model);
    document_free(&setup->document);
    free(setup);
}
