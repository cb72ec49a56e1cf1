#include "controls.h"

#include "scalar.h"

#include <math.h>
#include <string.h>

#define CONTROL_ROW(name, ID, ...) {#name, __VA_ARGS__},
const ControlInfo control_table[CONTROL_COUNT] = {CONTROLS(CONTROL_ROW)};

const char *control_words(ControlId id) {
    return strchr(control_table[id].unit, '|') ? control_table[id].unit : NULL;
}

ControlId control_find(const char *name) {
    ControlId id = 0;
    while (id < CONTROL_COUNT && strcasecmp(name, control_table[id].name) != 0)
        id++;
    return id;
}

bool controls_accept(Controls *controls, ControlId id, double value, int gears, Problem *problem) {
    const ControlInfo *info = &control_table[id];
    double most = id == CONTROL_GEAR ? gears : info->most;
    if (!(value >= info->least && value <= most))
        return problem_set(problem, "%s is %g, outside %g to %g%s%s", info->name, value,
                           info->least, most, *control_unit(id) ? " " : "", control_unit(id));
    if (info->stepped && value != (int)value)
        return problem_set(problem, "%s is %g; it takes whole numbers", info->name, value);
    controls_give(controls, id, (float)value);
    return true;
}

void controls_force(Controls *controls, ControlId id, double value) {
    const ControlInfo *info = &control_table[id];
    value = clamp(value, info->least, info->most);
    controls_give(controls, id,
                  (float)(info->stepped ? (int)(value + copysign(0.5, value)) : value));
}
