// From where the wheels are to the forces that the ground puts on them.
#include "vehicle/carcass.h"

static const float rolling_damping_time = 0.002F; // s: rubber's own losses
static const float settling_damping_time = 0.02F; // s: lets a stopped car settle in a few swings
static const float settling_speed = 4.0F;         // m/s: from here on, rolling damps the carcass
// Estimates for a flat tyre: the stiffness and grip that it loses, and its drag over the load.
static const float flat_softening = 0.8F, flat_sliding = 0.5F, flat_drag = 0.12F;
static const float least_load = 0.01F; // N: the formulas divide by the load
static const float most_inclination = 0.5F;
static const float fastest_swing = 0.6F; // rad in a substep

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
    const float substep = (float)LONGEST_SUBSTEP, fastest = fastest_swing / substep;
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
    Quad grip;
} Contact;

// The ground presses on the point where the free tyre's lowest tread would be.
static void touch(const Chassis *chassis, const Ground *ground, const TrackPlace *place,
                  const ChassisState *state, ChassisWork *work, Contact *contact) {
    Vec3x4 tread = work->hub;
    tread.z -= chassis->tyre.unloaded_radius;
    Vec3x4 probe = to_world4(&work->axes, tread);
    GroundPatch patch;
    ground_query(ground, place, state->position, &probe, &patch);
    Quad depth = vec4_dot(vec4_sub(patch.point, probe), patch.normal);
    Vec3x4 normal = to_body4(&work->axes, patch.normal);
    work->contact = vec4_add(tread, vec4_scale(normal, depth));
    work->on_track = patch.on_track;

    Vec3x4 velocity = vec4_sub(vec4_from(work->velocity), to_body4(&work->axes, patch.velocity));
    velocity = vec4_add(velocity, vec4_cross(vec4_from(state->angular_velocity), work->contact));
    velocity = vec4_add(velocity, vec4_scale(work->path, state->travel_rate));
    Quad load = chassis->radial_stiffness * (1 - flat_softening * work->deflation) * depth -
                chassis->tyre.vertical_damping * vec4_dot(velocity, normal);
    work->fz = quad_select(depth > 0, quad_max(load, quad(0)), quad(0));
    work->inclination = vec4_dot(work->axle, normal);

    Vec3x4 forward = vec4_cross(work->axle, normal);
    forward = vec4_scale(forward, 1 / quad_sqrt(vec4_dot(forward, forward) + 1e-12F));
    *contact = (Contact){forward, vec4_cross(normal, forward), normal, velocity,
                         patch.grip * work->grip * (1 - flat_sliding * work->deflation)};
}

static WheelMotion wheel_motion(const Chassis *chassis, const ChassisState *state,
                                const ChassisWork *work, const Contact *contact, Quad radius) {
    WheelMotion motion = {.dt = (float)work->dt};
    motion.forward = vec4_dot(contact->velocity, contact->forward);
    motion.slip_x = motion.forward - wheel_speeds(state) * radius;
    motion.slip_y = vec4_dot(contact->velocity, contact->left);
    motion.turn = work->steer_step +
                  vec4_dot(vec4_from(state->angular_velocity), contact->normal) * motion.dt;
    Quad resting = quad_max(1 - quad_abs(motion.forward) / settling_speed, quad(0));
    motion.damping_time = chassis->rest_damping_time *
                          quad_max(resting, quad(rolling_damping_time / settling_damping_time));
    return motion;
}

void tyres_push(const Chassis *chassis, const Ground *ground, const TrackPlace *place,
                ChassisState *state, ChassisWork *work) {
    const MagicFormula *tyre = &chassis->tyre;
    Contact contact;
    touch(chassis, ground, place, state, work, &contact);

    // The formula describes the tyre of one side; that of the other is its mirror image.
    Quad mirror = LEFTWARD * tyre->side;
    Quad fz = quad_max(work->fz, quad(least_load));
    Quad gamma = mirror * quad_clamp(work->inclination, -most_inclination, most_inclination);
    Quad radius = magic_formula_effective_radius(tyre, quad_min(fz, 3 * tyre->fnomin)) +
                  magic_formula_growth(tyre, wheel_speeds(state));
    TyreLoad load;
    magic_formula_load(tyre, fz, gamma, contact.grip, &load);
    WheelMotion motion = wheel_motion(chassis, state, work, &contact, radius);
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
    work->rolling_capacity += flat_drag * work->deflation * work->fz * radius;
    work->lateral = contact.left;
    work->tyre_moment = vec4_add(vec4_scale(contact.normal, work->mz),
                                 vec4_scale(contact.forward, grounded * mirror * forces.mx));
    work->tyre_force = vec4_add(
        vec4_add(vec4_scale(contact.forward, work->fx), vec4_scale(contact.left, work->fy)),
        vec4_scale(contact.normal, work->fz));
    // The same radius as in the slip speed, or the tyre would make or lose power from nothing.
    work->wheel_torque -= work->fx * radius;
    state->sensors.ground_speed = motion.forward / radius;
    state->sensors.friction = quad_sqrt(work->fx * work->fx + work->fy * work->fy) / fz;
    state->sensors.radius = radius;
}
