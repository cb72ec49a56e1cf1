// From where the wheels are to the forces that the ground puts on them.
#include "vehicle/carcass.h"

static const float rolling_damping_time = 0.002F; // s: rubber's own losses
static const float settling_damping_time = 0.02F; // s: lets a stopped car settle in a few swings
static const float settling_speed = 4.0F;         // m/s: from here on, rolling damps the carcass
// Estimates for a flat tyre: the stiffness and grip that it loses, and its drag over the load.
static const float flat_softening = 0.8F, flat_sliding = 0.5F, flat_drag = 0.12F;
// Estimates for a tyre that is crushed to its rim: where, of the radius; how much stiffer it gets;
// and the most that it passes on, of the static load, before the wheel would give way.
static const float rim_depth = 0.3F, rim_stiffening = 6, most_load = 25;
static const float fastest_rebound =
    3; // m/s: a crushed rim gives little back, and a buried tyre throws no car
static const float least_grip = 1e-6F;
static const float least_load = 0.01F; // N: the formulas divide by the load
static const float most_inclination = 0.5F;

// A symmetric tyre loses the terms by which it would differ from its mirror image.
static TyreParameters mounted(const TyreParameters *given) {
    TyreParameters t = *given;
    if (t.tyreside == TYRE_SYMMETRIC) {
        t.rhx1 = t.pey3 = t.phy1 = t.phy2 = t.pvy1 = t.pvy2 = t.rby3 = t.rvy1 = t.rvy2 = 0;
        t.qsx1 = t.qbz4 = t.qdz3 = t.qdz6 = t.qdz7 = t.qez4 = t.qhz1 = t.qhz2 = t.ssz1 = 0;
    }
    return t;
}

void tyres_build(Chassis *chassis) {
    TyreParameters front = mounted(&chassis->axle[0].tyre), rear = mounted(&chassis->axle[1].tyre);
    magic_formula_build(&chassis->tyre, (const TyreParameters *[]){&front, &front, &rear, &rear});
    chassis->radial_stiffness = chassis->tyre.radial_stiffness;
}

// The carcass acts explicitly, lengthwise on the wheel's spin and sideways on the body, of which no
// less than the unsprung mass moves with it. A spring that the substep cannot follow is softened,
// and the damper must not reverse the motion within a substep.
void tyres_fit_carcass(Chassis *chassis) {
    const float substep = (float)LONGEST_SUBSTEP, fastest = (float)FASTEST_SWING / substep;
    Quad radius = chassis->tyre.unloaded_radius;
    Quad mass_x = chassis->wheel_inertia / (radius * radius), mass_y = chassis->unsprung_mass;
    CarcassSprings springs = carcass_springs(&chassis->tyre, chassis->static_load);
    springs.x = quad_min(springs.x, mass_x * fastest * fastest);
    springs.y = quad_min(springs.y, mass_y * fastest * fastest / 4);
    chassis->carcass_springs = springs;
    Quad stable = 0.7F * quad_min(mass_x / springs.x, mass_y / springs.y) / substep;
    chassis->rest_damping_time = quad_min(stable, quad(settling_damping_time));
}

typedef struct {
    Vec3x4 forward, left, normal;
    Vec3x4 velocity; // of the wheel's carrier at the contact, over the ground
    Quad turn_rate;  // of the body about the normal, over the ground
} Footprint;

static Footing find_footing(const Chassis *chassis, const Ground *ground, const Surface *surface,
                            Quad hub_z, ChassisState *state, const ChassisWork *work) {
    if (!surface->has_relief)
        return footing_on_plane(surface, hub_z);
    Vec3x4 heading = to_world4(&work->axes, (Vec3x4){work->steer_cos, work->steer_sin, quad(0)});
    Vec3x4 swing =
        to_world4(&work->axes, vec4_cross(vec4_from(state->angular_velocity), work->hub));
    Vec3x4 moved = vec4_scale(vec4_add(vec4_from(state->velocity), swing), quad((float)work->dt));
    return footing_on_relief(
        ground, surface,
        &(Wheels){hub_z, chassis->tyre.unloaded_radius, heading.x, heading.y, moved.x, moved.y},
        &state->lattice);
}

