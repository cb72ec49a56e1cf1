#include "cli/options.h"

#include "load/number.h"
#include "load/script.h"
#include "nearest.h"
#include "send/lists.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    VEHICLE,
    TRACK,
    MOTION,
    AUTOPILOT,
    RATE,
    DURATION,
    PLUGIN,
    RECORD,
    SET,
    LOCKSTEP,
    SEND,
    STATE,
    EVENTS,
    SCENE,
    CONTROL,
    INPUTS,
    SPEED,
    HOLD_SPEED,
    CSV,
    SWEEP,
    JOBS,
    SHARD,
    TABLE, // from here on, in the order of ReportKind
    JSON,
    JUNIT,
    HTML,
    OPTIONS
};

_Static_assert((int)OPTIONS <= MOST_OPTIONS, "getopt's table holds them all");

const UsageOption run_and_batch_options[OPTIONS + 1] = {
    [VEHICLE] = {"vehicle", "V", "@vehicle|@file",
                 .meaning = "A vehicle's name or path (default roadster)"},
    [TRACK] = {"track", "T", "@track|@file",
               .meaning = "A track's name, or a YAML, OpenCRG or centre-line CSV file"},
    [MOTION] = {"motion", "PLATFORM", "@platform|@file",
                .meaning = "A motion platform's name or path"},
    [AUTOPILOT] = {"autopilot", NULL, "", .meaning = "The autopilot drives"},
    [RATE] = {"rate", "HZ", "", .meaning = "100 to 10000 (default 1000)"},
    [DURATION] = {"duration", "S", "", .meaning = "Stop after this much simulated time"},
    [PLUGIN] = {"plugin", "LIB.so", "@file", .meaning = "Your own code in the loop"},
    [RECORD] = {"record", "FILE", "@file",
                .meaning = "A new MCAP file with all that it takes to run again"},
    [SET] = {"set", "KEY=VALUE", "",
             .meaning = "Any parameter, such as `vehicle.body.mass=1200`; may be repeated"},

    [LOCKSTEP] = {"lockstep", NULL, "", "No clock and no devices: the `step` command moves time",
                  FOR_RUN},
    [SEND] = {"send", SEND_VALUE, SEND_FORMATS,
              "outgauge, outsim, codemasters or forza over UDP, with the keys rate, variant, id "
              "and max_acceleration; may be repeated",
              FOR_RUN},
    [STATE] = {"state", "EP", "", "Publishes the signals (default tcp://127.0.0.1:9872)", FOR_RUN},
    [EVENTS] = {"events", "EP", "", "Publishes events (default tcp://127.0.0.1:9873)", FOR_RUN},
    [SCENE] = {"scene", "EP", "", "Publishes other cars, cones and decks (default: see `status`)",
               FOR_RUN},
    [CONTROL] = {"control", "EP", "", "Takes commands (default: a file in the runtime folder)",
                 FOR_RUN},

    [INPUTS] = {"inputs", "FILE", "@file",
                "CSV of time and controls; the run lasts as long as it does", FOR_BATCH},
    [SPEED] = {"speed", "M/S", "", "Start at this speed", FOR_BATCH},
    [HOLD_SPEED] = {"hold-speed", NULL, "", "Work the pedals to keep that speed", FOR_BATCH},
    [CSV] = {"csv", "FILE", "@file", "Write every tick's signals", FOR_BATCH},
    [SWEEP] = {"sweep", "KEY=VALUES", "",
               "A run for each of A,B,C or of FROM:TO:STEP; several keys multiply", FOR_BATCH},
    [JOBS] = {"jobs", "N", "", "Runs at a time (default: one for each processor)", FOR_BATCH},
    [SHARD] = {"shard", "I/N", "", "Only the I-th of N parts of the runs", FOR_BATCH},
    [TABLE] = {"table", "FILE", "@file", "Report as CSV, a row for each run", FOR_BATCH},
    [JSON] = {"json", "FILE", "@file", "Report as JSON", FOR_BATCH},
    [JUNIT] = {"junit", "FILE", "@file", "Report as JUnit XML", FOR_BATCH},
    [HTML] = {"html", "FILE", "@file", "Report as a page with plots", FOR_BATCH},
};
static const UsageOption *const known = run_and_batch_options;

// The parameter that an option is short for.
static const char *const short_for[OPTIONS] = {
    [VEHICLE] = "vehicle",       [TRACK] = "track",         [MOTION] = "platform",
    [AUTOPILOT] = "autopilot",   [RATE] = "rate",           [STATE] = "sockets.state",
    [EVENTS] = "sockets.events", [SCENE] = "sockets.scene", [CONTROL] = "sockets.control",
    [PLUGIN] = "plugin.file"};

typedef struct {
    OptionScope scope;
    int count;
    char **argument;
    Options *options;
    Document *document;
    Problem *problem;
} Parser;

typedef bool (*OptionTaker)(Parser *parser, int option, const char *value);

