// The uinput side of a virtual device. Any failure ends the program.
#pragma once

#include "motor.h"

#include <stdio.h>

int node_open(void);

// Before node_create: what the device has. An axis reads 0 until it is first sent.
void node_add(int node, int type, int code);
void node_add_property(int node, int property);
void node_add_axis(int node, int code, struct input_absinfo range);

// Gives the device's folder name under /sys/class/input.
void node_create(int node, const char *name, struct input_id id, char *folder, size_t size);

// One event, as a frame of its own.
void node_send(int node, int type, int code, int value);

// Hands the motor all that clients have asked for, and logs each upload as a line of
// level, direction and length.
void node_serve(int node, Motor *motor, double now, FILE *uploads);
