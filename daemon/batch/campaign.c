#include "batch/campaign.h"

#include "batch/pool.h"
#include "clock.h"
#include "zmq/codec.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_PLOTTED_RUNS = 50, BAR_WIDTH = 30 };

static bool set_number(Document *document, const char *key, double value, const char *origin,
                       Problem *problem) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    return isnan(value) || document_set(document, key, text, origin, problem);
}

static bool read_scenario(const Options *options, const char *reference, Document *document,
                          Problem *problem) {
    if (!scenario_read(reference, document, problem) || !options_apply(options, document, problem))
        return false;
    bool manoeuvre = ((const Scenario *)document->values)->manoeuvre.kind != MANOEUVRE_NONE;
    if (options->hold_speed && isnan(options->speed) && !document_has_set(document, "start.speed"))
        return problem_set(problem, "--hold-speed needs --speed");
    return set_number(document, "duration", options->duration, "--duration", problem) &&
           set_number(document, manoeuvre ? "manoeuvre.speed" : "start.speed", options->speed,
                      "--speed", problem) &&
           (!options->hold_speed ||
            document_set(document, "start.hold_speed", "true", "--hold-speed", problem));
}

// Takes the document and the point over.
static Trial *open_trial(const Campaign *campaign, Document *document, json_t *point,
                         Problem *problem) {
    Trial *trial = sweep_apply(point, document, problem)
                       ? trial_open(document, campaign->script.rows ? &campaign->script : NULL,
                                    campaign->surveyed, problem)
                       : NULL;
    document_free(document);
    json_decref(point);
    return trial;
}

Trial *campaign_trial(Campaign *campaign, size_t job, Problem *problem) {
    size_t run = campaign->sweep.first + job;
    Trial *only = campaign->only;
    campaign->only = NULL;
    return only ? only
                : open_trial(campaign, &campaign->scenario[run / campaign->sweep.points],
                             sweep_point(&campaign->sweep, run), problem);
}

static bool survey(Campaign *campaign, Document *scenario, json_t *point, Problem *problem) {
    bool only = campaign->scenarios * campaign->sweep.points == 1;
    Document copy;
    if (!only)
        document_copy(&copy, scenario);
    Trial *trial = open_trial(campaign, only ? scenario : &copy, point, problem);
    if (!trial)
        return false;
    const Document *document = &trial->setup->document;
    setup_free((Setup *)campaign->surveyed);
    campaign->surveyed = setup_hold(trial->setup);
    char plugin[PATH_MAX];
    json_object_update(campaign->files, document->files);
    document_path(document, "plugin.file", trial->scenario->plugin.file.chars, plugin);
    if (*trial->scenario->plugin.file.chars)
        json_object_set_new_nocheck(campaign->files, plugin, json_true());
    bool ok = true;
    for (int i = 0; ok && i < trial->metrics.count; i++) {
        const char *name = trial->metrics.at[i].name, *unit = trial->metrics.at[i].unit,
                   *known = json_string_value(json_object_get(campaign->units, name));
        ok = !known || strcmp(known, unit) == 0 ||
             problem_set(problem, "two scenarios measure %s in different units; rename one", name);
        json_object_set_new(campaign->units, name, json_string(unit));
    }
    if (only)
        campaign->only = trial;
    else
        trial_close(trial);
    return ok;
}

// Of numbers, the first and the last stand for all; any other value may name a file, and is tried.
static bool survey_sweep(Campaign *campaign, Document *scenario, Problem *problem) {
    const char *key = NULL;
    json_t *values = NULL;
    bool ok = survey(campaign, scenario, sweep_point(&campaign->sweep, 0), problem);
    json_object_foreach (campaign->sweep.axes, key, values) {
        for (size_t i = 1; ok && i < json_array_size(values); i++) {
            json_t *value = json_array_get(values, i);
            if (i + 1 < json_array_size(values) &&
                !json_string_value(value)[strspn(json_string_value(value), "0123456789.e+-")])
                continue;
            json_t *point = sweep_point(&campaign->sweep, 0);
            json_object_set(point, key, value);
            ok = survey(campaign, scenario, point, problem);
        }
    }
    return ok;
}

bool campaign_read(Campaign *campaign, Problem *problem) {
    const Options *options = &campaign->options;
    size_t count = options->files ? (size_t)options->files : 1;
    campaign->scenario = calloc(count, sizeof *campaign->scenario);
    campaign->files = json_object();
    campaign->units = json_object();
    campaign->results = json_array();
    bool ok = campaign->scenario && sweep_read(options, count, &campaign->sweep, problem);
    for (size_t i = 0; ok && i < count; i++) {
        Document *document = &campaign->scenario[campaign->scenarios++];
        // Finishing reads the default vehicle and track once, not in each run.
        ok = read_scenario(options, options->files ? options->file[i] : NULL, document, problem) &&
             document_finish(document, problem);
    }
    if (ok && options->inputs) {
        json_object_set_new_nocheck(campaign->files, options->inputs, json_true());
        ok = script_read(options->inputs,
                         options->sweeps ? MOST_GEARS : gears_accepted(campaign->scenario->values),
                         &campaign->script, problem);
    }
    for (size_t i = 0; ok && i < count; i++)
        ok = survey_sweep(campaign, &campaign->scenario[i], problem);
    for (size_t i = 0; ok && i < campaign->sweep.runs; i++)
        json_array_append_new(campaign->results, json_null());
    return ok;
}

void campaign_free(Campaign *campaign) {
    for (size_t i = 0; i < campaign->scenarios; i++)
        document_free(&campaign->scenario[i]);
    free(campaign->scenario);
    trial_close(campaign->only);
    setup_free((Setup *)campaign->surveyed);
    script_free(&campaign->script);
    json_decref(campaign->sweep.axes);
    json_decref(campaign->files);
    json_decref(campaign->units);
    json_decref(campaign->results);
}

