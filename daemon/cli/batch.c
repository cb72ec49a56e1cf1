// `trackrod batch`: the same step as `run`, on no clock and with no hardware.
#include "cli/commands.h"
#include "cli/csv_log.h"
#include "cli/options.h"
#include "clock.h"
#include "load/files.h"
#include "load/script.h"
#include "plugin.h"
#include "record/recorder.h"

#include <math.h>
#include <string.h>

static const double default_duration = 10; // s

typedef struct {
    Options options;
    Setup *setup;
    Script script;
    CsvLog log;
    Plugin plugin;
    Recorder *recorder;
    Session session;
} Batch;

static bool prepare(Batch *batch, Problem *problem) {
    const Options *options = &batch->options;
    const Rig *rig = batch->setup->rig;
    if (options->hold_speed && isnan(options->speed))
        return problem_set(problem, "--hold-speed needs --speed");
    if (options->inputs && rig->autopilot)
        return problem_set(problem, "--inputs and --autopilot would both drive; give one of them");
    if (options->inputs &&
        !script_read(options->inputs, rig->vehicle.gearbox.ratios.count, &batch->script, problem))
        return false;
    if (options->csv && ((options->inputs && same_file(options->csv, options->inputs)) ||
                         document_has_read(&batch->setup->document, options->csv)))
        return problem_set(problem, "%s is an input of this run; choose another file for --csv",
                           options->csv);
    return plugin_load_for(batch->setup, &batch->plugin, problem) &&
           (!options->record ||
            (batch->recorder = recorder_open(options->record, false, problem))) &&
           (!options->csv || csv_log_open(&batch->log, options->csv, NULL, 0, problem));
}

static int64_t last_tick(const Batch *batch) {
    double duration = batch->options.duration;
    if (isnan(duration))
        duration = batch->script.rows ? script_end(&batch->script) : default_duration;
    return llround(duration * batch->setup->rig->rate);
}

static void stamp(Batch *batch) {
    Signals *signals = &batch->session.truth;
    signals->stamp_ns = signals->tick * SECOND / batch->setup->rig->rate;
}

static bool write_row(Batch *batch) {
    return !batch->log.file || csv_log_write(&batch->log, &batch->session.truth, NULL);
}

// Each tick is driven by the file's controls at the time it ends, so a row shows its own inputs.
static bool simulate(Batch *batch, Problem *problem) {
    const Model *model = batch->setup->model;
    double speed = isnan(batch->options.speed) ? 0 : batch->options.speed;
    Inputs inputs = {.remote_fresh = !batch->setup->rig->autopilot,
                     .hold_speed = batch->options.hold_speed,
                     .held_speed = speed};
    if (batch->script.rows)
        inputs.remote = script_at(&batch->script, 0);
    State state;
    sim_start(model, &inputs.remote, speed, &state);
    state.ownership.autopilot = batch->setup->rig->autopilot;
    Session *session = &batch->session;
    session_start(model, &state, &inputs, session);
    recorder_start(batch->recorder, batch->setup, session);
    for (int64_t last = last_tick(batch); write_row(batch) && session->state.tick < last;) {
        if (batch->script.rows)
            inputs.remote =
                script_at(&batch->script, (double)(session->state.tick + 1) / model->rate);
        if (!session_step(model, batch->plugin, &inputs, session))
            return problem_set(problem, "a value went non-finite at %g s", session->truth.time);
        stamp(batch);
        recorder_step(batch->recorder, batch->setup, session, &inputs, &session->truth);
    }
    return true;
}

static void summarise(const Batch *batch) {
    const Signals *end = &batch->session.truth;
    const Document *document = &batch->setup->document;
    printf("%s on %s after %g s: %.2f m/s at x %.2f m, y %.2f m; gear %d, %.0f rpm",
           document_source(document, "vehicle"), document_source(document, "track"), end->time,
           (double)end->speed, end->position[0], end->position[1], end->gear,
           (double)end->engine_rpm);
    if (end->lap > 0)
        printf("; %d lap%s, the last in %.2f s", end->lap, end->lap > 1 ? "s" : "",
               (double)end->last_lap_time);
    printf("\n");
}

int command_batch(int count, char **argument) {
    Batch batch = {0};
    Problem problem;
    batch.setup = options_read(FOR_BATCH, count, argument, &batch.options, &problem);
    int status = EXIT_BAD_INPUT;
    if (batch.setup && prepare(&batch, &problem)) {
        bool ok = simulate(&batch, &problem);
        ok &= !batch.log.file || csv_log_close(&batch.log, &problem);
        ok &= recorder_close(batch.recorder, &problem);
        batch.recorder = NULL;
        status = ok ? EXIT_DONE : EXIT_FAILED;
        if (ok && batch.log.file != stdout)
            summarise(&batch);
    }
    recorder_close(batch.recorder, &(Problem){0});
    script_free(&batch.script);
    setup_free(batch.setup);
    return status == EXIT_DONE ? status : fail(status, &problem);
}
