// `trackrod release`: a killed daemon can leave its last force on the in-tree Logitech driver.
#include "cli/commands.h"
#include "evdev/device.h"
#include "evdev/force.h"
#include "profiles.h"

int command_release(int count, char **argument) {
    Problem problem;
    Profiles profiles;
    if (count > 1) {
        problem_set(&problem, "unexpected argument '%s'", argument[1]);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    if (!profiles_load("auto", &profiles, &problem))
        return fail(EXIT_BAD_INPUT, &problem);
    int status = EXIT_DONE;
    for (int i = 0; i < profiles.count; i++) {
        Device device;
        Force force;
        DeviceSearch search = device_open(&profiles.profile[i], 1, &device, &problem);
        if (search == DEVICE_UNUSABLE)
            status = fail(EXIT_FAILED, &problem);
        if (search != DEVICE_OPENED)
            continue;
        if (force_start(&force, device.fd))
            force_stop(&force);
        device_close(&device);
    }
    profiles_free(&profiles);
    return status;
}
