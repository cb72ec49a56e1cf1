// `trackrod release`: a killed daemon can leave its last force on the in-tree Logitech driver.
#include "cli/commands.h"
#include "evdev/device.h"
#include "input/force.h"
#include "live/realtime.h"

#include <poll.h>

typedef struct {
    const Node *node;
    pthread_t thread;
    int status;
} Release;

static void *release_wheel(void *context) {
    Release *release = context;
    Device device;
    Force force;
    Problem problem;
    if (!device_open(release->node, BACKEND_EVDEV, &device, &problem)) {
        problem_prefix(&problem, "%s: ", release->node->name);
        release->status = fail(EXIT_FAILED, &problem);
        return NULL;
    }
    const DeviceParameters habits = {.update_rate = 100};
    if (force_start(&force, device, &habits)) {
        poll(NULL, 0, FORCE_STOP_MS);
        force_end(&force);
    }
    device_close(&device);
    return NULL;
}

// It goes by what a device can do rather than by the rig, whose file may be why the daemon stopped.
// Each wheel has a thread, so that a stalled one does not keep the others under force.
int command_release(int count, char **argument) {
    static Node node[MOST_NODES];
    static Release release[MOST_NODES];
    if (count > 1) {
        Problem problem;
        problem_set(&problem, "unexpected argument '%s'", argument[1]);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    int nodes = nodes_list(node), wheels = 0, status = EXIT_DONE;
    for (int i = 0; i < nodes; i++) {
        if (node_is_controller(&node[i]) && node_has(&node[i], EV_FF, FF_CONSTANT)) {
            Release *next = &release[wheels++];
            next->node = &node[i];
            next->thread = thread_start("release", release_wheel, next);
        }
    }
    for (int i = 0; i < wheels; i++) {
        pthread_join(release[i].thread, NULL);
        status = release[i].status == EXIT_DONE ? status : EXIT_FAILED;
    }
    return status;
}
