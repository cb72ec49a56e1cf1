#include "batch/trial.h"

#include "clock.h"
#include "manoeuvres/manoeuvre.h"
#include "plugin.h"
#include "zmq/codec.h"

#include <stdlib.h>

static const double open_ended = 3600; // s

static Trial *allocate(void) {
    Trial *trial = aligned_alloc(_Alignof(Trial), sizeof *trial);
    if (!trial)
        abort();
    memset(trial, 0, sizeof *trial);
    return trial;
}

static bool read_script(Trial *trial, const Script *given, Problem *problem) {
    char path[PATH_MAX];
    if (given) {
        trial->script = *given;
    } else if (*trial->scenario->inputs.chars) {
        document_path(&trial->setup->document, "inputs", trial->scenario->inputs.chars, path);
        json_object_set_new_nocheck(trial->setup->document.files, path, json_true());
        trial->owns_script = true;
        return script_read(path, gears_accepted(trial->setup->rig), &trial->script, problem);
    }
    return true;
}

static bool has_one_driver(const Trial *trial, Problem *problem) {
    const Scenario *scenario = trial->scenario;
    const Document *document = &trial->setup->document;
    if (scenario->autopilot && trial->script.rows)
        return problem_set(problem, "--inputs and --autopilot would both drive; give one of them");
    if (scenario->autopilot && scenario->start.hold_speed && scenario->start.speed < 0)
        return problem_set(problem, "the autopilot cannot hold a speed in reverse");
    if (scenario->manoeuvre.kind == MANOEUVRE_NONE)
        return true;
    if (trial->setup->model->ground.road.closed)
        return problem_set(
            problem, "a manoeuvre needs open ground, such as the track `flat`; %s is a circuit",
            document_source(document, "track"));
    if (!scenario->autopilot && !trial->script.rows && !document_has_set(document, "start"))
        return true;
    problem_blame(problem, "autopilot inputs start",
                  "a manoeuvre drives by itself, so it takes no autopilot, inputs or start; its "
                  "speed is manoeuvre.speed");
    return document_locate(document, problem);
}

static double duration(const Trial *trial) {
    bool ends = trial->scenario->manoeuvre.kind != MANOEUVRE_NONE;
    for (size_t i = 0; i < trial->agenda.steps; i++)
        ends |= trial->agenda.step[i].ends;
    if (document_has_set(&trial->setup->document, "duration"))
        return trial->scenario->duration;
    return trial->script.rows ? script_end(&trial->script)
           : ends             ? open_ended
                              : trial->scenario->duration;
}

Trial *trial_open(Document *document, const Script *script, const Setup *earlier,
                  Problem *problem) {
    Setup *setup = setup_rebuild(document, NULL, earlier, problem);
    if (!setup)
        return NULL;
    Trial *trial = allocate();
    trial->setup = setup;
    trial->scenario = setup->document.values;
    trial->checks = json_array();
    const Manoeuvre *manoeuvre = manoeuvre_of(trial->scenario);
    for (const MetricInfo *metric = manoeuvre->metric; metric->name; metric++)
        metrics_declare(&trial->metrics, metric->name, metric->unit);
    study_open(&trial->study, setup->model, &trial->metrics);
    if (!agenda_read(setup, &trial->metrics, &trial->agenda, problem) ||
        !read_script(trial, script, problem) || !has_one_driver(trial, problem)) {
        trial_close(trial);
        return NULL;
    }
    trial->last_tick = llround(duration(trial) * setup->rig->rate);
    return trial;
}

void trial_close(Trial *trial) {
    if (!trial)
        return;
    recorder_close(trial->recorder, &(Problem){0});
    if (trial->owns_script)
        script_free(&trial->script);
    agenda_free(&trial->agenda);
    free(trial->trace);
    free(trial->study.trace);
    free((void *)trial->log.twin);
    plots_clear(&trial->plotted);
    json_decref(trial->checks);
    setup_free(trial->setup);
    free(trial);
}

Trial *trial_rehearsal(const Trial *trial) {
    Trial *rehearsal = allocate();
    rehearsal->setup = trial->setup;
    rehearsal->scenario = trial->scenario;
    rehearsal->plugin = trial->plugin;
    rehearsal->last_tick = INT64_MAX;
    return rehearsal;
}

