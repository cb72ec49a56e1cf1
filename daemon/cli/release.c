// `trackrod release`: a killed daemon can leave its last force on the in-tree Logitech driver.
#include "cli/commands.h"
#include "evdev/device.h"
#include "input/force.h"

#include <poll.h>

// It goes by what a device can do rather than by the rig, whose file may be why the daemon stopped.
int command_release(int count, char **argument) {
    static Node node[MOST_NODES];
    Problem problem;
    if (count > 1) {
        problem_set(&problem, "unexpected argument '%s'", argument[1]);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    int status = EXIT_DONE;
    for (int i = nodes_list(node) - 1; i >= 0; i--) {
        Device device;
        Force force;
        if (!node_is_controller(&node[i]) || !node_has(&node[i], EV_FF, FF_CONSTANT))
            continue;
        if (!device_open(&node[i], BACKEND_EVDEV, &device, &problem)) {
            problem_prefix(&problem, "%s: ", node[i].name);
            status = fail(EXIT_FAILED, &problem);
            continue;
        }
        if (force_start(&force, device, &(DeviceParameters){.update_rate = 100})) {
            poll(NULL, 0, FORCE_STOP_MS);
            force_end(&force);
        }
        device_close(&device);
    }
    return status;
}
