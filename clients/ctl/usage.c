#include "usage.h"

#include "controls.h"

#define CONTROL_KEY(name, ...) #name "=|"
#define CONTROL_KEYS CONTROLS(CONTROL_KEY)
#define PLACE_KEYS "x=|y=|distance=|offset=|yaw=|yaw_deg=|speed="

static const UsageOption options[] = {
    [OPTION_CONTROL] = USAGE_CONTROL,
    [OPTION_KEY] = USAGE_KEY,
    [OPTION_FOR] = {"for", "S", "",
                    .meaning = "How long to keep up `input`, `override`, `watch` or `events`"},
    {0}};

static const UsageCommand commands[] = {
    {"watch", "", "", .summary = "Live read-out"},
    {"state", "", "", .summary = "The newest signals"},
    {"events", "", "", .summary = "Each event as it happens, one to a line"},
    {"status", "", "", .summary = "Driver, safety, wheel and loop timing"},
    {"schema", "", "", .summary = "Every signal, control and parameter"},
    {"input", "CONTROL=VALUE...", CONTROL_KEYS,
     .summary = "Drive, such as: `input throttle=0.5 steer=0.2 --for 3`"},
    {"autopilot", "on|off", "on|off", .summary = "Engage or end the autopilot"},
    {"get", "[KEY]", "", .summary = "A parameter such as `vehicle.body.mass`, or a whole group"},
    {"set", "KEY=VALUE...", "", .summary = "Change parameters, all or none, while driving"},
    {"save", "NAME|FILE", "@file",
     .summary = "The vehicle's changes, as a set-up; `overwrite=true` replaces one"},
    {"reset", "[KEY=VALUE]...", PLACE_KEYS,
     .summary = "Start again, or at `x=`, `y=`, `yaw=` and `speed=`"},
    {"pause", "", "", .summary = "Stop simulated time"},
    {"resume", "", "", .summary = "Let it go on"},
    {"arm", "[platform [parked=true]]", "wheel|platform",
     .summary = "Allow force feedback; or raise the motion platform, and start its cues"},
    {"disarm", "[wheel|platform]", "wheel|platform",
     .summary = "End force feedback and lower the platform; or only the one named"},
    {"estop", "", "",
     .summary = "Cut the force and halt the platform; only `arm` brings them back"},
    {"park", "", "", .summary = "Lower the platform, even one that a fault has halted"},
    {"jog", "[axis=AXIS KEY=VALUE...]", "axis=|position=|amplitude=|frequency=",
     .summary =
         "Move one axis to a `position=`, or with an `amplitude=` and a `frequency=`; a bare `jog` "
         "ends it"},
    {"step", "[ticks=N] [CONTROL=VALUE]...",
     CONTROL_KEYS "ticks=", .summary = "Move time on, under `trackrod run --lockstep`"},
    {"override", "CONTROL=VALUE...", CONTROL_KEYS,
     .summary = "Replace these controls, whoever drives"},
    {"teleport", "[KEY=VALUE]...", PLACE_KEYS,
     .summary = "As `reset`, but the car keeps its laps and fuel"},
    {"snapshot", "[name=NAME]", "name=", .summary = "Keep the whole simulation"},
    {"restore", "[name=NAME]", "name=", .summary = "Go back to it"},
    {"fault", "kind=KIND KEY=VALUE...",
     "kind=|signal=|input=|wheel=|value=|at=|tick=|duration=|ticks=|seed=|clear=true",
     .summary = "Inject a fault; `clear=true` ends them all"},
    {"spawn", "[KEY=VALUE]...",
     PLACE_KEYS "|vehicle=|driver=|top_speed=", .summary = "Add a car; replies with its number"},
    {"drive", "car=N", "car=", .summary = "Take over another car"},
    {"remove", "car=N|all=true", "car=|all=true", .summary = "Take other cars away"},
    {"repair", "[car=N|all=true]", "car=|all=true", .summary = "Mend the damage"},
    {"scene", "", "", .summary = "The other cars, cones and decks"},
    {"track", "", "", .summary = "The road's geometry"},
    {"probe", "x=[...] y=[...]",
     "x=|y=|z=|distance=|offset=", .summary = "The ground at these points"},
    {"seek", "time=S", "time=", .summary = "Go there, in a `trackrod replay`"},
    {"speed", "factor=F", "factor=", .summary = "Play that slower or faster"},
    {0}};

static const UsageRemark remarks[] = {
    {"EXAMPLES", "trackrodctl set vehicle.body.mass=1300", "Change the car while it runs"},
    {NULL, "trackrodctl fault kind=bias signal=speed value=2", "Publish a speed 2 m/s too high"},
    {0}};

const Usage ctl_usage = {.name = "trackrodctl",
                         .purpose = "control a running Trackrod driving simulator",
                         .arguments = "[OPTION]... COMMAND [ARGUMENT]...",
                         .summary =
                             "Sends a command to a running Trackrod, and prints the reply as JSON.",
                         .options = options,
                         .commands = commands,
                         .remarks = remarks};