// Each number that a fault may change has a second column, with its true value.
static bool open_log(Trial *trial, const char *path, Problem *problem) {
    const Agenda *agenda = &trial->agenda;
    bool faulted[SIGNAL_COUNT][MOST_PARTS] = {{false}};
    for (size_t i = 0; i < agenda->faults + agenda->steps; i++) {
        const Injection *injection = i < agenda->faults
                                         ? &agenda->fault[i].injection
                                         : &agenda->step[i - agenda->faults].injection;
        for (int k = 0; injection->target == TARGET_SIGNAL &&
                        k < signal_table[injection->where.id].shape.count;
             k++)
            faulted[injection->where.id][k] |=
                injection->where.element < 0 || injection->where.element == k;
    }
    SignalRef *twin = calloc(MOST_PARTS * (size_t)SIGNAL_COUNT, sizeof *twin);
    int twins = 0;
    for (int i = 0; twin && i < MOST_PARTS * SIGNAL_COUNT; i++)
        if (faulted[i / MOST_PARTS][i % MOST_PARTS])
            twin[twins++] = (SignalRef){i / MOST_PARTS, i % MOST_PARTS};
    return csv_log_open(&trial->log, path, trial->setup->model->platform.limits.count, twin, twins,
                        problem);
}

bool trial_prepare(Trial *trial, const TrialOutputs *outputs, Problem *problem) {
    static const SignalRef usual[] = {{SIGNAL_speed, 0},
                                      {SIGNAL_steer, 0},
                                      {SIGNAL_acceleration, -1},
                                      {SIGNAL_angular_velocity, 2}};
    if (outputs->plots) {
        bool chosen = trial->agenda.plots > 0 || trial->scenario->manoeuvre.kind != MANOEUVRE_NONE;
        trial->plots = &trial->plotted;
        study_want_plots(&trial->study);
        trial->trace = traces_open(chosen ? trial->agenda.plot : usual,
                                   chosen ? trial->agenda.plots : sizeof usual / sizeof *usual,
                                   &trial->traces);
    }
    bool ok =
        plugin_load_for(trial->setup, &trial->plugin, problem) &&
        (!outputs->record || (trial->recorder = recorder_open(outputs->record, false, problem))) &&
        (!outputs->csv || open_log(trial, outputs->csv, problem));
    if (!ok && trial->recorder) // it is new and empty, and would block the corrected command
        remove(outputs->record);
    return ok;
}

bool trial_edit(Trial *trial, const Edit *edit, const char *origin) {
    const char *refusal = session_edit(trial->setup->model, trial->plugin, edit, &trial->session);
    if (refusal)
        trial->failed = !problem_set(&trial->problem, "%s: %s", origin, refusal);
    else
        recorder_edit(trial->recorder, trial->setup, &trial->session, edit);
    return !refusal;
}

static void observe(Trial *trial) {
    const Signals *published = session_published(&trial->session);
    judge_watch(trial);
    for (size_t i = 0; i < trial->traces; i++)
        trace_add(&trial->trace[i], published, &trial->session.truth);
    if (trial->log.file && !csv_log_write(&trial->log, published, &trial->session.truth))
        trial->ended = true;
}

static void check_room(Trial *trial) {
    const Model *model = trial->setup->model;
    const State *state = &trial->session.state;
    Actor own = state->actor[0];
    own.layers = model->layers;
    for (int i = 1; i < state->actors; i++)
        if (actors_overlap(model, &own, &state->actor[i]))
            trial->failed = !problem_set(
                &trial->problem,
                "the car would start inside car %d; change `start`, or that car's `distance`", i);
}

static void begin(Trial *trial, const Placement *placement) {
    Actor start;
    sim_place(trial->setup->model, 0, placement, &start);
    session_start(trial->setup->model, &start, trial->scenario->autopilot, &trial->inputs,
                  &trial->session);
    check_room(trial);
    study_watch(&trial->study, false, &trial->session);
    recorder_start(trial->recorder, trial->setup, &trial->session);
    for (size_t i = 0; i < trial->agenda.faults; i++)
        trial_edit(trial, &(Edit){EDIT_FAULT, .injection = trial->agenda.fault[i].injection},
                   trial->agenda.fault[i].origin);
    observe(trial);
}

void trial_restart(Trial *trial, double speed) {
    trial->inputs = (Inputs){.remote_fresh = true, .hold_speed = true, .held_speed = speed};
    Edit edit = {EDIT_PLACE, .placement = placement_at_start(speed)};
    if (!trial->session.truth.version) {
        begin(trial, &edit.placement);
        return;
    }
    edit_settle(trial->setup->model, &edit);
    trial_edit(trial, &edit, "");
    if (trial->study.model)
        ride_interrupt(&trial->study.model->platform, &trial->study.ride);
}

// Each tick is driven by the controls of the time it ends, so a row shows its own inputs. The steps
// drive if nobody else does; otherwise they override.
static void take_inputs(Trial *trial, double time) {
    Inputs *inputs = &trial->inputs;
    if (trial->script.rows)
        inputs->remote = script_at(&trial->script, time);
    if (trial->agenda.steps) {
        bool driven = trial->script.rows || trial->scenario->autopilot ||
                      trial->scenario->manoeuvre.kind != MANOEUVRE_NONE;
        sequence_advance(trial, time);
        *(driven ? &inputs->override : &inputs->remote) = trial->sequence.given;
    }
    float top = (float)trial->setup->rig->vehicle.gearbox.ratios.count;
    inputs->remote.gear = inputs->remote.gear > top ? top : inputs->remote.gear;
    inputs->override.gear = inputs->override.gear > top ? top : inputs->override.gear;
}

