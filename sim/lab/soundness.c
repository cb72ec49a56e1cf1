// A snapshot from a file is trusted with no index, and with no flag.
#include "lab/session.h"

static bool within(int64_t value, int64_t least, int64_t most) {
    return value >= least && value <= most;
}

static bool is_count(int64_t value) {
    return within(value, 0, INT32_MAX / 2);
}

static bool is_station(const Ground *ground, int32_t station) {
    return station == 0 || within(station, 0, ground->road.stations - 1);
}

// Reading a bool that is neither 0 nor 1 is undefined, so this reads their bytes.
static bool are_flags(const bool *const *flag) {
    unsigned bits = 0;
    for (; *flag; flag++)
        bits |= *(const unsigned char *)*flag;
    return bits <= 1;
}
#define ARE_FLAGS(...) are_flags((const bool *[]){__VA_ARGS__, NULL})

static bool actor_has_flags(const Actor *actor) {
    const PowertrainState *box = &actor->car.powertrain;
    const AssistState *assists = &actor->car.assists;
    const Locality *locality = &actor->locality;
    const Lamps *lamps = &actor->lamps;
    return ARE_FLAGS(&box->shifting, &box->wants_park, &box->in_park, &assists->uses_clutch,
                     &assists->uses_gears, &assists->has_moved_off, &assists->in_drive,
                     &assists->cruise_cancelled, &actor->car.chassis.nears_ground,
                     &locality->near_zones, &locality->has_neighbour, &locality->roaming,
                     &actor->laps.whole, &actor->laps.finished, &lamps->left, &lamps->right,
                     &lamps->brake, &lamps->reverse);
}

static bool signals_have_flags(const Signals *signals) {
    bool sound = true;
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++)
        sound &= info->type != SIGNAL_BOOL || ((const unsigned char *)signals)[info->offset] <= 1;
    return sound;
}

static bool actor_is_sound(const Model *model, const Actor *actor) {
    const Ground *ground = &model->ground;
    const PowertrainState *box = &actor->car.powertrain;
    return actor_has_flags(actor) && within(actor->kind, 0, model->kinds - 1) &&
           within(actor->entry.kind, 0, model->kinds - 1) && within(box->gear, -1, MOST_GEARS) &&
           within(box->wanted_gear, -1, MOST_GEARS) && within(box->leaving_gear, -1, MOST_GEARS) &&
           is_station(ground, actor->locality.road.station) &&
           (!actor->locality.has_neighbour ||
            (ground->road.stations > 0 && is_station(ground, actor->locality.neighbour))) &&
           zone_next(&actor->locality.near, ground->zones) == MOST_ZONES &&
           zone_next(&actor->surroundings.inside, ground->zones) == MOST_ZONES &&
           within(actor->car.chassis.deck, 0, ground->decks) &&
           within(actor->tether.deck, 0, ground->decks) &&
           within(actor->laps.sector, 0, ground->sectors) && is_count(actor->laps.lap) &&
           is_count(actor->id) && is_count(actor->epoch) && is_count(actor->touches.impacts);
}

bool session_is_sound(const Model *model, const Session *session) {
    const State *state = &session->state;
    bool sound = within(state->actors, 1, MOST_CARS) && state->actor[0].kind == 0 &&
                 within(session->faults.count, 0, MOST_FAULTS) &&
                 within(state->tick, 0, INT64_MAX / 2) && state->time >= 0 && state->time < 1e12 &&
                 is_count(state->epoch) && is_count(state->last_id) &&
                 ARE_FLAGS(&state->ownership.autopilot) && signals_have_flags(&session->truth) &&
                 signals_have_flags(&session->faulted);
    for (int i = 0; sound && i < state->actors; i++)
        sound = actor_is_sound(model, &state->actor[i]);
    for (int i = 0; sound && i < model->ground.obstacles.cones; i++)
        sound = is_station(&model->ground, state->cone[i].station) &&
                ARE_FLAGS(&state->cone[i].moving, &state->cone[i].moved, &state->cone[i].toppled);
    for (int i = 0; sound && i < session->faults.count; i++)
        sound = ARE_FLAGS(&session->faults.fault[i].acting) &&
                injection_is_sound(&session->faults.fault[i].injection) &&
                within(session->faults.fault[i].remembered, 0, INT64_MAX / 2);
    return sound;
}
