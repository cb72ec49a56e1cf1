// A body on four sprung wheels. It knows nothing of what drives them.
#pragma once

#include "controls.h"
#include "math/table.h"
#include "math/vector.h"
#include "vehicle/carcass_springs.h"
#include "vehicle/hull.h"
#include "vehicle/parameters.h"
#include "world/envelope.h"

enum { FL, FR, RL, RR, WHEELS };
#define LEFTWARD ((Quad){1, -1, 1, -1})

static inline Quad other_side(Quad x) {
    return __builtin_shufflevector(x, x, FR, FL, RR, RL);
}

// Lanes of a suspension table.
enum { PATH_FORWARD, PATH_OUTWARD, PATH_TOE, PATH_CAMBER };

// Body axes have their origin at the whole car's centre of mass, standing on the level.
typedef struct {
    BodyParameters body;
    AeroParameters aero;
    SteeringParameters steering;
    AxleParameters axle[2];

    double sprung_mass;
    Vec3 sprung_centre;
    Vec3 sprung_inertia[3];    // rows, about the sprung centre
    double inverse_mass[6][6]; // of the body at its ride height, with the wheels free to travel

    Vec3 tank;
    Hull hull;

    Vec3x4 hub; // at ride height, over the contact patch
    Quad unsprung_mass, wheel_inertia;
    Quad static_load, preload;
    Quad side_compliance, moment_compliance;
    Quad anti_roll, anti_roll_damping, bump_travel, droop_travel, stop_stiffness;
    Quad brake_torque, handbrake_torque;
    QuadTable kinematics[2]; // against travel

    Quad steer_share;
    QuadTable steer; // each wheel's angle against the rim's
    Vec3x4 kingpin;  // direction of the steering axis
    Quad hub_behind_kingpin, hub_left_of_kingpin, hub_height;

    MagicFormula tyre;
    Quad radial_stiffness;
    CarcassSprings carcass_springs;
    Quad rest_damping_time; // the carcass's damper over its spring, at a standstill
} Chassis;

typedef struct {
    Quad x, y;  // the carcass's deflection at the ground: forward and left, m
    Quad twist; // rad
} Carcass;

// What the assists know: perfect measurements, one substep old.
typedef struct {
    Quad ground_speed; // along the wheel's heading, as the spin of a free-rolling wheel
    Quad radius;
    Quad friction; // that the tyre is using: force over load
    Quad brake_torque, spin_acceleration;
} WheelSensors;

typedef struct {
    Vec3 position, velocity; // world
    Quaternion orientation;
    Vec3 angular_velocity;                     // body
    Vec3 specific_force, angular_acceleration; // body; the next solve starts from them
    double wheel_speed[WHEELS];                // against the body
    double rim, rim_rate, felt_yaw_acceleration;
    Quad travel, travel_rate;
    double steer_offset; // what the steering helper added to the rim
    Quad wheel_angle, compliance_steer;
    Quad bend; // toe, left positive, from damage
    Carcass carcass;
    Lattice lattice;
    WheelSensors sensors;

    // As the tyres last found the ground.
    Vec3 ground_velocity; // world
    int32_t deck;         // from 1, or 0
    bool nears_ground;    // the body might touch it
} ChassisState;

static inline Quad wheel_speeds(const ChassisState *state) {
    const double *speed = state->wheel_speed;
    return (Quad){(float)speed[FL], (float)speed[FR], (float)speed[RL], (float)speed[RR]};
}

// What the stages hand to each other within one substep. Vectors are in body axes.
typedef struct {
    double dt;
    Axes axes;
    Vec3 velocity; // over the ground

    // Parts add to these, assists edit them, the solvers consume them.
    Quad wheel_torque, brake_capacity, handbrake_capacity;
    double steer_offset;  // at the rim
    Quad grip, deflation; // of faults: a factor, and 0 to 1
    double burnt_mass;    // gone from the tank
    Vec3 body_force, body_moment;

    // From the suspension and steering.
    Vec3x4 hub, path; // the path is the hub's move for unit travel
    Vec3x4 axle;      // the axis of spin, pointing left
    Quad spring_force, spring_inertia;
    Quad steer_step, steer_gain, steer_sin, steer_cos, steer_lean;

    // From the tyres.
    Vec3x4 tread_shift; // of the contact from straight below the hub, as on the face of a step
    Vec3x4 contact, tyre_force, tyre_moment, lateral;
    Quad fx, fy, fz, mz, kappa, alpha, inclination;
    Quad rolling_capacity;
    QuadMask on_track, material;
    Quad ground_height; // from the body's origin, in the world

    // From the driveline solve.
    Quad spin_acceleration, rolling_moment;

    double steer_torque;
} ChassisWork;

typedef struct {
    double density;
    Vec3 wind;
    double drag; // 1/s, of a zone
} Air;

// Derives the constants. The parameters must have passed vehicle_check.
void chassis_build(const VehicleParameters *vehicle, Chassis *chassis);

// The stages, in the order of the step.
void body_begin(const ChassisState *state, double dt, ChassisWork *work);
void aero_push(const Chassis *chassis, const Air *air, const ChassisState *state,
               ChassisWork *work);
void brakes_apply(const Chassis *chassis, const Controls *controls, ChassisWork *work);
void wheel_torque_limit(const Chassis *chassis, const ChassisState *state, ChassisWork *work);
void wheel_demands(const Controls *controls, ChassisWork *work);
void steering_turn(const Chassis *chassis, double rim, ChassisState *state, ChassisWork *work);
void suspension_locate(const Chassis *chassis, ChassisState *state, ChassisWork *work);
void suspension_push(const Chassis *chassis, const ChassisState *state, ChassisWork *work);
void tyres_push(const Chassis *chassis, const Ground *ground, DeckState *decks,
                const Locality *locality, ChassisState *state, ChassisWork *work);
void steering_feel(const Chassis *chassis, ChassisState *state, ChassisWork *work);
void body_accelerate(const Chassis *chassis, double gravity, ChassisState *state,
                     const ChassisWork *work);
void body_move(double dt, ChassisState *state);

// `surface` is that around the hubs.
bool hull_nears_ground(const Chassis *chassis, const Ground *ground, const Surface *surface,
                       const ChassisState *state, const ChassisWork *work);

// The parts of chassis_build that belong with their stages.
void body_build(Chassis *chassis);
void hull_build(Chassis *chassis);
void steering_build(Chassis *chassis);
void suspension_build(Chassis *chassis);
void tyres_build(Chassis *chassis);
void tyres_fit_carcass(Chassis *chassis); // needs the static loads

// A parameter of both axles, for each wheel.
#define BY_AXLE(chassis, member) \
    ((Quad){(float)(chassis)->axle[0].member, (float)(chassis)->axle[0].member, \
            (float)(chassis)->axle[1].member, (float)(chassis)->axle[1].member})

#define LONGEST_SUBSTEP 1e-3
#define FASTEST_SWING 0.6 // rad in a substep: the fastest oscillation that the integration follows
