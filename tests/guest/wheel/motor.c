#include "motor.h"

#include <math.h>

void motor_event(Motor *motor, const struct input_event *event, double now) {
    motor->commands++;
    if (event->code == FF_GAIN)
        motor->gain = event->value;
    if (event->code == FF_AUTOCENTER)
        motor->autocenter = event->value;
    if (event->code >= MOTOR_SLOTS)
        return;
    MotorSlot *slot = &motor->slot[event->code];
    if (event->value == 0) {
        slot->ends = 0;
        return;
    }
    const struct ff_replay *replay = &slot->effect.replay;
    slot->begins = now + replay->delay / 1e3;
    slot->ends = replay->length ? slot->begins + replay->length / 1e3 * event->value : INFINITY;
    motor->stranded = 0;
}

static bool plays(const MotorSlot *slot, double now) {
    return slot->loaded && slot->begins <= now && now < slot->ends;
}

// By linux/input.h, direction 0x4000 is left and 0xC000 is right.
double motor_torque(const Motor *motor, double now) {
    double level = 0;
    for (const MotorSlot *slot = motor->slot; slot < motor->slot + MOTOR_SLOTS; slot++)
        if (plays(slot, now) && slot->effect.type == FF_CONSTANT)
            level += slot->effect.u.constant.level / 32767.0 *
                     sin(slot->effect.direction * M_PI / 0x8000);
    return motor->stranded + motor->peak * fmax(-1, fmin(level, 1)) * motor->gain / FULL_SETTING;
}

double motor_drag(const Motor *motor, double now, double rate) {
    double level = 0;
    for (const MotorSlot *slot = motor->slot; slot < motor->slot + MOTOR_SLOTS; slot++) {
        const struct ff_condition_effect *damper = slot->effect.u.condition;
        if (plays(slot, now) && slot->effect.type == FF_DAMPER)
            level += fmin(damper->left_coeff / 32767.0 * fabs(rate) / (2 * M_PI),
                          damper->left_saturation / 65535.0);
    }
    return (rate > 0 ? -level : level) * fabs(motor->peak) * motor->gain / FULL_SETTING;
}

double motor_rumble(const Motor *motor, double now) {
    double most = 0;
    for (const MotorSlot *slot = motor->slot; slot < motor->slot + MOTOR_SLOTS; slot++) {
        const struct ff_rumble_effect *rumble = &slot->effect.u.rumble;
        if (plays(slot, now) && slot->effect.type == FF_RUMBLE)
            most = fmax(most, fmax(rumble->strong_magnitude, rumble->weak_magnitude) / 65535);
    }
    return most;
}

int motor_loaded(const Motor *motor) {
    int count = 0;
    for (int i = 0; i < MOTOR_SLOTS; i++)
        count += motor->slot[i].loaded;
    return count;
}

int motor_playing(const Motor *motor, double now) {
    int count = 0;
    for (int i = 0; i < MOTOR_SLOTS; i++)
        count += plays(&motor->slot[i], now);
    return count;
}
