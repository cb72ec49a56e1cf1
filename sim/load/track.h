#pragma once

#include "problem.h"
#include "world/ground.h"

// On success the ground owns its stations until track_free.
bool track_build(const TrackParameters *track, Ground *ground, Problem *problem);
void track_free(Ground *ground);
