// A chassis, what powers it, and the assists that stand between them and the driver.
#pragma once

#include "vehicle/powertrain.h"

typedef struct {
    Chassis chassis;
    Powertrain powertrain;
    AssistParameters assists;
} Car;

typedef struct {
    bool uses_clutch, uses_gears; // this driver has
    bool has_moved_off;           // until then, an automatic waits in park
    bool in_drive;                // the selector was at D in the last substep
    double paddle_hold;           // s left in which a paddle outranks automatic shifting
    double urgency;               // the throttle of late, by which it shifts
    double wanted_yaw_rate;
    double cruise_speed, cruise_aim, cruise_trim; // the first as last given
    bool cruise_cancelled;
    double flash_clock;
} AssistState;

typedef struct {
    ChassisState chassis;
    PowertrainState powertrain;
    AssistState assists;
} CarState;

// Which assists acted in this substep.
typedef struct {
    bool abs, traction, stability, steer_helper, anti_stall, auto_clutch, auto_shift, limiter,
        cruise;
} Activity;

typedef struct {
    bool left, right, brake, reverse;
} Lamps;

// What the stages of one substep hand to each other.
typedef struct {
    Controls controls;
    ChassisWork chassis;
    PowertrainWork powertrain;
    Activity active;
    Lamps lamps;
    bool steer_overridden;
} CarWork;

// Each assist is a stage of this form, and sets its own activity.
typedef void AssistStage(const Car *car, CarState *state, CarWork *work);

// Before the powertrain: they edit the controls, or choose the gear.
AssistStage cruise_control, gear_choice, steer_helper;
// After it and the brakes: they edit the torques and capacities.
AssistStage auto_clutch, anti_stall, speed_limiter, stability_control, traction_control, anti_lock;
AssistStage lamps_light;

// The gear that the controls ask for, or that suits the speed.
int starting_gear(const Car *car, const Controls *controls, double road_speed);

static inline bool is_automatic(int mode, bool used) {
    return mode == AUTOMATIC_ALWAYS || (mode == AUTOMATIC_UNTIL_USED && !used);
}

static inline bool clutch_is_automatic(const Car *car, const CarState *state) {
    return !gearbox_has_pedal(&car->powertrain.gearbox) ||
           is_automatic(car->assists.auto_clutch.mode, state->assists.uses_clutch);
}

// The tangent of the slip angle of a point on the centre line, sliding left positive.
static inline double axle_slip(const CarState *state, const CarWork *work, double ahead) {
    Vec3 velocity = work->chassis.velocity;
    return (velocity.y + state->chassis.angular_velocity.z * ahead) / greater(velocity.x, 1);
}

// A tyre peaks at less slip on a slippery road. One that is below its peak uses friction in step
// with its slip, and so always stays within an allowance that is scaled by this.
static inline Quad slip_scale(const WheelSensors *sensors) {
    return quad_clamp(sensors->friction * 1.2F + 0.1F, 0.25F, 1);
}

// How far `x` lies outside ±`margin`, with its sign.
static inline double beyond(double x, double margin) {
    return x - clamp(x, -margin, margin);
}
