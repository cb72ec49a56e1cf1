#pragma once

#include "sim.h"

// Returns a validated model for model_free, or NULL. Blamed keys begin `vehicle.` or `track.`.
Model *model_build(const VehicleParameters *vehicle, const TrackParameters *track,
                   const PilotParameters *pilot, int rate, Problem *problem);
void model_free(Model *model);
