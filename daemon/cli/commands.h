// The program's commands. Each gets its arguments from its own name on, and returns the status.
#pragma once

#include "problem.h"
#include "usage/usage.h"

#include <stdio.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_INPUT = 2 };

int command_run(int count, char **argument);
int command_batch(int count, char **argument);
int command_replay(int count, char **argument);
int command_check(int count, char **argument);
int command_tyre(int count, char **argument);
int command_road(int count, char **argument);
int command_devices(int count, char **argument);
int command_calibrate(int count, char **argument);
int command_doctor(int count, char **argument);
int command_keys(int count, char **argument);
int command_release(int count, char **argument);
int command_reference(int count, char **argument);

extern const UsageOption replay_options[], tyre_options[], road_options[], keys_options[];

// Prints the problem and returns the status.
static inline int fail(int status, const Problem *problem) {
    fprintf(stderr, "trackrod: %s\n", problem->text);
    return status;
}
