#pragma once

#include "usage/usage.h"

enum { OPTION_CONTROL, OPTION_KEY, OPTION_FOR };
extern const Usage ctl_usage;
