// `trackrod replay`: verifies a recording, exports it, or publishes it again.
#include "cli/commands.h"
#include "cli/options.h"
#include "clock.h"
#include "load/files.h"
#include "load/number.h"
#include "record/playback.h"
#include "report/csv_log.h"

#include <string.h>

typedef struct {
    const char *path, *csv, *plugin;
    bool verify;
    Broadcast broadcast;
} Replay;

enum { VERIFY, PLUGIN, CSV, SPEED, FROM, HOLD, SEND, STATE, EVENTS, SCENE, CONTROL, OPTIONS };
const UsageOption replay_options[] = {
    [VERIFY] = {"verify", NULL, "", .meaning = "Run it again, and compare every tick bit for bit"},
    [PLUGIN] = {"plugin", "LIB.so", "@file",
                .meaning = "The plug-in that it was recorded with, for `--verify`"},
    [CSV] = {"csv", "FILE", "@file", .meaning = "Write the stored states; - for standard output"},
    [SPEED] = {"speed", "FACTOR", "", .meaning = "0.01 to 100 (default 1)"},
    [FROM] = {"from", "S", "", .meaning = "Start this far in"},
    [HOLD] = {"hold", NULL, "", .meaning = "Pause at the end instead of stopping"},
    [SEND] = {"send", SEND_VALUE, SEND_FORMATS, .meaning = "As for `run`"},
    [STATE] = {"state", "EP", "", .meaning = "As for `run`"},
    [EVENTS] = {"events", "EP", "", .meaning = "As for `run`"},
    [SCENE] = {"scene", "EP", "", .meaning = "As for `run`"},
    [CONTROL] = {"control", "EP", "", .meaning = "As for `run`"},
    {0}};

static bool read_each_option(int count, char **argument, Replay *replay, Document *rig,
                             Problem *problem) {
    Broadcast *live = &replay->broadcast;
    const char **text[OPTIONS] = {
        [CSV] = &replay->csv,     [PLUGIN] = &replay->plugin, [STATE] = &live->state,
        [EVENTS] = &live->events, [SCENE] = &live->scene,     [CONTROL] = &live->control};
    for (int code = 0;
         (code = option_next(replay_options, 0, count, argument, problem)) != NO_MORE_OPTIONS;) {
        if (code == BAD_OPTION)
            return false;
        if (text[code])
            *text[code] = optarg;
        if (code == SPEED && !(number_parse(optarg, &live->speed) &&
                               live->speed >= SLOWEST_REPLAY && live->speed <= FASTEST_REPLAY))
            return problem_set(problem, "--speed is '%s'; give a factor from %g to %g", optarg,
                               SLOWEST_REPLAY, FASTEST_REPLAY);
        if (code == FROM && !(number_parse(optarg, &live->from) && live->from >= 0))
            return problem_set(problem, "--from is '%s'; give seconds from the start", optarg);
        if (code == SEND && !send_option_add(rig, optarg, problem))
            return false;
        replay->verify |= code == VERIFY;
        live->hold |= code == HOLD;
    }
    replay->path = argument[optind];
    return optind + 1 == count ||
           problem_set(problem, "replay takes one recording; see trackrod replay --help");
}

static bool read_options(int count, char **argument, Replay *replay, Problem *problem) {
    Document rig;
    document_init(&rig, Rig_table());
    bool ok = read_each_option(count, argument, replay, &rig, problem) &&
              send_lists_read(&rig, &replay->broadcast.send, problem);
    document_free(&rig);
    return ok;
}

static int export_csv(Playback *playback, const Replay *replay, Problem *problem) {
    CsvLog log;
    if (same_file(replay->csv, replay->path) ||
        (replay->plugin && same_file(replay->csv, replay->plugin))) {
        problem_set(problem, "%s is an input; choose another file for --csv", replay->csv);
        return EXIT_BAD_INPUT;
    }
    bool more = playback_next_state(playback);
    if (!csv_log_open(&log, replay->csv, playback->signals.actuators, NULL, 0, problem))
        return EXIT_BAD_INPUT;
    while (more && csv_log_write(&log, &playback->signals, NULL))
        more = playback_next_state(playback);
    return csv_log_close(&log, problem) ? EXIT_DONE : EXIT_FAILED;
}

static int verify(Playback *playback, const Replay *replay, Problem *problem) {
    Verdict verdict;
    mcap_seek(playback->reader, 0);
    if (!playback_verify(playback, replay->plugin, &verdict, problem))
        return verdict.differs ? EXIT_FAILED : EXIT_BAD_INPUT;
    FILE *out = replay->csv && strcmp(replay->csv, "-") == 0 ? stderr : stdout;
    fprintf(out, "%s: %lld ticks, all the same bit for bit", replay->path,
            (long long)verdict.ticks);
    if (verdict.gaps)
        fprintf(out, ", around %lld gap%s", (long long)verdict.gaps, verdict.gaps > 1 ? "s" : "");
    fprintf(out, "\n");
    return EXIT_DONE;
}

int command_replay(int count, char **argument) {
    Replay replay = {.broadcast.speed = 1};
    Playback playback;
    Problem problem;
    if (!read_options(count, argument, &replay, &problem) ||
        !playback_open(&playback, replay.path, &problem))
        return fail(EXIT_BAD_INPUT, &problem);
    if (!mcap_is_complete(playback.reader))
        fprintf(stderr, "trackrod: %s was cut short; it ends at %.10g s\n", replay.path,
                (double)mcap_end_time(playback.reader) / SECOND);
    int status = replay.csv ? export_csv(&playback, &replay, &problem) : EXIT_DONE;
    if (replay.verify && status == EXIT_DONE && !playback.damaged)
        status = verify(&playback, &replay, &problem);
    if (!replay.csv && !replay.verify &&
        !playback_broadcast(&playback, &replay.broadcast, &problem))
        status = EXIT_BAD_INPUT;
    if (status == EXIT_DONE && playback.damaged) {
        problem_set(&problem, "%s; every intact state was read", playback.damage.text);
        status = EXIT_BAD_INPUT;
    }
    playback_close(&playback);
    return status == EXIT_DONE ? status : fail(status, &problem);
}
