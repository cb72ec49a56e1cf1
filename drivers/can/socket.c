#include "can/socket.h"

#include <errno.h>
#include <linux/can/raw.h>
#include <net/if.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

static int configure(int descriptor, const char *interface, const CanPlan *plan) {
    struct can_filter filter[CONTROL_COUNT]; // each received message has a control to itself
    size_t filters = 0;
    bool sends_fd = false;
    for (const CanRoute *route = plan->route; route < plan->route + plan->routes; route++) {
        if (route->direction == CAN_SEND)
            sends_fd |= dbc_is_fd(route->message);
        else
            filter[filters++] =
                (struct can_filter){traffic_id(route), CAN_EFF_FLAG | CAN_RTR_FLAG | CAN_EFF_MASK};
    }
    struct ifreq request = {0};
    snprintf(request.ifr_name, sizeof request.ifr_name, "%s", interface);
    if (ioctl(descriptor, SIOCGIFINDEX, &request) != 0)
        return errno;
    struct sockaddr_can address = {.can_family = AF_CAN, .can_ifindex = request.ifr_ifindex};
    // The smallest send buffer: what the kernel has taken cannot be recalled when it goes stale.
    int on = 1, smallest = 0, pending = 0;
    socklen_t size = sizeof pending;
    if (setsockopt(descriptor, SOL_CAN_RAW, CAN_RAW_FD_FRAMES, &on, sizeof on) != 0 ||
        setsockopt(descriptor, SOL_CAN_RAW, CAN_RAW_FILTER, filters ? filter : NULL,
                   (socklen_t)(filters * sizeof *filter)) != 0 ||
        setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, &smallest, sizeof smallest) != 0 ||
        bind(descriptor, (const struct sockaddr *)&address, sizeof address) != 0 ||
        getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &pending, &size) != 0 ||
        ioctl(descriptor, SIOCGIFMTU, &request) != 0)
        return errno;
    if (pending) // binding to an interface that is down succeeds, and leaves this
        return pending;
    return sends_fd && request.ifr_mtu < (int)CANFD_MTU ? EMSGSIZE : 0;
}

int can_socket_open(const char *interface, const CanPlan *plan, int *descriptor) {
    *descriptor = socket(AF_CAN, SOCK_RAW | SOCK_NONBLOCK | SOCK_CLOEXEC, CAN_RAW);
    if (*descriptor < 0)
        return errno;
    int error = configure(*descriptor, interface, plan);
    if (error) {
        close(*descriptor);
        *descriptor = -1;
    }
    return error;
}

int can_socket_send(int descriptor, const CanFrame *frame) {
    if (send(descriptor, &frame->wire, frame->fd ? CANFD_MTU : CAN_MTU, 0) >= 0)
        return 0;
    return errno == ENOBUFS || errno == EINTR ? EAGAIN : errno;
}

int can_socket_receive(int descriptor, struct canfd_frame *frame) {
    *frame = (struct canfd_frame){0};
    if (recv(descriptor, frame, sizeof *frame, 0) >= 0)
        return 0;
    return errno == EINTR ? EAGAIN : errno;
}
