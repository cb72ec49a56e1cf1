#include "pilot/autopilot.h"

#include <math.h>

static const double least_preview = 4, preview_time = 0.45; // m, s: where it aims
static const double speed_preview = 0.3;   // s: how early it takes the plan's speed
static const double steer_preview = 0.15;  // s: how early it takes the road's curvature
static const double understeer = 0.002;    // rad for each m/s², of a usual car
static const double yaw_gain = 0.08;       // rad of steer for each rad/s it lacks
static const double rim_speed = 8;         // rad/s: a person's hands
static const double climbing_throttle = 2; // for the sine of the slope

void autopilot_start(const Road *road, const RoadPoint *place, PilotState *pilot) {
    *pilot = (PilotState){
        .way = {1, 0, 0}, .offset = road->stations > 0 ? place->across : 0, .limit = INFINITY};
}

void autopilot_keep_line(const Road *road, const RoadPoint *place, const ChassisState *car,
                         PilotState *pilot) {
    Vec3 forward = axes_from(car->orientation).forward;
    autopilot_start(road, place, pilot);
    pilot->lane = pilot->target = pilot->offset;
    pilot->origin = car->position;
    pilot->way = vec_unit((Vec3){forward.x + 1e-12, forward.y, 0});
}

// Pure pursuit (Coulter 1992): the arc that leaves along the heading and meets the aim.
static double pursuit_curvature(Vec3 from, Vec3 heading, Vec3 aim) {
    double x = aim.x - from.x, y = aim.y - from.y;
    double left = heading.x * y - heading.y * x, ahead = heading.x * x + heading.y * y;
    return ahead > 0 ? 2 * left / (x * x + y * y) : copysign(1, left);
}

typedef struct {
    double curvature, speed;
} Course;

static Course straight_course(const Autopilot *autopilot, const ChassisState *car, Vec3 heading,
                              double preview, const PilotState *pilot) {
    Vec3 way = pilot->way;
    double along = vec_dot(vec_sub(car->position, pilot->origin), way) + preview;
    Vec3 aim = vec_add(pilot->origin, (Vec3){way.x * along - way.y * pilot->offset,
                                             way.y * along + way.x * pilot->offset, 0});
    return (Course){pursuit_curvature(car->position, heading, aim),
                    pilot->top_speed > 0 ? pilot->top_speed : autopilot->cruise_speed};
}

// Pursuit alone cuts corners. So it follows the road's own curvature, and pursues only the
// difference: an aim on the arc that the road would take if that curvature held.
static Course road_course(const Autopilot *autopilot, const Road *road, const ChassisState *car,
                          const RoadPoint *place, Vec3 heading, double speed,
                          const PilotState *pilot) {
    double distance = road_distance(road, place), preview = least_preview + preview_time * speed;
    RoadPoint soon = road_point(road, distance + steer_preview * speed, 0), here = *place;
    int next = road_wrap(road, soon.station + 1);
    double share = soon.along / road->spacing;
    double bend = share > 1 ? 0
                            : mix(road->station[soon.station].curvature,
                                  road->station[next].curvature, greater(share, 0));
    bend /= greater(1 - bend * pilot->offset, 0.3);

    Vec3 way;
    here.across = pilot->offset;
    Vec3 aim = road_position(road, &here, &way);
    double correction =
        pursuit_curvature(car->position, heading, vec_add(aim, vec_scale(way, preview)));

    RoadPoint later = road_point(road, distance + speed_preview * speed, 0);
    double planned = mix(autopilot->plan[later.station].speed,
                         autopilot->plan[road_wrap(road, later.station + 1)].speed,
                         clamp(later.along / road->spacing, 0, 1));
    planned = lesser(planned, autopilot->plan[place->station].speed + 1);
    return (Course){
        bend + correction,
        distance > road->length
            ? 0
            : lesser(planned, pilot->top_speed > 0 ? pilot->top_speed : autopilot->top_speed)};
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

void autopilot_drive(const Autopilot *autopilot, const Chassis *chassis, const Road *road,
                     const ChassisState *car, const RoadPoint *place, double dt, PilotState *pilot,
                     Controls *controls) {
    Vec3 heading = axes_from(car->orientation).forward;
    double speed = vec_dot(heading, vec_sub(car->velocity, car->ground_velocity)),
           onward = greater(speed, 0);
    double sidestep = SIDESTEP_SPEED * dt;
    pilot->offset += clamp(pilot->target - pilot->offset, -sidestep, sidestep);
    Course course = road->stations > 0
                        ? road_course(autopilot, road, car, place, heading, onward, pilot)
                        : straight_course(autopilot, car, heading,
                                          least_preview + preview_time * onward, pilot);
    double angle = course.curvature * (chassis->body.wheelbase + understeer * speed * speed) +
                   yaw_gain * (course.curvature * speed - car->angular_velocity.z);
    double turn =
        clamp(angle * chassis->steering.ratio - car->rim, -rim_speed * dt, rim_speed * dt);
    controls->steer = (float)(car->rim + turn);

    // Whatever it must steer beyond the road's own bend costs speed.
    double bend = road->stations > 0 ? fabs((double)road->station[place->station].curvature) : 0;
    double usable =
        greater(autopilot_grip(autopilot, road, place), bend * course.speed * course.speed);
    double holdable = sqrt(1.2 * usable / (fabs(course.curvature) + 1e-9));
    double wanted = lesser(lesser(course.speed, holdable), pilot->limit);
    speed_hold(wanted, speed, dt, &pilot->trim, controls);
    pilot->stuck = fabs(speed) < 0.5 && (wanted > 1 || course.speed == 0) ? pilot->stuck + dt : 0;
    double spin = 0, lock = 0;
    wheel_slips(chassis, car, speed, &spin, &lock);
    // It moves off gently, but with enough throttle for the hill.
    double gentle = lesser(
        ramp(fabs(speed), -4, 6) + climbing_throttle * greater(heading.z, 0) + pilot->stuck / 4, 1);
    controls->throttle *= (float)(ramp(spin, 0.14, 0.06) * gentle);
    controls->brake *= (float)ramp(lock, 0.2, 0.06);
}
