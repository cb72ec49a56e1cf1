#include "load/vehicle.h"

#include "load/tyre_check.h"

#include <math.h>
#include <string.h>

static bool check_gearbox(const GearboxParameters *gearbox, Problem *problem) {
    const List *ratios = &gearbox->ratios;
    if (ratios->count < 1 || ratios->count > MOST_GEARS)
        return problem_blame(problem, "gearbox.ratios", "give 1 to %d gear ratios", MOST_GEARS);
    if (gearbox->type == GEARBOX_DIRECT && ratios->count > 1)
        return problem_blame(problem, "gearbox.type gearbox.ratios",
                             "a direct gearbox has one ratio");
    for (int i = 1; i < ratios->count; i++)
        if (ratios->at[i] >= ratios->at[i - 1])
            return problem_blame(problem, "gearbox.ratios",
                                 "the ratio of gear %d must be less than "
                                 "that of gear %d",
                                 i + 1, i);
    return true;
}

static bool check_engine(const EngineParameters *engine, Problem *problem) {
    if (engine->idle < 1.3 * engine->stall || engine->limit < 2 * engine->idle)
        return problem_blame(
            problem, "engine.stall_rpm engine.idle_rpm engine.limit_rpm",
            "idle_rpm must be at least 1.3 times stall_rpm, and limit_rpm at least "
            "twice idle_rpm");
    double friction = curve_at(&engine->friction, engine->idle);
    double needed = friction / (friction + curve_at(&engine->torque, engine->idle));
    if (!(needed < engine->idle_authority))
        return problem_blame(problem,
                             "engine.torque_by_rpm engine.friction_by_rpm engine.idle_authority",
                             "the engine cannot idle: its friction takes a throttle of %.2f, and "
                             "idle_authority is %.2f",
                             needed, engine->idle_authority);
    return true;
}

static bool check_pedal(const EngineParameters *engine, Problem *problem) {
    return curve_at(&engine->pedal, 0) == 0 ||
           problem_blame(
               problem, "engine.pedal",
               "the pedal's table must begin at [0, 0], or the car would drive by itself");
}

static bool check_fuel(const VehicleParameters *vehicle, Problem *problem) {
    const FuelParameters *fuel = &vehicle->fuel;
    const BodyParameters *body = &vehicle->body;
    double x2 = fuel->tank_x * fuel->tank_x, z2 = fuel->tank_z * fuel->tank_z;
    if (fuel->mass > body->mass / 4 || fuel->mass * z2 > body->roll_inertia / 5 ||
        fuel->mass * (x2 + z2) > lesser(body->pitch_inertia, body->yaw_inertia) / 5)
        return problem_blame(problem, "fuel body.mass",
                             "%g kg of fuel is too much of this car's mass or "
                             "inertia; lower fuel.mass, or move the tank in",
                             fuel->mass);
    return true;
}

static bool check_steering(const SteeringParameters *steering, Problem *problem) {
    double angle = steering->lock / steering->ratio / DEGREE;
    if (angle > 65)
        return problem_blame(problem, "steering.lock_deg steering.ratio",
                             "the road wheels would "
                             "turn %.0f°; keep lock_deg over ratio to 65° or less",
                             angle);
    return true;
}

