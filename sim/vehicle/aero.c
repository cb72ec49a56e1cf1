#include "vehicle/chassis.h"

#include <math.h>

// Drag acts at the centre of mass, against the motion; downforce acts at each axle.
void aero_push(const Chassis *chassis, double air_density, ChassisWork *work) {
    const AeroParameters *aero = &chassis->aero;
    Vec3 velocity = work->velocity;
    double drag = 0.5 * air_density * aero->drag_area * sqrt(vec_dot(velocity, velocity));
    double forward = greater(velocity.x, 0);
    double pressure = 0.5 * air_density * forward * forward;
    double front = pressure * aero->front_downforce_area;
    double rear = pressure * aero->rear_downforce_area;

    work->body_force = vec_sub(work->body_force, vec_scale(velocity, drag));
    work->body_force.z -= front + rear;
    work->body_moment.y += front * chassis->hub.x[FL] + rear * chassis->hub.x[RL];
}
