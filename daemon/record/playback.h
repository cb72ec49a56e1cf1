// A recording, opened for reading.
#pragma once

#include "mcap/reader.h"
#include "record/layout.h"
#include "send/lists.h"

typedef struct {
    const char *path;
    McapReader *reader;
    StateLayout layout; // of size 0 if the schema is bad
    bool laid_out;      // from the first state on

    ChannelId channel; // of the last message
    McapMessage message;
    Signals signals;  // of the last state
    uint64_t reached; // the time of the last sound message

    void (*passing)(void *context); // if set, playback_next_state tells it of each other message
    void *context;

    bool damaged;   // playback_next_state has passed over something
    Problem damage; // the first such place
} Playback;

// Problems begin with the path.
bool playback_open(Playback *playback, const char *path, Problem *problem);
void playback_close(Playback *playback);

// 1 with a message, 0 at the end, -1 with a problem.
int playback_next(Playback *playback, Problem *problem);

// Goes on to the next intact state. Returns false at the end.
bool playback_next_state(Playback *playback);

// The message as JSON, or NULL.
json_t *playback_json(const Playback *playback);

typedef struct {
    int64_t ticks, gaps;
    bool differs; // as opposed to a file that cannot be run at all
} Verdict;

// Runs it again, and compares every simulated signal of every tick. `plugin` is a path, or NULL.
bool playback_verify(Playback *playback, const char *plugin, Verdict *verdict, Problem *problem);

#define SLOWEST_REPLAY 0.01
#define FASTEST_REPLAY 100.0

typedef struct {
    const char *state, *events, *scene, *control; // NULL for the default
    double speed, from;
    bool hold; // stay, paused, at the end
    SendLists send;
} Broadcast;

// Publishes the stored states in time, and takes commands. It opens no device.
bool playback_broadcast(Playback *playback, const Broadcast *options, Problem *problem);
