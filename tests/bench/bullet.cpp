#include "bullet.h"

#include <btBulletDynamicsCommon.h>

namespace {
const btScalar mass = 1138;

btVector3 inertia_of(const btCollisionShape &shape) {
    btVector3 inertia;
    shape.calculateLocalInertia(mass, inertia);
    return inertia;
}
} // namespace

// Bullet's default world, with z up.
struct BulletCar {
    btStaticPlaneShape plane{{0, 0, 1}, 0};
    btBoxShape box{{1.9F, 0.85F, 0.25F}};
    btRigidBody ground{0, nullptr, &plane};
    btRigidBody body{mass, nullptr, &box, inertia_of(box)};
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
    btDefaultVehicleRaycaster raycaster{&world};
    btRaycastVehicle::btVehicleTuning tuning;
    btRaycastVehicle vehicle{tuning, &body, &raycaster};
};

BulletCar *bullet_start(double speed) {
    auto *car = new BulletCar;
    car->world.setGravity({0, 0, -9.81F});
    car->body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {0, 0, 0.5F}));
    car->body.setLinearVelocity({static_cast<btScalar>(speed), 0, 0});
    car->body.setActivationState(DISABLE_DEACTIVATION);
    car->world.addRigidBody(&car->ground);
    car->world.addRigidBody(&car->body);
    car->world.addAction(&car->vehicle);
    car->vehicle.setCoordinateSystem(1, 2, 0);
    car->tuning.m_suspensionStiffness = 20;
    car->tuning.m_suspensionCompression = car->tuning.m_suspensionDamping = 2.3F;
    for (int i = 0; i < 4; i++) {
        btVector3 mount(i < 2 ? 1.15F : -1.15F, i % 2 == 0 ? 0.75F : -0.75F, 0.1F);
        car->vehicle.addWheel(mount, {0, 0, -1}, {0, -1, 0}, 0.42F, 0.3F, car->tuning, i < 2);
    }
    return car;
}

void bullet_step(BulletCar *car, double wheel_angle, double held_speed, double dt) {
    auto push = static_cast<btScalar>(2000 * (held_speed - bullet_speed(car)));
    for (int i = 0; i < 2; i++) {
        car->vehicle.setSteeringValue(static_cast<btScalar>(wheel_angle), i);
        car->vehicle.applyEngineForce(push, i + 2);
    }
    car->world.stepSimulation(static_cast<btScalar>(dt), 0);
}

double bullet_speed(const BulletCar *car) {
    return car->body.getLinearVelocity().length();
}

double bullet_yaw_rate(const BulletCar *car) {
    return car->body.getAngularVelocity().z();
}

void bullet_free(BulletCar *car) {
    car->world.removeAction(&car->vehicle);
    car->world.removeRigidBody(&car->body);
    car->world.removeRigidBody(&car->ground);
    delete car;
}
