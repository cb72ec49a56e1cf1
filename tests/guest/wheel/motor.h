// Plays force-feedback effects, which uinput only passes on. Times are monotonic seconds.
// Like the least forgiving drivers, it renews an effect when it is played, not when it is updated.
#pragma once

#include <linux/input.h>
#include <stdbool.h>

enum { MOTOR_SLOTS = 16, FULL_SETTING = 0xFFFF };

typedef struct {
    bool loaded;
    struct ff_effect effect;
    double begins, ends;
} MotorSlot;

typedef struct {
    double peak; // N·m
    int gain, autocenter;
    int commands;    // uploads, plays and settings so far
    double stranded; // N·m that a killed program left behind; the next play replaces it
    MotorSlot slot[MOTOR_SLOTS];
} Motor;

// Takes an EV_FF event: play, stop, gain or autocenter.
void motor_event(Motor *motor, const struct input_event *event, double now);

// N·m, left positive.
double motor_torque(const Motor *motor, double now);

// N·m from dampers at this rate of the rim. A full coefficient is the peak at one turn a second.
double motor_drag(const Motor *motor, double now, double rate);

// Of the harder-working rumble motor, from 0 to 1.
double motor_rumble(const Motor *motor, double now);

int motor_loaded(const Motor *motor);
int motor_playing(const Motor *motor, double now);
