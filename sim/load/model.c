#include "load/model.h"

#include "load/entries.h"
#include "load/garage.h"
#include "load/platform.h"
#include "load/track.h"
#include "load/vehicle.h"

#include <math.h>

typedef struct {
    Model model;
    Pool pool; // holds this too
} OwnedModel;

static bool build_cars(Pool *pool, const ModelSource *source, Model *model, Problem *problem) {
    if (!vehicle_build(source->vehicle, source->earlier ? &source->earlier->car : NULL, &model->car,
                       problem))
        return problem_within(problem, "vehicle");
    if (json_array_size(source->garage) >= MOST_KINDS)
        return problem_set(problem, "there are too many kinds of vehicle");
    model->kinds = 1 + (int)json_array_size(source->garage);
    Car *garage = POOL_ARRAY(pool, Car, model->kinds - 1);
    model->garage = garage;
    for (int kind = 1; kind < model->kinds; kind++)
        if (!garage_build(source->garage, kind, &garage[kind - 1], problem))
            return false;
    return true;
}

static void plan_laps(Pool *pool, const PilotParameters *pilot, Model *model) {
    int stations = model->ground.road.stations;
    Pool scratch = {0};
    RoadSample *sample = POOL_ARRAY(&scratch, RoadSample, stations);
    autopilot_survey(&model->ground, sample);
    for (int kind = 0; kind < model->kinds; kind++)
        autopilot_build(pilot, &model_car(model, kind)->chassis, &model->ground, sample,
                        POOL_ARRAY(pool, PlanPoint, stations), &model->autopilot[kind]);
    pool_free(&scratch);
}

static bool fill(Pool *pool, const ModelSource *source, Model *model, Problem *problem) {
    const CollisionParameters *collisions = source->collisions;
    model->rate = source->rate;
    model->substeps = (int)ceil(1 / (source->rate * LONGEST_SUBSTEP) - 1e-9);
    model->collisions = *collisions;
    model->layers.own = 1U << (LAYER_CARS + collisions->layer);
    if (!layers_read(collisions->ignores.chars, &model->layers.ignored, problem))
        return problem_also_blame(problem, "collisions.ignores");
    if (!platform_build(source->platform, &model->platform, problem))
        return problem_within(problem, "platform");
    if (!build_cars(pool, source, model, problem))
        return false;
    if (!track_build(pool, source->document, source->track,
                     source->earlier ? source->earlier->ground.crg : NULL, &model->ground, problem))
        return problem_within(problem, "track");
    plan_laps(pool, source->pilot, model);
    return entries_read(&(Site){pool, source->track, &model->ground, problem},
                        json_object_get(source->document->trees, "traffic"), source->garage, model);
}

Model *model_build(const ModelSource *source, Problem *problem) {
    Pool pool = {0};
    OwnedModel *owned = POOL_ARRAY(&pool, OwnedModel, 1);
    owned->pool = pool;
    if (fill(&owned->pool, source, &owned->model, problem))
        return &owned->model;
    model_free(&owned->model);
    return NULL;
}

void model_free(Model *model) {
    if (!model)
        return;
    track_free(&model->ground);
    Pool pool = ((OwnedModel *)model)->pool;
    pool_free(&pool);
}
