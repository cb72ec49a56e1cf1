// A plug-in at the stage "inputs" that shows on the car's controls what it was given.
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <trackrod/plugin.h>

static int speed, steer, throttle, wheel_torque;
static double gain;

typedef struct {
    double resets;
} Probe;

static const char *setup(const TrackrodHost *host) {
    speed = host->signal("speed");
    steer = host->control("steer");
    throttle = host->control("throttle");
    wheel_torque = host->control("wheel_torque_fl");
    gain = strtod(host->argument, NULL);
    if (host->signal("feedback_torque") >= 0 || host->control("rudder") >= 0)
        return "it was given a handle that it must not have";
    return gain != 0 ? NULL : "give the probe a gain";
}

static void step(void *state, TrackrodTick *tick) {
    const Probe *probe = state;
    tick->write(tick, throttle, gain * tick->input(tick, throttle));
    tick->write(tick, steer, probe->resets + tick->read(tick, speed) * tick->dt);
    tick->write(tick, wheel_torque, NAN); // which must be ignored
}

static void event(void *state, const char *name, double value) {
    if (strcmp(name, "reset") == 0)
        ((Probe *)state)->resets = value;
}

const TrackrodPlugin trackrod_plugin = {
    TRACKROD_PLUGIN_VERSION, "inputs", sizeof(Probe), setup, step, event};
