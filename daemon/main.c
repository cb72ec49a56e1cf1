#include "cli/commands.h"
#include "cli/options.h"
#include "load/files.h"
#include "nearest.h"

#include <string.h>

static const UsageCommand commands[] = {
    {"run", "[RIG.yaml] [OPTION]...", "@rig|@file",
     "Drive in real time, from a wheel or over ZeroMQ.", command_run, run_and_batch_options,
     .scope = FOR_RUN},
    {"batch", "[SCENARIO]... [OPTION]...", "@scenario|@file",
     "Run scenarios and sweeps as fast as possible, without hardware.", command_batch,
     run_and_batch_options, FOR_BATCH,
     "For `--csv` and the reports, - is standard output. A scenario is a path, or a name such as "
     "steady-circle, step-steer, lane-change, sine-with-dwell, acceleration, braking or "
     "coast-down."},
    {"replay", "FILE.mcap [OPTION]...", "@file",
     "Publish a recording again, verify it, or export it.", command_replay, replay_options,
     .note = "Without `--verify` or `--csv`, it publishes the states in time, and the other "
             "options apply."},
    {"check", "FILE...", "@file",
     "Check rig, vehicle, tyre, track, road, platform, controller, device, scenario and input "
     "files.",
     .run = command_check},
    {"tyre", "TYRE [--points FILE.csv]", "@tyre|@file",
     "Summarise a tyre (.tir, YAML or a name), or evaluate it.", command_tyre,
     .options = tyre_options},
    {"road", "ROAD [--points FILE.csv]", "@track|@file",
     "Summarise a road (.crg, centre-line CSV, YAML or a name), or probe it.", command_road,
     .options = road_options},
    {"devices", "[RIG.yaml]", "@file", "List what is attached, and whether it can be used.",
     .run = command_devices},
    {"calibrate", "[RIG.yaml]", "@file", "Set up any wheel, pedals and shifter, step by step.",
     .run = command_calibrate},
    {"doctor", "[RIG.yaml]", "@file", "Check real-time rights, timer latency and permissions.",
     .run = command_doctor},
    {"keys", "add NAME | revoke NAME | list [--folder DIR]", "add|revoke|list",
     "Make the keys with which other computers may connect.", command_keys, keys_options,
     .note = "`add` makes NAME.key to take to that computer, and the daemon's key if need be. "
             "`revoke` refuses that key from its next connection on. `list` gives the names that "
             "may connect."},
    {"release", "", "", "End any force that was left on a wheel.", .run = command_release},
    {"reference", "signals|parameters", "signals|parameters", "Print a reference page as Markdown.",
     .run = command_reference},
    {0}};

static const UsageRemark remarks[] = {
    {"SAFETY", NULL,
     "A direct-drive wheel can break a wrist, and a platform can throw a person. Read the manual's "
     "`wheel.md` and `motion.md` before you connect a motor. `trackrodctl estop` cuts the wheel's "
     "force and halts the platform."},
    {"FILES", "~/.config/trackrod",
     "Your `rig.yaml`, and your own `vehicles`, `tracks`, `platforms`, `scenarios` and so on. A "
     "name is looked up here first. `XDG_CONFIG_HOME` moves it."},
    {NULL, "/etc/trackrod", "The same for the whole machine, and for the service"},
    {NULL, "../share/trackrod", "The shipped files, counted from the program's own folder"},
    {NULL, "$XDG_RUNTIME_DIR/trackrod/control",
     "The control socket. The service's is `/run/trackrod/control`."},
    {"EXAMPLES", "trackrod run demo", "The autopilot laps a circuit in traffic"},
    {NULL, "trackrod batch lane-change --vehicle sedan --html report.html",
     "A standard test, with its verdict and plots"},
    {NULL, "trackrod replay run.mcap --verify", "Prove that a recording runs the same again"},
    {0}};

static bool offer_name(void *completion, const char *name, const char *path) {
    (void)path;
    usage_offer(completion, name);
    return true;
}

static void offer_names(const char *noun, Completion *completion) {
    named_files_visit(noun, offer_name, completion);
}

static const Usage usage = {
    .name = "trackrod",
    .purpose = "hardware-in-the-loop driving simulator",
    .arguments = "COMMAND [ARGUMENT]...",
    .summary = "Trackrod is a hardware-in-the-loop driving simulator. It reads a wheel and pedals, "
               "steps a car at a fixed rate, sends the steering torque back to the wheel, drives a "
               "motion platform, and publishes the car's state over ZeroMQ.",
    .note = "`trackrod COMMAND --help` says more. `trackrodctl` talks to a running daemon.",
    .commands = commands,
    .remarks = remarks,
    .offer_names = offer_names};

int main(int count, char **argument) {
    if (count < 2 || strcmp(argument[1], "help") == 0) {
        usage_print_help(&usage, NULL, count < 2 ? stderr : stdout);
        return count < 2 ? EXIT_BAD_INPUT : EXIT_DONE;
    }
    if (usage_answer(&usage, count, argument))
        return EXIT_DONE;
    const UsageCommand *command = usage_command(&usage, argument[1]);
    if (command)
        return command->run(count - 1, argument + 1);
    Nearest nearest = nearest_to(argument[1]);
    for (command = commands; command->name; command++)
        nearest_offer(&nearest, command->name);
    Problem problem;
    problem_set(&problem, "unknown command '%s'; did you mean '%s'?", argument[1], nearest.best);
    return fail(EXIT_BAD_INPUT, &problem);
}
