#include "units.h"

#define UNIT_ROW(id, label, suffix, scale, x_scale) {label, suffix, scale, x_scale},
const Unit units[] = {UNITS(UNIT_ROW)};
