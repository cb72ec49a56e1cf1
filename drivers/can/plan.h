// Which messages of a DBC are sent and received, and what their signals mean to Trackrod.
// A map file and a DBC's own attributes both build it through these calls.
#pragma once

#include "can/checksum.h"
#include "can/dbc.h"
#include "controls.h"

typedef enum { CAN_SEND, CAN_RECEIVE } CanDirection;

typedef struct {
    double ours;
    uint64_t bits;
} CanPairing;

typedef struct {
    const DbcSignal *field;
    bool constant; // it is sent as `bits`, or must be received so for the controls to count
    uint64_t bits;
    SignalRef signal;
    ControlId control;
    double scale, offset; // theirs = ours · scale + offset
    CanPairing *pairing;  // if there are any, they stand in for that
    int pairings;
} CanBinding;

// A frame with its multiplexers and start values filled in.
typedef struct {
    uint8_t data[MOST_CAN_BYTES];
} CanPage;

typedef struct {
    const DbcMessage *message;
    CanDirection direction;
    double cycle_ms, timeout_ms; // not above 0 until plan_finish, for the default
    const DbcSignal *counter, *checksum;
    uint64_t counter_max;
    Checksum algorithm;
    CanBinding *binding;
    int bindings;
    CanPage *page; // they are sent in turn
    int pages;
} CanRoute;

typedef struct {
    Dbc dbc;
    CanRoute *route;
    int routes;
    double cycle_ms, timeout_ms; // the rig's
    uint32_t controls;           // a bit for each that is received
    int mapped;                  // routes, bindings and pairings
} CanPlan;

// How the user says that a value converts. NULL and NaN stand for what is not said.
typedef struct {
    const char *unit;
    double scale, offset;
    bool paired;
} CanScaling;

// The pointers that these return last until the next call of the same function.
CanRoute *plan_add_route(CanPlan *plan, const DbcMessage *message, CanDirection direction,
                         Problem *problem);
// `target` is a signal or control of Trackrod's, a number, or a word of the field's value table.
CanBinding *plan_bind(CanPlan *plan, CanRoute *route, const DbcSignal *field, const char *target,
                      CanScaling scaling, Problem *problem);
bool plan_pair(CanPlan *plan, const CanRoute *route, CanBinding *binding, const char *ours,
               const char *theirs, Problem *problem);

// A negative `most` or `data_id` is one that is not given.
bool plan_counter(CanRoute *route, const DbcSignal *field, double most, Problem *problem);
bool plan_checksum(CanRoute *route, const DbcSignal *field, const char *algorithm, double data_id,
                   int data_id_bytes, Problem *problem);
bool plan_finish(const CanPlan *plan, CanRoute *route, Problem *problem);

// Adds what the DBC's Trackrod attributes say. Problems begin with its path and line.
bool plan_from_attributes(CanPlan *plan, Problem *problem);

void plan_free(CanPlan *plan);