// Of the carrier over the ground. The chassis keeps the deck's own velocity, in all its digits.
static void move_over(const Surface *surface, ChassisState *state, const ChassisWork *work,
                      Footprint *contact) {
    Vec3x4 spin = vec4_from(state->angular_velocity), velocity = vec4_from(work->velocity);
    contact->turn_rate = vec4_dot(spin, contact->normal);
    if (surface->deck || state->deck) {
        state->deck = surface->deck;
        state->ground_velocity = surface->deck ? surface->drift : (Vec3){0, 0, 0};
        velocity =
            vec4_from(to_body(&work->axes, vec_sub(state->velocity, state->ground_velocity)));
    }
    if (surface->deck) {
        Vec3x4 ground = surface_velocity(surface, to_world4(&work->axes, work->contact));
        velocity = vec4_sub(velocity, to_body4(&work->axes, ground));
        contact->turn_rate -= vec4_dot(to_body4(&work->axes, surface->spin), contact->normal);
    }
    velocity = vec4_add(velocity, vec4_cross(spin, work->contact));
    contact->velocity = vec4_add(velocity, vec4_scale(work->path, state->travel_rate));
}

// The ground presses on the point of the free tyre's tread that reaches furthest into it.
static void touch(const Chassis *chassis, const Footing *footing, const Surface *surface,
                  ChassisState *state, ChassisWork *work, Footprint *contact) {
    Quad radius = chassis->tyre.unloaded_radius;
    Vec3x4 normal = contact->normal = to_body4(&work->axes, footing->normal);
    Quad ahead = normal.x * work->steer_cos + normal.y * work->steer_sin;
    Quad upright = quad_sqrt(ahead * ahead + normal.z * normal.z + 1e-12F),
         reach = radius / upright;
    Quad depth = radius * upright - footing->distance;
    work->tread_shift = (Vec3x4){-reach * ahead * work->steer_cos, -reach * ahead * work->steer_sin,
                                 radius - reach * normal.z};
    Vec3x4 tread = vec4_add(work->hub, work->tread_shift);
    tread.z -= radius;
    work->contact = vec4_add(tread, vec4_scale(normal, quad_min(depth, radius)));
    move_over(surface, state, work, contact);

    Quad crushed = quad_max(depth - rim_depth * radius, quad(0)),
         rising = vec4_dot(contact->velocity, normal);
    Quad load = chassis->radial_stiffness *
                    ((1 - flat_softening * work->deflation) * depth + rim_stiffening * crushed) -
                chassis->tyre.vertical_damping * rising;
    load = quad_min(quad_max(load * footing->bearing, quad(0)), most_load * chassis->static_load);
    if (quad_any(crushed > 0))
        load *= 1 - quad_min(crushed / (rim_depth * radius), quad(1)) *
                        quad_clamp(rising / fastest_rebound, 0, 1);
    work->fz = quad_select(depth > 0, load, quad(0));
    work->inclination = vec4_dot(work->axle, normal);

    Vec3x4 forward = vec4_cross(work->axle, normal);
    contact->forward = vec4_scale(forward, 1 / quad_sqrt(vec4_dot(forward, forward) + 1e-12F));
    contact->left = vec4_cross(normal, contact->forward);
}

static void load_on(const MagicFormula *tyre, const Covering *covering, const WheelMotion *motion,
                    Quad fz, Quad gamma, const ChassisWork *work, TyreLoad *load) {
    Quad grip = covering->grip * work->grip * (1 - flat_sliding * work->deflation);
    if (quad_any(covering->per_planing_speed > 0)) {
        Quad planing = motion->forward * covering->per_planing_speed;
        planing *= planing;
        grip /= 1 + planing * planing;
    }
    magic_formula_load(tyre, fz, gamma, quad_max(grip, quad(least_grip)), load);
    load->stiffness_x *= covering->firmness;
    load->stiffness_y *= covering->firmness;
    load->upright_stiffness_y *= covering->firmness;
}

// Soft ground and water resist a tyre that ploughs through them, whichever way it goes.
static void plough(const Covering *covering, const WheelMotion *motion, Quad grounded,
                   ChassisWork *work) {
    if (!quad_any(covering->drag > 0))
        return;
    Quad drag = grounded * covering->drag *
                quad_sqrt(motion->forward * motion->forward + motion->slip_y * motion->slip_y);
    work->fx -= drag * motion->forward;
    work->fy -= drag * motion->slip_y;
}

static void drive_belt(const Surface *surface, const ChassisWork *work, DeckState *deck) {
    Vec3x4 force = vec4_select(surface->on_deck, work->tyre_force, vec4_from((Vec3){0, 0, 0}));
    deck->belt_force += vec_dot(to_world(&work->axes, vec4_sum(force)), deck->now.axes.forward);
}

