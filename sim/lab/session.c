#include "lab/session.h"

#include "events.h"

#include <math.h>

typedef struct {
    TrackrodTick tick; // first, so that the plug-in's pointer leads here
    const Model *model;
    Plugin plugin;
    Session *session;
    Controls controls;
} Step;

static double read_signal(const TrackrodTick *tick, int handle) {
    SignalRef ref = {handle / 4, handle % 4};
    if (handle < 0 || ref.id >= SIGNAL_COUNT || ref.element >= signal_table[ref.id].shape.count)
        return NAN;
    return signal_get(session_published(((const Step *)tick)->session), ref);
}

static double read_input(const TrackrodTick *tick, int control) {
    return control >= 0 && control < CONTROL_COUNT ? ((const Step *)tick)->controls.value[control]
                                                   : NAN;
}

static void write_input(TrackrodTick *tick, int control, double value) {
    if (control >= 0 && control < CONTROL_COUNT && !isnan(value))
        controls_force(&((Step *)tick)->controls, (ControlId)control, value);
}

static void on_controls(void *context, Controls *controls) {
    Step *step = context;
    Session *session = step->session;
    faults_on_controls(&session->faults, session->state.tick + 1, controls);
    step->controls = *controls;
    if (!step->plugin.code || step->plugin.at_wheels)
        return;
    step->tick.dt = 1.0 / step->model->rate;
    step->plugin.code->step(session->plugin_state, &step->tick);
    *controls = step->controls;
}

// A fault of the car comes last: a burst brake line is burst whatever a controller asks.
static void on_wheels(void *context, ChassisWork *work) {
    const double most = 1e5; // N·m
    Step *step = context;
    TrackrodTick *tick = &step->tick;
    if (step->plugin.code && step->plugin.at_wheels) {
        tick->dt = work->dt;
        for (int i = 0; i < WHEELS; i++) {
            tick->brake_torque[i] = work->brake_capacity[i];
            tick->drive_torque[i] = 0;
        }
        step->plugin.code->step(step->session->plugin_state, tick);
        for (int i = 0; i < WHEELS; i++) {
            // A NaN goes through, so that the run stops on it instead of hiding it.
            bool sound = !isnan(tick->brake_torque[i] + tick->drive_torque[i]);
            work->brake_capacity[i] = (float)clamp(tick->brake_torque[i], 0, most);
            work->wheel_torque[i] += sound ? (float)clamp(tick->drive_torque[i], -most, most) : NAN;
        }
    }
    faults_on_car(&step->session->faults, step->session->state.tick + 1, step->model->rate, work);
}

static void tell_plugin(Plugin plugin, const Signals *before, Session *session) {
    for (int i = 0; plugin.code && plugin.code->event && i < EVENT_COUNT; i++) {
        const EventInfo *event = &event_table[i];
        if (signal_is_simulated((int)event->signal) &&
            event_happened(event, before, &session->truth))
            plugin.code->event(session->plugin_state, event->name,
                               signal_get(&session->truth, (SignalRef){(int32_t)event->signal, 0}));
    }
}

bool session_step(const Model *model, Plugin plugin, const Inputs *inputs, Session *session) {
    Signals before = session->truth;
    if (!plugin.code && session->faults.count == 0) {
        sim_step(model, inputs, &session->state, &session->truth);
    } else {
        Step step = {{.read = read_signal, .input = read_input, .write = write_input},
                     model,
                     plugin,
                     session,
                     {.given = 0}};
        sim_step_hooked(model, inputs, &(Hooks){&step, on_controls, on_wheels}, &session->state,
                        &session->truth);
    }
    if (!sim_is_finite(&session->state, &session->truth)) {
        session->truth = before;
        session->state.tick = before.tick;
        return false;
    }
    if (session->faults.count > 0) {
        session->faulted = session->truth;
        faults_on_signals(&session->faults, session->state.tick, &session->faulted);
        session->faulted.faults_active = session->truth.faults_active =
            faults_acting(&session->faults);
    }
    tell_plugin(plugin, &before, session);
    return true;
}