static json_t *entry_of(const Campaign *campaign, size_t job, json_t *result) {
    const Options *options = &campaign->options;
    size_t run = campaign->sweep.first + job;
    const char *name = options->files ? options->file[run / campaign->sweep.points] : "batch";
    json_t *entry = json_pack("{sIsoso}", "run", (json_int_t)run + 1, "scenario", codec_text(name),
                              "sweep", sweep_point(&campaign->sweep, run));
    json_object_update_new(entry, result);
    return entry;
}

void campaign_file_result(Campaign *campaign, size_t job, json_t *result) {
    json_array_set_new(campaign->results, job, entry_of(campaign, job, result));
}

typedef struct {
    Campaign *campaign;
    Journal *journal;
    FILE *
        spool; // the results wait here, as a growing heap would make each fork slower than the last
    Problem *problem;
    size_t done, resumed;
    int64_t began, shown;
} Progress;

static json_t *failure(const char *cause) {
    return json_pack("{ssso}", "verdict", "error", "error", codec_text(cause));
}

// Its process ends with it, so it frees nothing: that would only copy the pages of the parent.
static json_t *work(void *context, size_t job) {
    Campaign *campaign = ((Progress *)context)->campaign;
    TrialOutputs outputs = {.plots = campaign->options.report[REPORT_HTML] &&
                                     campaign->sweep.runs <= MOST_PLOTTED_RUNS};
    Problem problem;
    Trial *trial = campaign_trial(campaign, job, &problem);
    return trial && trial_prepare(trial, &outputs, &problem) ? trial_run(trial)
                                                             : failure(problem.text);
}

static void show(Progress *progress) {
    size_t runs = progress->campaign->sweep.runs, done = progress->done;
    int64_t now = clock_now();
    if (now - progress->shown < 100 * MILLISECOND || !isatty(STDERR_FILENO))
        return;
    progress->shown = now;
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', BAR_WIDTH * done / runs);
    long left = lround((double)(now - progress->began) / SECOND * (double)(runs - done) /
                       (double)(done - progress->resumed));
    fprintf(stderr, "\r[%-*s] %zu of %zu, %ld:%02ld left\033[K", BAR_WIDTH, bar, done, runs,
            left / 60, left % 60);
}

static bool spool_failed(Problem *problem) {
    return problem_set(problem, "cannot keep the results: %s", strerror(errno));
}

static bool unspool(const Progress *progress) {
    Campaign *campaign = progress->campaign;
    if (fseek(progress->spool, 0, SEEK_SET) != 0)
        return spool_failed(progress->problem);
    for (size_t i = progress->resumed; i < progress->done; i++) {
        json_t *entry = json_loadf(progress->spool, JSON_DISABLE_EOF_CHECK, NULL);
        size_t run = (size_t)json_integer_value(json_object_get(entry, "run")) - 1;
        if (json_array_set_new(campaign->results, run - campaign->sweep.first, entry) != 0)
            return spool_failed(progress->problem);
    }
    return true;
}

// An error may be the machine's, or the interruption itself, so it is tried again on resuming.
static bool take(void *context, size_t job, json_t *result, const char *cause) {
    Progress *progress = context;
    bool lasting = result && !json_object_get(result, "error");
    json_t *entry = entry_of(progress->campaign, job, result ? result : failure(cause));
    progress->done++;
    show(progress);
    bool ok =
        (!lasting || journal_add(progress->journal, entry, progress->problem)) &&
        (json_dumpf(entry, progress->spool, JSON_COMPACT) == 0 || spool_failed(progress->problem));
    json_decref(entry);
    return ok;
}

bool campaign_run(Campaign *campaign, Journal *journal, Problem *problem) {
    Progress progress = {campaign, journal, fdopen(memfd_create("results", MFD_CLOEXEC), "w+"),
                         problem, .began = clock_now()};
    if (!progress.spool)
        return spool_failed(problem);
    for (size_t i = 0; i < campaign->sweep.runs; i++)
        progress.done += !json_is_null(json_array_get(campaign->results, i));
    progress.resumed = progress.done;
    if (progress.resumed)
        fprintf(stderr, "trackrod: resuming after %zu of %zu runs\n", progress.resumed,
                campaign->sweep.runs);
    bool ok = pool_run(&(Jobs){&progress, work, take}, campaign->results,
                       (int)campaign->options.jobs, problem) &&
              unspool(&progress);
    fclose(progress.spool);
    if (progress.shown)
        fputs("\r\033[K", stderr);
    return ok;
}

static json_t *stamp_of(const char *path) {
    struct stat file = {0};
    stat(path, &file);
    return json_pack("[III]", (json_int_t)file.st_size, (json_int_t)file.st_mtim.tv_sec,
                     (json_int_t)file.st_mtim.tv_nsec);
}

json_t *campaign_identity(const Campaign *campaign) {
    json_t *arguments = json_array(), *stamps = json_pack("[o]", stamp_of("/proc/self/exe")),
           *unused = NULL;
    const char *path = NULL;
    for (int i = 0; i < campaign->options.count; i++) {
        const char *argument = campaign->options.argument[i];
        if (strncmp(argument, "--jobs", strlen("--jobs")) == 0) // it may change without harm
            i += !strchr(argument, '=');
        else
            json_array_append_new(arguments, codec_text(argument));
    }
    json_object_foreach (campaign->files, path, unused)
        json_array_append_new(stamps, stamp_of(path));
    return json_pack("{sisoso}", "version", 1, "arguments", arguments, "files", stamps);
}
