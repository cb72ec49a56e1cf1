// The rig's `can` keys.
#pragma once

#include "parameter.h"

// clang-format off
#define CAN_PARAMETERS(P, G) \
    P(TEXT, interface, ONE, "",     0,     0,  "SocketCAN interface, such as can0; if empty, CAN is off") \
    P(TEXT, dbc,       ONE, "",     0,     0,  "Path of the DBC file; if empty, the map's, or else Trackrod's own") \
    P(TEXT, map,       ONE, "",     0,     0,  "Path of a file that maps the DBC's signals; if empty, the DBC's attributes do") \
    P(REAL, cycle,     S,   "0.01", 0.001, 60, "Cycle of a sent message that has none of its own") \
    P(REAL, timeout,   S,   "0.1",  0.001, 5,  "Least time-out of a received message that has none of its own")
// clang-format on

PARAMETER_STRUCT(CanParameters, CAN_PARAMETERS)