void session_start(const Model *model, const State *start, const Inputs *inputs, Session *session) {
    *session = (Session){.state = *start};
    sim_observe(model, inputs, &session->state, &session->truth);
}

// Time, the autopilot and injected faults carry on. A teleport also keeps the laps and the
// supplies, unless those may have gone non-finite.
static void place(const Model *model, const Edit *edit, Session *session) {
    State *state = &session->state, before = *state;
    *state = edit->placed;
    state->tick = before.tick;
    state->epoch = before.epoch + 1;
    state->ownership.autopilot = before.ownership.autopilot;
    if (edit->placement.teleport && sim_is_finite(&before, &session->truth)) {
        PowertrainState *now = &state->car.powertrain;
        now->fuel_used = before.car.powertrain.fuel_used;
        now->battery_used = before.car.powertrain.battery_used;
        now->boost_used = before.car.powertrain.boost_used;
        state->place.lap = before.place.lap;
        state->place.lap_time = before.place.lap_time;
        state->place.last_lap_time = before.place.last_lap_time;
        state->place.progress += before.place.lap * model->ground.spacing * model->ground.stations;
    }
    sim_observe(model, &(Inputs){0}, state, &session->truth);
    session->truth.faults_active = faults_acting(&session->faults);
    session->faulted = session->truth;
    faults_between_ticks(&session->faults, &session->faulted);
}

static const char *inject(Injection injection, Session *session) {
    int64_t next = session->state.tick + 1, length = injection.end - injection.start;
    if (injection.start == 0) {
        injection.start = next;
        injection.end = length > INT64_MAX - next ? INT64_MAX : next + length;
    }
    if (injection.start < next)
        return "that tick has passed";
    return faults_add(&session->faults, &injection, next)
               ? NULL
               : "no room for more faults; 16 can wait or act at once";
}

const char *session_edit(const Model *model, Plugin plugin, const Edit *edit, Session *session) {
    Signals before = session->truth;
    switch (edit->kind) {
    case EDIT_PLACE:
        place(model, edit, session);
        tell_plugin(plugin, &before, session);
        break;
    case EDIT_AUTOPILOT:
        session->state.ownership.autopilot = edit->on;
        break;
    case EDIT_FAULT:
        return inject(edit->injection, session);
    case EDIT_CLEAR_FAULTS:
        session->faults.count = session->truth.faults_active = 0;
        break;
    case EDIT_ADOPT:
        powertrain_adopt(&model->car.powertrain, &session->state.car.powertrain);
        break;
    case EDIT_RESTORE:
        if (!edit->snapshot->truth.version)
            return "that snapshot was refused, so it holds nothing";
        *session = *edit->snapshot;
        session->faulted.epoch = session->truth.epoch = session->state.epoch = before.epoch + 1;
        powertrain_adopt(&model->car.powertrain, &session->state.car.powertrain);
        break;
    }
    return NULL;
}

static bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

bool session_is_sound(const Model *model, const Session *session) {
    const PowertrainState *box = &session->state.car.powertrain;
    const TrackPlace *place = &session->state.place;
    int top = model->car.powertrain.gearbox.ratios.count,
        last = model->ground.stations - (model->ground.stations > 0);
    bool sound = within(box->gear, -1, top) && within(box->wanted_gear, -1, top) &&
                 within(box->leaving_gear, -1, top) && within(place->station, 0, last) &&
                 within(place->scout, 0, last) && within(session->faults.count, 0, MOST_FAULTS) &&
                 within(session->state.tick, 0, INT64_MAX / 2) &&
                 within(session->state.epoch, 0, INT32_MAX / 2) &&
                 within(place->lap, 0, INT32_MAX / 2);
    for (int i = 0; sound && i < session->faults.count; i++)
        sound = injection_is_sound(&session->faults.fault[i].injection) &&
                within(session->faults.fault[i].remembered, 0, INT64_MAX / 2);
    return sound;
}
