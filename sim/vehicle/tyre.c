// From where the wheels are to the forces that the ground puts on them.
#include "vehicle/carcass.h"

static const float rolling_damping_time = 0.002F; // s: rubber's own losses
static const float settling_damping_time = 0.02F; // s: lets a stopped car settle in a few swings
static const float settling_speed = 4.0F;         // m/s: from here on, rolling damps the carcass
static const float least_load = 0.01F;            // N: the formulas divide by the load
static const float most_inclination = 0.5F;

void tyres_build(Chassis *chassis) {
    const TyreParameters *front = &chassis->axle[0].tyre, *rear = &chassis->axle[1].tyre;
    MagicFormula *tyre = &chassis->tyre;
    magic_formula_build(tyre, (const TyreParameters *[]){front, front, rear, rear});
    chassis->radial_stiffness = magic_formula_radial_stiffness(tyre);
    // The damper acts explicitly on the wheel's spin, and must not reverse it within a substep.
    Quad stable = 0.7F * chassis->wheel_inertia /
                  (tyre->longitudinal_stiffness * tyre->unloaded_radius * tyre->unloaded_radius *
                   (float)LONGEST_SUBSTEP);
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
    Quad load = chassis->radial_stiffness * depth -
                chassis->tyre.vertical_damping * vec4_dot(velocity, normal);
    work->fz = quad_select(depth > 0, quad_max(load, quad(0)), quad(0));
    work->inclination = vec4_dot(work->axle, normal);

    Vec3x4 forward = vec4_cross(work->axle, normal);
    forward = vec4_scale(forward, 1 / quad_sqrt(vec4_dot(forward, forward) + 1e-12F));
    *contact = (Contact){forward, vec4_cross(normal, forward), normal, velocity, patch.grip};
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

    // The formula describes a left-hand tyre; those on the right are its mirror image.
    Quad fz = quad_max(work->fz, quad(least_load));
    Quad gamma = LEFTWARD * quad_clamp(work->inclination, -most_inclination, most_inclination);
    Quad radius = magic_formula_effective_radius(tyre, quad_min(fz, 3 * tyre->fnomin));
    TyreLoad load;
    magic_formula_load(tyre, fz, gamma, contact.grip, &load);
    WheelMotion motion = wheel_motion(chassis, state, work, &contact, radius);
    carcass_deflect(tyre, &load, &motion, &state->carcass, &work->kappa, &work->alpha);
    Quad twist = carcass_twist(tyre, &load, &motion, &state->carcass);
    TyreSlip slip = {.kappa = work->kappa,
                     .alpha = LEFTWARD * work->alpha,
                     .cos_alpha = 1 / quad_sqrt(1 + work->alpha * work->alpha),
                     .speed = motion.forward,
                     .rolling = quad_clamp(motion.forward / tyre->vxlow, -1, 1)};
    TyreForces forces;
    magic_formula_forces(tyre, &load, &slip, &forces);

    Quad grounded = quad_select(work->fz > 0, quad(1), quad(0));
    work->fx = grounded * forces.fx;
    work->fy = grounded * LEFTWARD * forces.fy;
    work->mz = grounded * (LEFTWARD * forces.mz + twist);
    work->rolling_capacity = grounded * quad_max(forces.rolling_resistance, quad(0));
    work->lateral = contact.left;
    work->tyre_moment = vec4_scale(contact.normal, work->mz);
    work->tyre_force = vec4_add(
        vec4_add(vec4_scale(contact.forward, work->fx), vec4_scale(contact.left, work->fy)),
        vec4_scale(contact.normal, work->fz));
    // The same radius as in the slip speed, or the tyre would make or lose power from nothing.
    work->wheel_torque -= work->fx * radius;
    state->sensors.ground_speed = motion.forward / radius;
    state->sensors.friction = quad_sqrt(work->fx * work->fx + work->fy * work->fy) / fz;
    state->sensors.radius = radius;
    state->sensors.road_torque = work->fx * radius;
}
