#include "load/script.h"

#include "load/sheet.h"
#include "signals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Script *script;
    size_t room;
    int gears;
} Loader;

// Remarks, and Trackrod's own output, so that one run's CSV can drive another.
static bool is_harmless(const char *name) {
    size_t length = strcspn(name, ".");
    for (int i = 0; i < SIGNAL_COUNT; i++)
        if (strncasecmp(name, signal_table[i].name, length) == 0 && !signal_table[i].name[length])
            return true;
    return strncasecmp(name, "note", 4) == 0 || strncasecmp(name, "comment", 7) == 0;
}

static bool take(void *context, const double *value, unsigned present, Problem *problem) {
    Loader *loader = context;
    Script *script = loader->script;
    ScriptRow row = {.time = value[0]};
    if (row.time < 0 || row.time > LONGEST_RUN)
        return problem_set(problem, "time is %g; give seconds from the start, up to %.0f", row.time,
                           LONGEST_RUN);
    if (script->rows > 0 && row.time < script_end(script))
        return problem_set(problem, "time goes back from %g to %g; sort the rows",
                           script_end(script), row.time);
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        if ((present >> (id + 1) & 1U) &&
            !controls_accept(&row.controls, id, value[id + 1], loader->gears, problem))
            return false;
    if (script->rows == loader->room) {
        loader->room = 2 * loader->room + 64;
        ScriptRow *grown = reallocarray(script->row, loader->room, sizeof row);
        if (!grown)
            return problem_set(problem, "out of memory");
        script->row = grown;
    }
    script->row[script->rows++] = row;
    return true;
}

bool script_read(const char *path, int gears, Script *script, Problem *problem) {
    SheetColumn column[1 + CONTROL_COUNT] = {{"time", "s", NULL}};
    for (ControlId id = 0; id < CONTROL_COUNT; id++)
        column[id + 1] = (SheetColumn){control_table[id].name, control_unit(id), control_words(id)};
    *script = (Script){0};
    Loader loader = {.script = script, .gears = gears};
    if (sheet_read(path, &(SheetReader){column, 1 + CONTROL_COUNT, is_harmless, take, &loader},
                   problem))
        return true;
    script_free(script);
    return false;
}

void script_free(Script *script) {
    free(script->row);
    *script = (Script){0};
}

Controls script_at(Script *script, double time) {
    while (script->cursor + 1 < script->rows && script->row[script->cursor + 1].time <= time)
        script->cursor++;
    const ScriptRow *from = &script->row[script->cursor], *to = from + 1;
    Controls controls = from->controls;
    if (script->cursor + 1 == script->rows || time <= from->time)
        return controls;
    float share = (float)((time - from->time) / (to->time - from->time));
// A set speed is a setting, held like a gear.
#define BLEND(name, ID, least, most, stepped, ...) \
    controls.name += (stepped) || CONTROL_##ID == CONTROL_CRUISE \
                         ? 0 \
                         : (to->controls.name - controls.name) * share;
    CONTROLS(BLEND)
    return controls;
}
