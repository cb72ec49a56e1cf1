// The autopilot among others. Twenty times a second it looks ahead: it follows what moves, picks a
// lane past what stands, and stops where there is none.
#include "sim.h"

enum { LANES = 49, LOOKS_A_SECOND = 20 };
static const double elbow_room = 0.8, least_room = 0.15; // m beside the car
static const double edge_room = 0.3;                     // m between its side and the road's edge
static const double open_ground = 12;                    // m to either side, where there is no road
static const double headway = 0.9;                       // s
static const double queue_gap = 2.5,
                    obstacle_gap = 7; // m: from the latter it can still steer round
static const double creep = 2;        // m/s
static const double braking_share = 0.55, given_up = 3; // of its grip; s

// Something along the way, in the driver's road coordinates.
typedef struct {
    double ahead, across; // from centre to centre, and from the line
    double half_length, half_width;
    double speed, braking; // along the way, and the hardest that it might
    bool stands;
} Sighting;

typedef struct {
    const Road *road;
    const Actor *actor;
    const Hull *hull;
    double across, speed, braking, horizon;
    double first_lane, lane_width;
    double clear[LANES],
        passable[LANES];        // m that are free of standing things: with room, or barely
    double least, most;         // it may not leave these, for what is alongside
    double rightmost, leftmost; // of the lanes, and of where it is and aims
    double limit;
} Lookout;

static Sighting sight(const Lookout *lookout, double x, double y, double distance, double across) {
    const Actor *actor = lookout->actor;
    if (lookout->road->stations > 0)
        return (Sighting){
            road_gap(lookout->road, distance - road_distance(lookout->road, &actor->locality.road)),
            across, .stands = true};
    Vec3 way = actor->pilot.way, from = actor->car.chassis.position, line = actor->pilot.origin;
    return (Sighting){way.x * (x - from.x) + way.y * (y - from.y),
                      way.x * (y - line.y) - way.y * (x - line.x), .stands = true};
}

// The speed from which it could stop behind the other, whatever that does (Gipps 1981).
static double following_speed(double braking, double gap, double speed, double others_braking) {
    double lag = braking * headway;
    return greater(
        sqrt(greater(lag * lag + 2 * braking * gap + speed * speed * braking / others_braking, 0)) -
            lag,
        0);
}

static void consider(Lookout *lookout, const Sighting *thing) {
    double reach = thing->half_length + lookout->hull->half.x, gap = thing->ahead - reach;
    double berth = thing->half_width + lookout->hull->half.y + elbow_room;
    double aside = thing->across - lookout->across;
    double catching_up = thing->stands ? 0 : 2 + 3 * greater(thing->speed - lookout->speed, 0);
    if (thing->ahead < -reach - catching_up || gap > lookout->horizon)
        return;
    if (gap < (thing->stands ? 0 : queue_gap) && fabs(aside) > berth - elbow_room - least_room) {
        if (aside > 0)
            lookout->most = lesser(lookout->most, greater(thing->across - berth, lookout->across));
        else
            lookout->least =
                greater(lookout->least, lesser(thing->across + berth, lookout->across));
    }
    if (thing->ahead < 0)
        return;
    if (thing->stands) {
        for (int i = 0; i < LANES; i++) {
            double room =
                fabs(lookout->first_lane + i * lookout->lane_width - thing->across) - berth;
            lookout->clear[i] = lesser(lookout->clear[i], room < 0 ? gap : INFINITY);
            lookout->passable[i] =
                lesser(lookout->passable[i], room < least_room - elbow_room ? gap : INFINITY);
        }
    } else if (lesser(fabs(aside), fabs(thing->across - lookout->actor->pilot.offset)) <
               berth - elbow_room / 2) {
        lookout->limit = lesser(lookout->limit, following_speed(lookout->braking, gap - queue_gap,
                                                                thing->speed, thing->braking));
    }
}