bool trial_step(Trial *trial) {
    Session *session = &trial->session;
    const Model *model = trial->setup->model;
    if (trial->ended || trial->failed || session->state.tick >= trial->last_tick)
        return false;
    take_inputs(trial, (double)(session->state.tick + 1) / model->rate);
    if (!session_step(model, trial->plugin, &trial->inputs, session)) {
        trial->failed = true;
        return problem_set(&trial->problem, "a value went non-finite at %g s", session->truth.time);
    }
    session->faulted.stamp_ns = session->truth.stamp_ns =
        ticks_time(session->truth.tick, model->rate);
    study_watch(&trial->study, true, session);
    recorder_step(trial->recorder, trial->setup, session, &trial->inputs,
                  session_published(session));
    observe(trial);
    return true;
}

bool trial_wait(Trial *trial, double seconds) {
    for (int64_t left = llround(seconds * trial->setup->rig->rate); left > 0; left--)
        if (!trial_step(trial))
            return false;
    return true;
}

static double given_or_nan(const Trial *trial, const char *key, double value) {
    return document_has_set(&trial->setup->document, key) ? value : NAN;
}

static bool drive_freely(Trial *trial) {
    const StartParameters *start = &trial->scenario->start;
    trial->inputs = (Inputs){.remote_fresh = !trial->scenario->autopilot,
                             .hold_speed = start->hold_speed,
                             .held_speed = start->speed};
    take_inputs(trial, 0);
    Spot spot = {given_or_nan(trial, "start.x", start->x),
                 given_or_nan(trial, "start.y", start->y),
                 given_or_nan(trial, "start.yaw_deg", start->yaw),
                 NAN,
                 given_or_nan(trial, "start.distance", start->distance),
                 given_or_nan(trial, "start.offset", start->offset),
                 false};
    begin(trial, &(Placement){spot, start->speed, trial->inputs.remote, .time = 0});
    while (trial_step(trial))
        continue;
    const Signals *end = trial_signals(trial);
    trial->metrics.at[0].value = end->time;
    trial->metrics.at[1].value = end->speed;
    trial->metrics.at[2].value = end->position[0];
    trial->metrics.at[3].value = end->position[1];
    return true;
}

const Manoeuvre free_driving = {
    drive_freely, {{"end_time", "s"}, {"end_speed", "m/s"}, {"end_x", "m"}, {"end_y", "m"}}};

// Drawn here, as figures cross to another process far more cheaply than their points.
static json_t *charts_of(const Trial *trial) {
    char *text = trial->plots ? plots_draw(trial->plots) : NULL;
    json_t *charts = json_string(text);
    free(text);
    return charts;
}

static json_t *result_of(const Trial *trial) {
    const Document *document = &trial->setup->document;
    json_t *metrics = json_object();
    for (int i = 0; i < trial->metrics.count; i++) {
        json_t *value = json_real(trial->metrics.at[i].value);
        json_object_set_new(metrics, trial->metrics.at[i].name, value ? value : json_null());
    }
    bool passed = true;
    for (size_t i = 0; i < json_array_size(trial->checks); i++)
        passed &= json_is_true(json_object_get(json_array_get(trial->checks, i), "passed"));
    return json_pack("{sososossso*sfsosOso*}", "about", codec_text(trial->scenario->about.chars),
                     "vehicle", codec_text(document_source(document, "vehicle")), "track",
                     codec_text(document_source(document, "track")), "verdict",
                     trial->failed ? "error"
                     : passed      ? "pass"
                                   : "fail",
                     "error", trial->failed ? codec_text(trial->problem.text) : NULL, "time",
                     trial_signals(trial)->time, "metrics", metrics, "checks", trial->checks,
                     "charts", charts_of(trial));
}

json_t *trial_run(Trial *trial) {
    if (!manoeuvre_of(trial->scenario)->drive(trial) && !trial->failed)
        trial_check(trial, "the manoeuvre is completed", false, "the run ended at %g s",
                    trial_signals(trial)->time);
    study_conclude(&trial->study, &trial->metrics, trial->plots);
    judge_conclude(trial);
    traces_plot(trial->trace, trial->traces, trial->plots);
    trial->failed |= trial->log.file && !csv_log_close(&trial->log, &trial->problem);
    trial->failed |= !recorder_close(trial->recorder, &trial->problem);
    trial->recorder = NULL;
    return result_of(trial);
}
