// Whether a tyre would drive as tyres do, judged by evaluating it.
#pragma once

#include "problem.h"
#include "vehicle/tyre_parameters.h"

// The problem names the cause, and blames the tyre's keys that give it.
bool tyre_check(const TyreParameters *tyre, Problem *problem);