static void consider_car(const Model *model, const State *state, const Actor *other,
                         Lookout *lookout) {
    const Road *road = lookout->road;
    const ChassisState *body = &other->car.chassis;
    Sighting thing = sight(lookout, body->position.x, body->position.y,
                           road_distance(road, &other->locality.road), other->locality.road.across);
    const Hull *hull = &model_car(model, other->kind)->chassis.hull;
    double widest = hull->radius + lookout->hull->half.y + elbow_room;
    if (fabs(thing.ahead) > lookout->horizon + LARGEST_CAR ||
        thing.across < lookout->rightmost - widest || thing.across > lookout->leftmost + widest)
        return;
    const Station *station =
        road->stations > 0 ? &road->station[other->locality.road.station] : NULL;
    Vec3 way = station ? (Vec3){station->along_x, station->along_y, 0} : lookout->actor->pilot.way;
    Axes axes = axes_from(body->orientation);
    Vec3 along = to_body(&axes, way), across = to_body(&axes, (Vec3){-way.y, way.x, 0});
    Vec3 half = hull->half;
    thing.half_length = fabs(along.x) * half.x + fabs(along.y) * half.y + fabs(along.z) * half.z;
    thing.half_width = fabs(across.x) * half.x + fabs(across.y) * half.y + fabs(across.z) * half.z;
    thing.speed = vec_dot(body->velocity, way);
    bool piloted = other == state->actor ? state->ownership.owner == OWNER_AUTOPILOT
                                         : other->entry.driver == DRIVER_AUTOPILOT;
    thing.stands =
        thing.speed < -1 || (thing.speed < 1 && (!piloted || other->pilot.stuck > given_up));
    // It meets an oncoming car on the way.
    if (thing.speed < -1 && thing.ahead > 0)
        thing.ahead *= (lookout->speed + 1) / (lookout->speed + 1 - thing.speed);
    double grip = autopilot_grip(&model->autopilot[other->kind], road, &other->locality.road);
    thing.braking = greater(piloted ? 0.8 * grip : 1.5 * grip, lookout->braking);
    consider(lookout, &thing);
}

static int lane_at(const Lookout *lookout, double across) {
    return (int)clamp((across - lookout->first_lane) / lookout->lane_width + 0.5, 0, LANES - 1);
}

// The longest clear way wins, unless it gains little for the detour.
static double choose_lane(const Lookout *lookout, const PilotState *pilot) {
    double last_lane = lookout->first_lane + (LANES - 1) * lookout->lane_width;
    double best =
        clamp(clamp(pilot->lane, lookout->first_lane, last_lane), lookout->least, lookout->most);
    double least_cost = INFINITY;
    for (int i = -1; i < LANES; i++) {
        double lane = i < 0 ? best : lookout->first_lane + i * lookout->lane_width;
        double cost = 2 * fabs(lane - pilot->lane) + fabs(lane - pilot->target) -
                      lesser(lookout->clear[lane_at(lookout, lane)], lookout->horizon) -
                      lesser(lookout->passable[lane_at(lookout, lane)], lookout->horizon);
        if (cost < least_cost && lane >= lookout->least && lane <= lookout->most) {
            least_cost = cost;
            best = lane;
        }
    }
    return best;
}

// It must be able to stop in the lane that it makes for, and be out of each on the way in time.
static double passing_speed(const Lookout *lookout, double target) {
    const double lag = 1; // s by which the car trails its aim
    int from = lane_at(lookout, lookout->across), to = lane_at(lookout, target);
    double limit = following_speed(lookout->braking, lookout->passable[to] - obstacle_gap, 0, 1);
    for (int i = from, lanes = 1; i != to; i += to > from ? 1 : -1, lanes++) {
        double gap = lookout->passable[i],
               time = lanes * lookout->lane_width / SIDESTEP_SPEED + lag;
        limit = lesser(limit, greater(gap / time, gap > 0.3 ? creep : 0));
    }
    return limit < 0.2 ? 0 : limit;
}

