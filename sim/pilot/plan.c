// The speed at each station: what its bend, banking, crest and grip allow, and then the braking
// before it within the friction circle.
#include "pilot/autopilot.h"

static const double braking_share = 0.75; // of the grip that cornering leaves
static const double lightness = 0.5;      // of its weight that a crest may take off the car
static const double swallowed = 0.025;    // m of a bump that the springs take
static const double least_grip = 0.1;     // m/s²

void autopilot_survey(const Ground *ground, RoadSample *sample) {
    const float half_track = 0.75F;
    const Road *road = &ground->road;
    Locality locality = {.looked.z = INFINITY};
    for (int i = 0; i < road->stations; i++) {
        const Station *station = &road->station[i];
        Vec3 origin = {station->x, station->y, station->z};
        locality.road.station = i;
        ground_follow(ground, origin, &locality);
        Quad left = LEFTWARD * half_track;
        Surface surface;
        ground_survey(ground, NULL, &locality, origin,
                      &(Vec3x4){-station->along_y * left, station->along_x * left, quad(0)},
                      &surface);
        Quad height = surface_heights(ground, &surface), grip = surface.covering.grip;
        sample[i] = (RoadSample){origin.z + (height[FL] + height[FR]) / 2,
                                 (height[FL] - height[FR]) / (2 * half_track),
                                 (float)lesser(grip[FL], grip[FR])};
    }
}

// The vertical curvature, a crest positive, over whichever span it is sharpest.
static double crest(const Road *road, const RoadSample *sample, int i) {
    double sharpest = 0;
    for (int span = 1; span <= 16; span *= 2) {
        if (!road->closed && (i < span || i + span >= road->stations))
            break;
        double length = span * road->spacing;
        double rise = sample[i].height - (sample[road_wrap(road, i - span)].height +
                                          sample[road_wrap(road, i + span)].height) /
                                             2;
        sharpest = greater(sharpest, 2 * (rise - swallowed) / (length * length));
    }
    return sharpest;
}

// On a bank b, v²κ (1 - μb) = g (μ + b); a crest takes v²κ_z from g.
static double bend_speed(double friction, double curvature, double bank, double crest) {
    double helping = clamp(curvature > 0 ? -bank : bank, -0.7 * friction, 0.5 / friction);
    double turning = fabs(curvature) * (1 - friction * helping) + friction * crest;
    return sqrt(GRAVITY *
                lesser((friction + helping) / (turning + 1e-9), lightness / (crest + 1e-9)));
}

static void brake_ahead(const Road *road, const RoadSample *sample, PlanPoint *plan) {
    // The second time round carries the braking across the start line.
    for (int i = road->closed ? 2 * road->stations : road->stations - 1; i > 0; i--) {
        int here = road_wrap(road, i - 1), next = road_wrap(road, i);
        double v2 = (double)plan[next].speed * plan[next].speed;
        double grip = plan[here].grip * greater(1 - v2 * crest(road, sample, here) / GRAVITY, 0.2);
        double lateral = v2 * road->station[next].curvature;
        double climb =
            GRAVITY * clamp((sample[next].height - sample[here].height) / road->spacing, -0.3, 0);
        double braking = braking_share * sqrt(greater(grip * grip - lateral * lateral, 0)) + climb;
        plan[here].speed =
            (float)lesser(plan[here].speed, sqrt(v2 + 2 * greater(braking, 0) * road->spacing));
    }
}

void autopilot_build(const PilotParameters *parameters, const Chassis *chassis,
                     const Ground *ground, const RoadSample *sample, PlanPoint *plan,
                     Autopilot *autopilot) {
    const Road *road = &ground->road;
    TyreLoad load;
    magic_formula_load(&chassis->tyre, chassis->static_load, quad(0), quad(1), &load);
    Quad each = load.peak_y / load.fz;
    double friction = lesser(each[FL], each[RL]), pace = parameters->pace;
    *autopilot = (Autopilot){
        parameters->cruise_speed, parameters->top_speed,
        pace * greater(GRAVITY * (friction * ground->paving.grip[0] - fabs(ground->grade)),
                       least_grip),
        plan};
    for (int i = 0; i < road->stations; i++) {
        double grip = pace * greater(GRAVITY * friction * sample[i].grip, least_grip);
        double speed = bend_speed(grip / GRAVITY, road->station[i].curvature, pace * sample[i].bank,
                                  crest(road, sample, i));
        plan[i] = (PlanPoint){(float)lesser(speed, FASTEST_PILOT), (float)grip};
    }
    if (road->stations > 0 && !road->closed) {
        PlanPoint *finish = &plan[road->stations - 1];
        finish->speed = (float)lesser(finish->speed, sqrt(braking_share * finish->grip * RUN_ON));
    }
    brake_ahead(road, sample, plan);
}
