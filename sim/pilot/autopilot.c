#include "pilot/autopilot.h"

#include <math.h>

static const double least_preview = 5, preview_time = 0.45; // m, s: where it aims
static const double speed_preview = 0.3;   // s: how early it takes the plan's speed
static const double understeer = 0.002;    // rad for each m/s², of a usual car
static const double yaw_gain = 0.08;       // rad of steer for each rad/s it lacks
static const double braking_share = 0.75;  // of the grip that cornering leaves
static const double rim_speed = 8;         // rad/s: a person's hands
static const double climbing_throttle = 2; // for the sine of the slope

// Each bend's speed, then the braking before it within the friction circle. The second time
// round carries the braking across the start line.
static void plan(const Ground *ground, double grip, double top_speed, float *speed) {
    for (int i = 0; i < ground->stations; i++) {
        double bend = fabs((double)ground->station[i].curvature) + 1e-9;
        speed[i] = (float)lesser(sqrt(grip / bend), top_speed);
    }
    for (int i = 2 * ground->stations; i > 0; i--) {
        int here = ground_wrap(ground, i - 1), next = ground_wrap(ground, i);
        double v2 = (double)speed[next] * speed[next],
               lateral = v2 * ground->station[next].curvature;
        double braking = braking_share * sqrt(greater(grip * grip - lateral * lateral, 0));
        speed[here] = (float)lesser(speed[here], sqrt(v2 + 2 * braking * ground->spacing));
    }
}

void autopilot_build(const PilotParameters *parameters, const Chassis *chassis,
                     const Ground *ground, float *speed, Autopilot *autopilot) {
    TyreLoad load;
    magic_formula_load(&chassis->tyre, chassis->static_load, quad(0), quad(ground->grip), &load);
    Quad friction = load.peak_y / load.fz;
    double grip = GRAVITY * (lesser(friction[FL], friction[RL]) - fabs(ground->grade));
    *autopilot =
        (Autopilot){parameters->cruise_speed, parameters->pace * greater(grip, 0.1), speed};
    plan(ground, autopilot->grip, parameters->top_speed, speed);
}

// Finds the station before the point `ahead` of the car, and returns the way on to the next, 0
// to 1.
static double look_ahead(const Ground *ground, const TrackPlace *place, double ahead, int *station,
                         int *next) {
    double stations = 1 + clamp((place->along + ahead) / ground->spacing, -1, 1000);
    int whole = (int)stations;
    *station = ground_wrap(ground, place->station + whole - 1);
    *next = ground_wrap(ground, place->station + whole);
    return stations - whole;
}

static Vec3 aim(const Ground *ground, const TrackPlace *place, double ahead) {
    if (ground->stations == 0)
        return (Vec3){place->along + ahead, 0, 0};
    int from = 0, to = 0;
    double share = look_ahead(ground, place, ahead, &from, &to);
    const Station *a = &ground->station[from], *b = &ground->station[to];
    // The chord lies inside the arc; steering by it would shake the rim at every station.
    double bulge =
        mix(a->curvature, b->curvature, share) * ground->spacing * share * (1 - share) / 2;
    return (Vec3){mix(a->x, b->x, share) + (b->y - a->y) * bulge,
                  mix(a->y, b->y, share) - (b->x - a->x) * bulge, 0};
}

// Pure pursuit (Coulter 1992): the arc that leaves along the car's heading and meets the aim.
static double pursuit_curvature(const ChassisState *car, Vec3 heading, Vec3 target) {
    double x = target.x - car->position.x, y = target.y - car->position.y;
    double left = heading.x * y - heading.y * x, ahead = heading.x * x + heading.y * y;
    return ahead > 0 ? 2 * left / (x * x + y * y) : copysign(1, left);
}

static double planned_speed(const Autopilot *autopilot, const Ground *ground,
                            const TrackPlace *place, double speed) {
    if (ground->stations == 0)
        return autopilot->cruise_speed;
    int from = 0, to = 0;
    double share = look_ahead(ground, place, greater(speed, 0) * speed_preview, &from, &to);
    return mix(autopilot->speed[from], autopilot->speed[to], share);
}

// How far the fastest and slowest wheels are from the car's speed, as a share of it.
static void wheel_slips(const Chassis *chassis, const ChassisState *car, double speed, double *spin,
                        double *lock) {
    *spin = *lock = 0;
    double per_speed = 1 / greater(speed, 8);
    for (int i = 0; i < WHEELS; i++) {
        double slip = (car->wheel_speed[i] * chassis->tyre.unloaded_radius[i] - speed) * per_speed;
        *spin = greater(*spin, slip);
        *lock = greater(*lock, -slip);
    }
}

void autopilot_drive(const Autopilot *autopilot, const Chassis *chassis, const Ground *ground,
                     const ChassisState *car, const TrackPlace *place, double dt, double *trim,
                     Controls *controls) {
    Vec3 heading = axes_from(car->orientation).forward;
    double speed = vec_dot(heading, car->velocity);
    Vec3 target = aim(ground, place, least_preview + preview_time * greater(speed, 0));
    double curvature = pursuit_curvature(car, heading, target);
    double angle = curvature * (chassis->body.wheelbase + understeer * speed * speed) +
                   yaw_gain * (curvature * speed - car->angular_velocity.z);
    double turn =
        clamp(angle * chassis->steering.ratio - car->rim, -rim_speed * dt, rim_speed * dt);
    controls->steer = (float)(car->rim + turn);

    double holdable = sqrt(1.2 * autopilot->grip / (fabs(curvature) + 1e-9));
    speed_hold(lesser(planned_speed(autopilot, ground, place, speed), holdable), speed, dt, trim,
               controls);
    double spin = 0, lock = 0;
    wheel_slips(chassis, car, speed, &spin, &lock);
    // It moves off gently, but with enough throttle for the hill.
    double gentle = lesser(ramp(fabs(speed), -4, 6) + climbing_throttle * greater(heading.z, 0), 1);
    controls->throttle *= (float)(ramp(spin, 0.14, 0.06) * gentle);
    controls->brake *= (float)ramp(lock, 0.2, 0.06);
}