static WheelMotion wheel_motion(const Chassis *chassis, const ChassisState *state,
                                const ChassisWork *work, const Footprint *contact, Quad radius) {
    WheelMotion motion = {.dt = (float)work->dt};
    motion.forward = vec4_dot(contact->velocity, contact->forward);
    motion.slip_x = motion.forward - wheel_speeds(state) * radius;
    motion.slip_y = vec4_dot(contact->velocity, contact->left);
    motion.turn = work->steer_step + contact->turn_rate * motion.dt;
    Quad resting = quad_max(1 - quad_abs(motion.forward) / settling_speed, quad(0));
    motion.damping_time = chassis->rest_damping_time *
                          quad_max(resting, quad(rolling_damping_time / settling_damping_time));
    return motion;
}

static void roll(const Chassis *chassis, const Covering *covering, const Footprint *contact,
                 ChassisState *state, ChassisWork *work) {
    const MagicFormula *tyre = &chassis->tyre;
    // The formula describes the tyre of one side; that of the other is its mirror image.
    Quad mirror = LEFTWARD * tyre->side;
    Quad fz = quad_max(work->fz, quad(least_load));
    Quad gamma = mirror * quad_clamp(work->inclination, -most_inclination, most_inclination);
    Quad radius = magic_formula_effective_radius(tyre, quad_min(fz, 3 * tyre->fnomin)) +
                  magic_formula_growth(tyre, wheel_speeds(state));
    WheelMotion motion = wheel_motion(chassis, state, work, contact, radius);
    TyreLoad load;
    load_on(tyre, covering, &motion, fz, gamma, work, &load);
    carcass_deflect(&chassis->carcass_springs, &load, &motion, &state->carcass, &work->kappa,
                    &work->alpha);
    Quad twist = carcass_twist(tyre, &chassis->carcass_springs, &load, &motion, &state->carcass);
    TyreSlip slip = {.kappa = work->kappa,
                     .alpha = mirror * work->alpha,
                     .cos_alpha = 1 / quad_sqrt(1 + work->alpha * work->alpha),
                     .speed = motion.forward,
                     .rolling = quad_clamp(motion.forward / tyre->vxlow, -1, 1)};
    TyreForces forces;
    magic_formula_forces(tyre, &load, &slip, &forces);

    Quad grounded = quad_select(work->fz > 0, quad(1), quad(0));
    work->fx = grounded * forces.fx;
    work->fy = grounded * mirror * forces.fy;
    work->mz = grounded * (mirror * forces.mz + twist);
    work->rolling_capacity = grounded * quad_max(forces.rolling_resistance, quad(0));
    work->rolling_capacity += (flat_drag * work->deflation + covering->rolling) * work->fz * radius;
    // The same radius as in the slip speed, or the tyre would make or lose power from nothing.
    work->wheel_torque -= work->fx * radius;
    state->sensors.ground_speed = motion.forward / radius;
    state->sensors.friction = quad_sqrt(work->fx * work->fx + work->fy * work->fy) / fz;
    state->sensors.radius = radius;
    plough(covering, &motion, grounded, work);
    work->lateral = contact->left;
    work->tyre_moment = vec4_add(vec4_scale(contact->normal, work->mz),
                                 vec4_scale(contact->forward, grounded * mirror * forces.mx));
    work->tyre_force = vec4_add(
        vec4_add(vec4_scale(contact->forward, work->fx), vec4_scale(contact->left, work->fy)),
        vec4_scale(contact->normal, work->fz));
}

void tyres_push(const Chassis *chassis, const Ground *ground, DeckState *decks,
                const Locality *locality, ChassisState *state, ChassisWork *work) {
    Vec3x4 hub = to_world4(&work->axes, work->hub);
    Surface surface;
    ground_survey(ground, decks, locality, state->position, &hub, &surface);
    Footing footing = find_footing(chassis, ground, &surface, hub.z, state, work);
    Footprint contact;
    touch(chassis, &footing, &surface, state, work, &contact);
    roll(chassis, &surface.covering, &contact, state, work);
    if (surface.deck)
        drive_belt(&surface, work, &decks[surface.deck - 1]);
    work->on_track = surface.on_track;
    work->material = surface.covering.material;
    work->ground_height =
        surface.has_relief ? hub.z - footing.distance * footing.normal.z : surface.height;
    state->nears_ground = hull_nears_ground(chassis, ground, &surface, state, work);
}