int option_next(const UsageOption *options, unsigned scope, int count, char **argument,
                Problem *problem) {
    struct option table[MOST_OPTIONS + 1];
    usage_getopt_table(options, scope, table);
    int code = getopt_long_only(count, argument, ":", table, NULL);
    if (code == -1 || code >= FIRST_OPTION)
        return code == -1 ? NO_MORE_OPTIONS : code - FIRST_OPTION;
    const char *typed = argument[optind - 1];
    Nearest nearest = nearest_to(typed + strspn(typed, "-"));
    for (const struct option *at = table; at->name; at++)
        nearest_offer(&nearest, at->name);
    if (code == ':')
        problem_set(problem, "%s needs a value", typed);
    else
        problem_set(problem, "%s has no option %s; did you mean --%s?", argument[0], typed,
                    nearest.best);
    return BAD_OPTION;
}

static bool each_option(Parser *parser, OptionTaker take) {
    int option = optind = 0;
    while ((option = option_next(known, parser->scope, parser->count, parser->argument,
                                 parser->problem)) >= 0)
        if (!take(parser, option, optarg ? optarg : "true"))
            return false;
    return option == NO_MORE_OPTIONS;
}

static bool read_number(Parser *parser, int option, const char *text, double least, double most,
                        double *value) {
    if (number_parse(text, value) && *value >= least && *value <= most)
        return true;
    return problem_set(parser->problem, "--%s is '%s'; give a number from %.10g to %.10g",
                       known[option].name, text, least, most);
}

static bool take_plain(Parser *parser, int option, const char *value) {
    Options *options = parser->options;
    if (option == DURATION)
        return read_number(parser, option, value, 0, LONGEST_RUN, &options->duration);
    if (option == SPEED)
        return read_number(parser, option, value, -30, 150, &options->speed);
    if (option == JOBS)
        return read_number(parser, option, value, 1, MOST_JOBS, &options->jobs);
    if (option == SWEEP && options->sweeps == MOST_SWEEPS)
        return problem_set(parser->problem, "more than %d keys are swept", MOST_SWEEPS);
    if (option == SWEEP)
        options->sweep[options->sweeps++] = value;
    if (option == SHARD)
        options->shard = value;
    if (option >= TABLE)
        options->report[option - TABLE] = value;
    if (option == INPUTS)
        options->inputs = value;
    if (option == CSV)
        options->csv = value;
    if (option == RECORD)
        options->record = value;
    options->lockstep |= option == LOCKSTEP;
    options->hold_speed |= option == HOLD_SPEED;
    return true;
}

static bool set(const Parser *parser, const char *key, const char *value, const char *origin) {
    return (parser->scope == FOR_BATCH ? document_change : document_set)(
        parser->document, key, value, origin, parser->problem);
}

static bool take_shorthand(Parser *parser, int option, const char *value) {
    char origin[32];
    snprintf(origin, sizeof origin, "--%s", known[option].name);
    return !short_for[option] || set(parser, short_for[option], value, origin);
}

static bool take_setting(Parser *parser, int option, const char *setting) {
    if (option != SET)
        return true;
    const char *equals = strchr(setting, '=');
    if (!equals)
        return problem_set(parser->problem, "--set takes KEY=VALUE, not '%s'", setting);
    char key[KEY_SIZE];
    snprintf(key, sizeof key, "%.*s", (int)(equals - setting), setting);
    return set(parser, key, equals + 1, "--set");
}

static bool take_feed(Parser *parser, int option, const char *feed) {
    return option != SEND || send_option_add(parser->document, feed, parser->problem);
}

static bool read_rig(const Options *options, Document *document, Problem *problem) {
    char path[PATH_MAX];
    if (options->files > 1)
        return problem_set(problem, "unexpected argument '%s'; see trackrod run --help",
                           options->file[1]);
    if (options->files == 1)
        return document_read(document, options->file[0], problem);
    return !rig_default_path(path) || document_read(document, path, problem);
}

bool options_parse(OptionScope scope, int count, char **argument, Options *options,
                   Problem *problem) {
    *options = (Options){scope, count, argument, .duration = NAN, .speed = NAN};
    if (!each_option(&(Parser){scope, count, argument, options, NULL, problem}, take_plain))
        return false;
    options->file = argument + optind;
    options->files = count - optind;
    return true;
}

bool options_apply(const Options *options, Document *document, Problem *problem) {
    Parser parser = {options->scope, options->count, options->argument, NULL, document, problem};
    return each_option(&parser, take_shorthand) && each_option(&parser, take_setting) &&
           each_option(&parser, take_feed);
}

Setup *options_read(OptionScope scope, int count, char **argument, Options *options,
                    Problem *problem) {
    Document document;
    document_init(&document, Rig_table());
    if (options_parse(scope, count, argument, options, problem) &&
        read_rig(options, &document, problem) && options_apply(options, &document, problem))
        return setup_build(&document, problem);
    document_free(&document);
    return NULL;
}