static bool check_axle(const Chassis *chassis, int wheel, Problem *problem) {
    const AxleParameters *axle = &chassis->axle[wheel / 2];
    double load = chassis->static_load[wheel], radius = axle->tyre.unloaded_radius, slope = 0;
    double fastest2 = FASTEST_SWING * FASTEST_SWING / (LONGEST_SUBSTEP * LONGEST_SUBSTEP);
    double radial = chassis->radial_stiffness[wheel];
    if (fabs(slope_at(&axle->damper, 0, &slope)) > 1e-6)
        return problem_blame(problem, "damper", "the damper's table must pass through [0, 0]");
    if (axle->unsprung_mass * GRAVITY > 0.4 * load)
        return problem_blame(problem, "unsprung_mass",
                             "an unsprung mass of %g kg is too much for "
                             "a corner that carries %.0f kg",
                             axle->unsprung_mass, load / GRAVITY);
    if (!(radial > 0) || load / radial > radius / 4 ||
        load > 2.5 * axle->tyre.fnomin * axle->tyre.lfzo || load > chassis->tyre.fzmax[wheel])
        return problem_blame(problem, "tyre",
                             "this tyre cannot carry %.0f N; choose a stronger one", load);
    if (radial > fastest2 * axle->unsprung_mass ||
        axle->tyre.vertical_damping * LONGEST_SUBSTEP > 0.5 * axle->unsprung_mass)
        return problem_blame(
            problem, "unsprung_mass tyre.vertical_stiffness tyre.vertical_damping",
            "an unsprung mass of %g kg is too light for this tyre's vertical spring "
            "and damper",
            axle->unsprung_mass);
    // A light wheel gets a softer carcass, but no tyre is softer lengthwise than radially.
    double least_inertia = radial * radius * radius / fastest2;
    if (axle->wheel_inertia < least_inertia)
        return problem_blame(problem, "wheel_inertia tyre.vertical_stiffness",
                             "with this tyre, "
                             "wheel_inertia must be at least %.2f kg·m²",
                             least_inertia);
    return true;
}

// The wheels are part of the whole car's inertia, and must leave a fair share for the body.
static bool check_inertia(const Chassis *chassis, Problem *problem) {
    const BodyParameters *body = &chassis->body;
    const Vec3 *sprung = chassis->sprung_inertia;
    const struct {
        const char *key;
        double whole, sprung;
    } axis[] = {{"body.roll_inertia", body->roll_inertia, sprung[0].x},
                {"body.pitch_inertia", body->pitch_inertia, sprung[1].y},
                {"body.yaw_inertia", body->yaw_inertia, sprung[2].z}};
    for (int i = 0; i < 3; i++) {
        double wheels = axis[i].whole - axis[i].sprung;
        if (axis[i].sprung < wheels / 2)
            return problem_blame(problem, axis[i].key,
                                 "%s is for the whole car, and its wheels alone "
                                 "have %.0f kg·m²; give at least %.0f",
                                 axis[i].key, wheels, ceil(1.5 * wheels));
    }
    return true;
}

// Checking a tyre takes longer than building all the rest, and a sweep or a `set` seldom changes
// one.
static bool is_sound(const TyreParameters *tyre, const TyreParameters *known, Problem *problem) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a false difference only costs time
    return (known && memcmp(tyre, known, sizeof *tyre) == 0) || tyre_check(tyre, problem);
}

bool vehicle_build(const VehicleParameters *vehicle, const Car *earlier, Car *car,
                   Problem *problem) {
    Chassis *chassis = &car->chassis;
    bool electric = vehicle->engine.type == ENGINE_ELECTRIC;
    if (electric != (vehicle->gearbox.type == GEARBOX_DIRECT))
        return problem_blame(problem, "engine.type gearbox.type",
                             "engine.type electric and gearbox.type direct go together");
    if (!check_pedal(&vehicle->engine, problem) || !check_gearbox(&vehicle->gearbox, problem) ||
        !check_steering(&vehicle->steering, problem) ||
        (!electric && !(check_engine(&vehicle->engine, problem) && check_fuel(vehicle, problem))))
        return false;
    if (!is_sound(&vehicle->front.tyre, earlier ? &earlier->chassis.axle[0].tyre : NULL, problem))
        return problem_within(problem, "front.tyre");
    if (!is_sound(&vehicle->rear.tyre,
                  earlier ? &earlier->chassis.axle[1].tyre : &vehicle->front.tyre, problem))
        return problem_within(problem, "rear.tyre");
    car->assists = vehicle->assists;
    chassis_build(vehicle, chassis);
    for (int wheel = FL; wheel < WHEELS; wheel += 2) {
        if (!check_axle(chassis, wheel, problem)) {
            const char *axle = wheel == FL ? "front" : "rear";
            problem_prefix(problem, "%s axle: ", axle);
            problem_within(problem, axle);
            return problem_also_blame(problem, "body.mass");
        }
    }
    powertrain_build(vehicle, chassis, &car->powertrain);
    return check_inertia(chassis, problem);
}