static Lookout lookout_of(const Model *model, const Actor *actor) {
    const Road *road = &model->ground.road;
    const RoadPoint *place = &actor->locality.road;
    const ChassisState *body = &actor->car.chassis;
    Lookout lookout = {road,
                       actor,
                       &model_car(model, actor->kind)->chassis.hull,
                       .speed = vec_length(body->velocity),
                       .braking = braking_share *
                                  autopilot_grip(&model->autopilot[actor->kind], road, place),
                       .least = -INFINITY,
                       .most = INFINITY,
                       .limit = INFINITY};
    lookout.across = sight(&lookout, body->position.x, body->position.y, 0, place->across).across;
    lookout.horizon = 60 + lookout.speed * (2 + lookout.speed / (2 * lookout.braking));
    double room[2] = {open_ground, open_ground};
    for (int side = 0; road->stations > 0 && side < 2; side++) {
        RoadPoint soon = road_point(road, road_distance(road, place) + 2 * lookout.speed, 0);
        room[side] = lesser(road->station[place->station].side[side].width,
                            road->station[soon.station].side[side].width) -
                     lookout.hull->half.y - edge_room;
    }
    double span = room[SIDE_LEFT] + room[SIDE_RIGHT];
    lookout.first_lane = -room[SIDE_RIGHT] + lesser(span, 0) / 2;
    lookout.lane_width = greater(span, 1e-3) / (LANES - 1);
    lookout.rightmost = lesser(lesser(lookout.across, actor->pilot.offset), lookout.first_lane);
    lookout.leftmost = greater(greater(lookout.across, actor->pilot.offset),
                               lookout.first_lane + LANES * lookout.lane_width);
    for (int i = 0; i < LANES; i++)
        lookout.passable[i] = lookout.clear[i] = INFINITY;
    return lookout;
}

static void look_ahead(const Model *model, const State *state, const Actor *self,
                       PilotState *pilot) {
    const Obstacles *obstacles = &model->ground.obstacles;
    Lookout lookout = lookout_of(model, self);
    Layers layers = actor_layers(model, state, self);
    for (const Actor *other = state->actor; other < state->actor + state->actors; other++)
        if (other != self && layers_meet(layers, actor_layers(model, state, other)))
            consider_car(model, state, other, &lookout);
    for (const Hazard *hazard = obstacles->hazard; hazard < obstacles->hazard + obstacles->hazards;
         hazard++) {
        if ((hazard->cone >= 0 && state->cone[hazard->cone].toppled) ||
            !layers_meet(layers, (Layers){hazard->layer, 0}))
            continue;
        Sighting thing = sight(&lookout, hazard->x, hazard->y, hazard->distance, hazard->across);
        thing.half_length = thing.half_width = hazard->radius;
        consider(&lookout, &thing);
    }
    pilot->target = choose_lane(&lookout, pilot);
    pilot->limit =
        lesser(lookout.limit < 0.2 ? 0 : lookout.limit, passing_speed(&lookout, pilot->target));
}

void traffic_steer(const Model *model, const State *state, const Actor *self, PilotState *pilot,
                   Controls *controls) {
    const Car *car = model_car(model, self->kind);
    // By the world's clock, so that a run after a reset is the same as the first; and each in turn.
    int64_t ticks = (int64_t)(state->time * model->rate + 0.5);
    if (ticks == 0 || (ticks + self->id) % (model->rate / LOOKS_A_SECOND) == 0)
        look_ahead(model, state, self, pilot);
    autopilot_drive(&model->autopilot[self->kind], &car->chassis, &model->ground.road,
                    &self->car.chassis, &self->locality.road, 1.0 / model->rate, pilot, controls);
    controls->starter = self->car.powertrain.engine_speed < car->powertrain.engine.stall ? 1 : 0;
    controls_give(controls, CONTROL_SELECTOR, SELECTOR_DRIVE);
}

void traffic_drive(const Model *model, const State *state, Actor *actor) {
    Controls *controls = &actor->controls;
    *controls = (Controls){0};
    if (actor->entry.driver == DRIVER_AUTOPILOT) {
        traffic_steer(model, state, actor, &actor->pilot, controls);
        return;
    }
    controls_give(controls, CONTROL_GEAR, 0);
    controls->brake = controls->handbrake = actor->entry.driver == DRIVER_PARKED ? 1 : 0;
}
