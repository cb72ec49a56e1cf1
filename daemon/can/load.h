// From the rig's `can` keys, or one file, to a plan.
#pragma once

#include "can/plan.h"
#include "setup.h"

// The plan is empty if the rig does not use CAN, and after a failure.
bool can_plan_load(const Document *rig, CanPlan *plan, Problem *problem);

// For `trackrod check`. The first two are for a DBC or a map; the second prints a summary.
bool can_is_file(const char *path);
bool can_check_file(const char *path, Problem *problem);
bool can_check_rig(const Document *rig, Problem *problem);
