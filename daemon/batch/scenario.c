#include "batch/scenario.h"

#define ALL_PARAMETERS(P, G) RIG_PARAMETERS(P, G) SCENARIO_PARAMETERS(P, G)

PARAMETER_TABLE(StartParameters, START_PARAMETERS, NULL)
PARAMETER_TABLE(ManoeuvreParameters, MANOEUVRE_PARAMETERS, NULL)
PARAMETER_TABLE(Scenario, ALL_PARAMETERS, "scenario")

// The rig's table with another default track, so that `track.grip: 0.3` changes the plane.
static const ParameterTable *on_the_plane(void) {
    static Parameter rows[64];
    static ParameterTable table;
    table = *Scenario_table();
    for (size_t i = 0; i < table.count; i++) {
        rows[i] = table.rows[i];
        if (rows[i].group == TrackParameters_table)
            rows[i].fallback = "flat";
    }
    table.rows = rows;
    return &table;
}

bool scenario_read(const char *reference, Document *document, Problem *problem) {
    document_init(document, on_the_plane());
    return !reference || document_read(document, reference, problem);
}
