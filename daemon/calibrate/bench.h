// The attached controllers, open and watched while a person answers prompts.
#pragma once

#include "cli/survey.h"
#include "input/backend.h"
#include "live/links.h"

#include <jansson.h>

typedef struct {
    bool exists, reported;
    bool steers;          // so it is no pedal, however it moves
    bool moved;           // since the prompt
    int minimum, maximum; // of its range
    int least, most, now;
    int turned; // where it last changed direction
    int way, reversals;
} AxisTrace;

typedef struct {
    const Node *node;
    const Profile *profile; // the one that fits it, or NULL
    Device device;
    AxisTrace axis[ABS_CNT];
    int pressed; // the last button to go down since the prompt, or -1
    bool down[KEY_CNT];
    json_t *settings; // what has been learnt of it
} Candidate;

typedef struct {
    Candidate device[MOST_DEVICES];
    int count;
    Problem *problem;
} Bench;

bool bench_open(Bench *bench, const Survey *survey, Problem *problem);
void bench_close(Bench *bench);

// Prints the prompt, and traces every input until a line is typed. False if the input ends.
bool bench_ask(Bench *bench, const char *prompt, char line[64]);

// The axis, other than the steering, that covered most of its range since the prompt, if that was
// at least `least` of it.
bool bench_most_moved(Bench *bench, double least, Candidate **device, int *code);

static inline double axis_share(const AxisTrace *axis, int value) {
    return ((double)value - axis->minimum) / ((double)axis->maximum - axis->minimum);
}

// Pushes the rim gently each way. Returns SIGN_UNCONFIRMED if it did not follow both times.
ForceSign bench_check_sign(Bench *bench, Candidate *wheel, int code, bool rises_right,
                           double rotation, double most_level);
