#pragma once

#include "calibrate/bench.h"

// Asks for each control in turn, and fills the devices' settings. False if it was cut short.
bool interview(Bench *bench);
