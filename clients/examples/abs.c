// A worked plug-in: an ABS that, like a real one, knows only the wheels' speeds, and cycles each
// brake between building and releasing.
//
//     cc -shared -fPIC -O2 abs.c -o abs.so
//     trackrod batch braking --plugin ./abs.so --set vehicle.assists.abs.enabled=false
#include <string.h>
#include <trackrod/plugin.h>

enum { WHEELS = 4 };

static const double most_slip = 0.15;
static const double hardest_slowing = 40; // rad/s² that a free wheel could show: about 1.2 g
static const double least_speed = 5;      // rad/s: below this the wheels may lock
static const double build_rate = 9000, release_rate = 40000; // N·m/s, as valves would allow

// Handles never change after setup, so they may be globals. All else is in the state.
static int wheel_speed[WHEELS];

typedef struct {
    double reference; // the speed of a free-rolling wheel, estimated
    double torque[WHEELS];
    double last_speed[WHEELS];
} Abs;

static const char *setup(const TrackrodHost *host) {
    const char *names[] = {"wheel_speed.fl", "wheel_speed.fr", "wheel_speed.rl", "wheel_speed.rr"};
    for (int i = 0; i < WHEELS; i++) {
        wheel_speed[i] = host->signal(names[i]);
        if (wheel_speed[i] < 0)
            return "a wheel speed signal is missing";
    }
    return NULL;
}

static void step(void *state, TrackrodTick *tick) {
    Abs *abs = state;
    // The fastest wheel is nearest the truth, but the car cannot slow faster than its tyres allow.
    abs->reference -= hardest_slowing * tick->dt;
    for (int i = 0; i < WHEELS; i++) {
        double speed = tick->read(tick, wheel_speed[i]);
        abs->reference = speed > abs->reference ? speed : abs->reference;
    }
    for (int i = 0; i < WHEELS; i++) {
        double speed = tick->read(tick, wheel_speed[i]), torque = abs->torque[i];
        int slipping = abs->reference > least_speed && speed < (1 - most_slip) * abs->reference;
        if (!slipping)
            torque += build_rate * tick->dt;
        else if (speed <= abs->last_speed[i]) // once it is recovering, hold
            torque -= release_rate * tick->dt;
        torque = torque < 0 ? 0 : torque > tick->brake_torque[i] ? tick->brake_torque[i] : torque;
        tick->brake_torque[i] = abs->torque[i] = torque;
        abs->last_speed[i] = speed;
    }
}

// After a reset the car is somewhere else, at another speed.
static void event(void *state, const char *name, double value) {
    (void)value;
    if (strcmp(name, "reset") == 0)
        *(Abs *)state = (Abs){0};
}

const TrackrodPlugin trackrod_plugin = {
    TRACKROD_PLUGIN_VERSION, "assists", sizeof(Abs), setup, step, event};
