// One constant-force effect as a dead man's switch: it ends by itself unless it is renewed.
// Every call can block.
#pragma once

#include <linux/input.h>
#include <stdbool.h>

enum { EFFECT_LENGTH_MS = 100 };

typedef struct {
    int fd;
    struct ff_effect effect;
} Force;

// Takes the device's centring spring off and plays zero, which also ends a force that an earlier
// program left stranded. Some drivers add force feedback a moment after the node appears, so a
// failure is worth another try.
bool force_start(Force *force, int fd);

// Holds a level of -1 to 1, left positive, for the next EFFECT_LENGTH_MS.
bool force_renew(Force *force, double level);

void force_stop(Force *force);
