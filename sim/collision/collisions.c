// Finds what each car is about to hit, and solves it pair by pair. Fixed things come last, so that
// no pile of cars can press one through a barrier.
#include "collision/collisions.h"

#include <float.h>

static const double skin = 0.005; // m: a contact is known from this far, even at rest

// What the search for pairs reads of a car, side by side.
typedef struct {
    double x, y;
    double radius, reach; // of its hull, and the furthest that any of it moves in a substep
} Extent;

// The whole car is one body here, about its true centre of mass, so momentum is kept exactly.
static Rigid car_rigid(const Model *model, const Actor *actor) {
    const Car *car = model_car(model, actor->kind);
    const Chassis *chassis = &car->chassis;
    const ChassisState *state = &actor->car.chassis;
    const BodyParameters *body = &chassis->body;
    double burnt = lesser(actor->car.powertrain.fuel_used, car->powertrain.fuel.mass);
    Vec3 moment = vec_sub((Vec3){0, 0, quad_sum(chassis->unsprung_mass * state->travel)},
                          vec_scale(chassis->tank, burnt));
    Rigid rigid = {
        .axes = axes_from(state->orientation),
        .per_mass = 1 / (body->mass - burnt),
        .per_inertia = {1 / body->roll_inertia, 1 / body->pitch_inertia, 1 / body->yaw_inertia}};
    Vec3 offset = to_world(&rigid.axes, vec_scale(moment, rigid.per_mass));
    rigid.centre = vec_add(state->position, offset);
    rigid.spin = to_world(&rigid.axes, state->angular_velocity);
    rigid.velocity = vec_add(state->velocity, vec_cross(rigid.spin, offset));
    return rigid;
}

static void car_struck(const Rigid *rigid, Actor *actor) {
    ChassisState *state = &actor->car.chassis;
    Vec3 velocity =
        vec_sub(rigid->velocity, vec_cross(rigid->spin, vec_sub(rigid->centre, state->position)));
    Vec3 spin = to_body(&rigid->axes, rigid->spin);
    actor->touches.push =
        vec_add(actor->touches.push, to_body(&rigid->axes, vec_sub(velocity, state->velocity)));
    actor->touches.turn = vec_add(actor->touches.turn, vec_sub(spin, state->angular_velocity));
    state->velocity = velocity;
    state->angular_velocity = spin;
    state->position = vec_add(state->position, rigid->shift);
    state->orientation = quaternion_turned(state->orientation, to_body(&rigid->axes, rigid->twist));
}

static Box car_box(const Model *model, const Actor *actor) {
    const Hull *hull = &model_car(model, actor->kind)->chassis.hull;
    Axes axes = axes_from(actor->car.chassis.orientation);
    return (Box){vec_add(actor->car.chassis.position, to_world(&axes, hull->centre)), axes,
                 hull->half};
}

static Extent car_extent(const Model *model, const Actor *actor, double dt) {
    const ChassisState *state = &actor->car.chassis;
    double radius = model_car(model, actor->kind)->chassis.hull.radius;
    return (Extent){
        state->position.x, state->position.y, radius,
        skin + (vec_length(state->velocity) + vec_length(state->angular_velocity) * radius) * dt};
}

static bool within(double x, double y, double distance) {
    return x * x + y * y < distance * distance;
}

// A map without heights draws a bridge as a crossing on the level.
static bool on_other_roads(const Road *road, const RoadPoint *a, const RoadPoint *b) {
    const double elsewhere = 4 * LARGEST_CAR, beside = 2; // m
    return road->stations > 0 &&
           fabs(road_gap(road, road_distance(road, a) - road_distance(road, b))) > elsewhere &&
           fabs(a->across) < road_side(road, a).width + beside &&
           fabs(b->across) < road_side(road, b).width + beside;
}

static void meet_car(const Model *model, double reach, double dt, State *state, Actor *a,
                     Actor *b) {
    if (!layers_meet(actor_layers(model, state, a), actor_layers(model, state, b)) ||
        on_other_roads(&model->ground.road, &a->locality.road, &b->locality.road))
        return;
    Contacts contacts;
    contacts.count = 0;
    Box first = car_box(model, a), second = car_box(model, b);
    boxes_touch(&first, &second, false, reach,
                &(Contact){.friction = model->collisions.friction, .with = THING_CAR}, &contacts);
    if (contacts.count == 0)
        return;
    Rigid one = car_rigid(model, a), other = car_rigid(model, b);
    contacts_solve(&contacts, model->collisions.restitution, dt, &one, &other);
    car_struck(&one, a);
    car_struck(&other, b);
    touches_note(model, &contacts, b->id, state, a);
    touches_note(model, &contacts, a->id, state, b);
}

static void meet_cone(const Model *model, int index, double reach, double dt, State *state,
                      Actor *actor) {
    ConeState *cone = &state->cone[index];
    if (!layers_meet(actor_layers(model, state, actor),
                     (Layers){model->ground.obstacles.cone[index].layer, 0}))
        return;
    Contacts contacts;
    contacts.count = 0;
    Box body = car_box(model, actor), little = cone_box(cone, &body.axes);
    boxes_touch(&little, &body, false, reach,
                &(Contact){.friction = model->collisions.friction, .with = THING_CONE}, &contacts);
    if (contacts.count == 0)
        return;
    Rigid light = cone_rigid(cone), heavy = car_rigid(model, actor);
    contacts_solve(&contacts, model->collisions.restitution, dt, &light, &heavy);
    car_struck(&heavy, actor);
    cone_struck(&light, cone);
    touches_note(model, &contacts, index + 1, state, actor);
}

