// Signals into frames, and frames into controls. It touches neither a socket nor a clock.
#pragma once

#include "can/plan.h"

#include <linux/can.h>

typedef struct {
    struct canfd_frame wire;
    bool fd;
} CanFrame;

canid_t traffic_id(const CanRoute *route);

// Frame number `sequence` of a sent message: that chooses its page and its counter.
void traffic_compose(const CanRoute *route, const Signals *signals, uint64_t sequence,
                     CanFrame *frame);

typedef enum {
    FRAME_ACCEPTED,
    FRAME_FIRST, // one frame cannot show that its counter is alive
    FRAME_LENGTH,
    FRAME_CHECKSUM,
    FRAME_COUNTER,
    FRAME_RANGE,
    FRAME_VERDICTS
} CanVerdict;

// What one received message has brought. All zeros is a valid start.
typedef struct {
    Controls controls;
    int64_t expiry[CONTROL_COUNT]; // each its own, as a multiplexed sender may drop one page
    uint64_t counter;
    bool counted;
} CanReception;

// A frame is taken whole or not at all. `why` is set for any refusal. Times are nanoseconds.
CanVerdict traffic_accept(const CanRoute *route, const struct canfd_frame *frame, int64_t now,
                          CanReception *reception, Problem *why);

// Drops the controls whose time is up, and says whether there were any.
bool traffic_expire(CanReception *reception, int64_t now);
