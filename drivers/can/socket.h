// A raw SocketCAN socket that never blocks. Each call returns 0 or an errno value.
#pragma once

#include "can/traffic.h"

// It hears only the plan's received messages. EMSGSIZE means that the plan sends FD frames and the
// interface cannot; ENETDOWN, that it is down; ENODEV, that there is no such CAN interface.
int can_socket_open(const char *interface, const CanPlan *plan, int *descriptor);

// EAGAIN means that the bus takes no more for now, or that nothing has come.
int can_socket_send(int descriptor, const CanFrame *frame);
int can_socket_receive(int descriptor, struct canfd_frame *frame);
