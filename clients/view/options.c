#include "options.h"

#include "usage/usage.h"
#include "words.h"

#include <stdio.h>
#include <stdlib.h>

#define QUALITY_WORDS "low|high"

// clang-format off
enum { CAMERA, FOV, YAW, SIZE, FULLSCREEN, DISPLAY, QUALITY, MPH, BARE, VOLUME, SCREENSHOT,
       CONTROL, STATE, EVENTS, SCENE, KEY, OPTIONS };
// clang-format on

static const UsageOption known[OPTIONS + 1] = {
    [CAMERA] = {"camera", "NAME", CAMERA_WORDS,
                .meaning = "cockpit (the default), chase, trackside or free"},
    [FOV] = {"fov", "DEGREES", "", .meaning = "Across the window, from 10 to 150 (default 80)"},
    [YAW] = {"yaw", "DEGREES", "", .meaning = "Turns the view to the left, for a side screen"},
    [SIZE] = {"size", "WxH", "", .meaning = "Of the window (default 1280x720)"},
    [FULLSCREEN] = {"fullscreen", NULL, "", .meaning = "Fill the monitor"},
    [DISPLAY] = {"display", "N", "", .meaning = "Which monitor, from 0"},
    [QUALITY] = {"quality", "LEVEL", QUALITY_WORDS,
                 .meaning = "low or high; high unless the processor does the drawing"},
    [MPH] = {"mph", NULL, "", .meaning = "Instead of km/h"},
    [BARE] = {"bare", NULL, "", .meaning = "No instruments"},
    [VOLUME] = {"volume", "SHARE", "", .meaning = "From 0 to 1 (default 0.7)"},
    [SCREENSHOT] = {"screenshot", "FILE", "@file",
                    .meaning = "Saves one picture as PNG, and exits"},
    [CONTROL] = USAGE_CONTROL,
    [STATE] = {"state", "EP", "",
               .meaning = "The daemon's state socket, if not the one that it reports"},
    [EVENTS] = {"events", "EP", "", .meaning = "Likewise its events"},
    [SCENE] = {"scene", "EP", "", .meaning = "Likewise its scene"},
    [KEY] = USAGE_KEY};

static const Usage usage = {
    .name = "trackrod-view",
    .purpose = "picture and sound for the Trackrod driving simulator",
    .arguments = "[OPTION]...",
    .summary = "Shows and sounds a running Trackrod. The arrow keys drive, and H lists the others.",
    .options = known,
    .remarks = (const UsageRemark[]){
        {"EXAMPLES", "trackrod-view --camera chase", "Follow the car from behind"},
        {NULL, "trackrod-view --fullscreen --display 0 --fov 50 --yaw 50 --bare --volume 0",
         "The left of three screens"},
        {0}}};

// Reads a number that ends at `last`, and returns what follows that; else NULL.
static const char *number(const char *text, char last, double least, double most, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    return end != text && *end == last && *value >= least && *value <= most ? end + 1 : NULL;
}

static const char *whole(const char *text, char last, int least, int most, int *value) {
    double exact = 0;
    const char *rest = text ? number(text, last, least, most, &exact) : NULL;
    *value = rest ? (int)exact : 0;
    return *value == exact ? rest : NULL;
}

// Returns what the option takes, if the value is not that.
static const char *take_value(Options *options, int option, const char *value) {
    switch (option) {
    case CAMERA:
        options->camera = (CameraKind)word_index(CAMERA_WORDS, value);
        return word_index(CAMERA_WORDS, value) < 0 ? "cockpit, chase, trackside or free" : NULL;
    case QUALITY:
        options->quality = (Quality)word_index(QUALITY_WORDS, value);
        return word_index(QUALITY_WORDS, value) < 0 ? "low or high" : NULL;
    case FOV:
        return number(value, 0, 10, 150, &options->field) ? NULL : "degrees from 10 to 150";
    case YAW:
        return number(value, 0, -180, 180, &options->yaw) ? NULL : "degrees from -180 to 180";
    case VOLUME:
        return number(value, 0, 0, 1, &options->volume) ? NULL : "a share from 0 to 1";
    case DISPLAY:
        return whole(value, 0, 0, 63, &options->display) ? NULL : "a monitor's number, from 0";
    case SIZE:
        return whole(whole(value, 'x', 64, 16384, &options->width), 0, 64, 16384, &options->height)
                   ? NULL
                   : "a size such as 1280x720, from 64 to 16384 each way";
    default:
        return NULL;
    }
}

static void take_plain(Options *options, int option, const char *value) {
    TrackrodOptions *daemon = &options->daemon;
    const char **text[OPTIONS] = {
        [SCREENSHOT] = &options->screenshot, [CONTROL] = &daemon->control, [STATE] = &daemon->state,
        [EVENTS] = &daemon->events,          [SCENE] = &daemon->scene,     [KEY] = &daemon->key};
    if (text[option])
        *text[option] = value;
    options->full_screen |= option == FULLSCREEN;
    options->mph |= option == MPH;
    options->bare |= option == BARE;
}

int options_read(Options *options, int count, char **arguments) {
    if (usage_answer(&usage, count, arguments))
        return EXIT_DONE;
    *options = (Options){
        .quality = QUALITY_AUTO, .field = 80, .volume = 0.7, .width = 1280, .height = 720};
    struct option table[MOST_OPTIONS + 1];
    usage_getopt_table(known, 0, table);
    for (int code = 0; (code = getopt_long(count, arguments, ":", table, NULL)) != -1;) {
        if (code < FIRST_OPTION) {
            fprintf(stderr, "trackrod-view: %s %s; see --help\n", arguments[optind - 1],
                    code == ':' ? "needs a value" : "is no option");
            return EXIT_BAD_USAGE;
        }
        int option = code - FIRST_OPTION;
        const char *wanted = take_value(options, option, optarg);
        if (wanted) {
            fprintf(stderr, "trackrod-view: --%s takes %s, not '%s'\n", known[option].name, wanted,
                    optarg);
            return EXIT_BAD_USAGE;
        }
        take_plain(options, option, optarg);
    }
    if (optind == count)
        return CARRY_ON;
    fprintf(stderr, "trackrod-view: '%s' is no option; see --help\n", arguments[optind]);
    return EXIT_BAD_USAGE;
}
