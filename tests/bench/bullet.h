// The baseline: one btRaycastVehicle on a plane.
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

struct BulletCar;

struct BulletCar *bullet_start(double speed);
void bullet_step(struct BulletCar *car, double wheel_angle, double held_speed, double dt);
double bullet_speed(const struct BulletCar *car);
double bullet_yaw_rate(const struct BulletCar *car);
void bullet_free(struct BulletCar *car);

#ifdef __cplusplus
}
#endif
