// Watches for devices, and gives each one that has a profile a port. It reads only sysfs, so no
// device can stall it.
#pragma once

#include "devices/profiles.h"
#include "live/links.h"

#include <pthread.h>

typedef enum { SEAT_EMPTY, SEAT_OPENING, SEAT_SERVING, SEAT_REFUSED, SEAT_LEFT } SeatPhase;

typedef struct Finder Finder;

typedef struct {
    Finder *finder;
    Node node;
    const Profile *profile;
    pthread_t thread;
    _Atomic SeatPhase phase;
    Problem note;  // the thread's, until it says SERVING or REFUSED
    Problem shown; // the finder's; it stands through a retry
    int refusals;
    int64_t retry; // when to open a refused device again
} Seat;

struct Finder {
    Links *links;
    const Profiles *profiles;
    int priority; // of the ports' threads, where permitted
    pthread_t thread;
    Seat seat[MOST_PORTS];
    Node node[MOST_NODES];
    int nodes;
    Roster roster;
};

// It runs until the links say `stopping`.
void finder_start(Finder *finder, Links *links, const Profiles *profiles, int priority);

// Returns false if a thread is stuck on a device, and may still use the finder and its links.
bool finder_join(Finder *finder);