static bool wall_is_near(const Wall *wall, double x, double y, double radius) {
    Vec3 from = {x - wall->box.centre.x, y - wall->box.centre.y, 0};
    return within(from.x, from.y, radius + wall->radius) &&
           fabs(vec_dot(from, wall->box.axes.left)) < radius + wall->box.half.y;
}

void walls_touch(const Model *model, const Box *box, double radius, Layers layers, double reach,
                 Contacts *contacts) {
    const Obstacles *obstacles = &model->ground.obstacles;
    if (obstacles->walls == 0)
        return;
    Contact kind = {.friction = model->collisions.friction, .with = THING_BARRIER};
    const int32_t *end = NULL;
    for (const int32_t *item = buckets_at(&obstacles->buckets, box->centre.x, box->centre.y, &end);
         item < end; item++) {
        const Wall *wall = &obstacles->wall[*item];
        if (wall_is_near(wall, box->centre.x, box->centre.y, radius + reach) &&
            layers_meet(layers, (Layers){wall->layer, 0}))
            boxes_touch(box, &wall->box, wall->seamless, reach, &kind, contacts);
    }
}

static void meet_fixed(const Model *model, double dt, State *state, Actor *actor) {
    Contacts contacts;
    contacts.count = 0;
    Layers layers = actor_layers(model, state, actor);
    // A blow at one corner can double the speed of another.
    double reach = 2 * car_extent(model, actor, dt).reach;
    Box box = car_box(model, actor);
    walls_touch(model, &box, vec_length(box.half), layers, reach, &contacts);
    bool meets_ground = layers_meet(layers, (Layers){1U << LAYER_GROUND, 0});
    if (meets_ground && actor->car.chassis.nears_ground)
        hull_scrape(model, state->deck, actor, reach, &contacts);
    if (meets_ground && !actor->car.chassis.deck)
        decks_touch(model, state->deck, &box, reach, &contacts);
    if (contacts.count == 0)
        return;
    Rigid rigid = car_rigid(model, actor);
    contacts_solve(&contacts, model->collisions.restitution, dt, &rigid, &(Rigid){.per_mass = 0});
    car_struck(&rigid, actor);
    touches_note(model, &contacts, 0, state, actor);
}

// Every car as a circle, from the first car. Floats rule out four pairs at a time.
typedef struct {
    Quad x[MOST_CARS / 4], y[MOST_CARS / 4], radius[MOST_CARS / 4];
} Circles;
_Static_assert(MOST_CARS % 4 == 0, "the cars fill whole quads");

// Returns false if it meets none of those before it.
static bool circle_add(const Extent *extent, int index, Circles *circles) {
    const Extent *own = &extent[index];
    float x = (float)(own->x - extent->x), y = (float)(own->y - extent->y);
    float radius = (float)(own->radius + own->reach);
    radius += (fabsf(x) + fabsf(y) + radius) * 4 * FLT_EPSILON;
    int last = index / 4;
    if (index % 4 == 0)
        circles->x[last] = circles->y[last] = circles->radius[last] = quad(NAN);
    QuadMask meets = {0};
    for (int i = 0; i <= last; i++) {
        Quad dx = circles->x[i] - x, dy = circles->y[i] - y, both = circles->radius[i] + radius;
        meets |= dx * dx + dy * dy <= both * both;
    }
    QuadMask lane = (QuadMask){0, 1, 2, 3} == index % 4;
    circles->x[last] = quad_select(lane, quad(x), circles->x[last]);
    circles->y[last] = quad_select(lane, quad(y), circles->y[last]);
    circles->radius[last] = quad_select(lane, quad(radius), circles->radius[last]);
    return quad_any(meets);
}

static void meet_movers(const Model *model, double dt, State *state) {
    Extent extent[MOST_CARS];
    Circles circles;
    for (int i = 0; i < state->actors; i++) {
        Extent a = extent[i] = car_extent(model, &state->actor[i], dt);
        bool crowded = circle_add(extent, i, &circles);
        for (const Extent *b = extent; crowded && b < extent + i; b++)
            if (within(a.x - b->x, a.y - b->y, a.radius + a.reach + b->radius + b->reach))
                meet_car(model, a.reach + b->reach, dt, state, &state->actor[b - extent],
                         &state->actor[i]);
        for (int k = 0; k < model->ground.obstacles.cones; k++) {
            const ConeState *cone = &state->cone[k];
            if (within(a.x - cone->position.x, a.y - cone->position.y,
                       a.radius + a.reach + CONE_HEIGHT) &&
                !cone->toppled)
                meet_cone(model, k, a.reach, dt, state, &state->actor[i]);
        }
    }
}

void collisions_solve(const Model *model, double dt, State *state) {
    const Obstacles *obstacles = &model->ground.obstacles;
    if (state->actors > 1 || obstacles->cones > 0)
        meet_movers(model, dt, state);
    for (Actor *actor = state->actor; actor < state->actor + state->actors; actor++)
        if (obstacles->walls + model->ground.decks > 0 || actor->car.chassis.nears_ground)
            meet_fixed(model, dt, state, actor);
}

bool actors_overlap(const Model *model, const Actor *a, const Actor *b) {
    Contacts contacts = {0};
    Box first = car_box(model, a), second = car_box(model, b);
    boxes_touch(&first, &second, false, 0, &(Contact){.with = THING_CAR}, &contacts);
    return contacts.count > 0 && layers_meet(a->layers, b->layers);
}
