#include "load/model.h"

#include "load/track.h"
#include "load/vehicle.h"

#include <math.h>
#include <stdlib.h>

static bool fill(Model *model, const VehicleParameters *vehicle, const TrackParameters *track,
                 const PilotParameters *pilot, Problem *problem) {
    if (!vehicle_build(vehicle, &model->car, problem))
        return problem_within(problem, "vehicle");
    if (!track_build(track, &model->ground, problem))
        return problem_within(problem, "track");
    float *plan = calloc((size_t)model->ground.stations + 1, sizeof *plan);
    if (!plan)
        return problem_set(problem, "out of memory");
    autopilot_build(pilot, &model->car.chassis, &model->ground, plan, &model->autopilot);
    return true;
}

Model *model_build(const VehicleParameters *vehicle, const TrackParameters *track,
                   const PilotParameters *pilot, int rate, Problem *problem) {
    Model *model = calloc(1, sizeof *model);
    if (!model) {
        problem_set(problem, "out of memory");
        return NULL;
    }
    model->rate = rate;
    model->substeps = (int)ceil(1 / (rate * LONGEST_SUBSTEP) - 1e-9);
    if (fill(model, vehicle, track, pilot, problem))
        return model;
    model_free(model);
    return NULL;
}

void model_free(Model *model) {
    if (!model)
        return;
    track_free(&model->ground);
    free((void *)model->autopilot.speed);
    free(model);
}
