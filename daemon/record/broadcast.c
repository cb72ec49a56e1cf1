// A recording on the daemon's sockets.
#include "clock.h"
#include "load/requests.h"
#include "record/playback.h"
#include "service/events.h"
#include "service/geometry.h"
#include "service/log.h"
#include "service/service.h"
#include "stop_signals.h"
#include "zmq/codec.h"
#include "zmq/state_message.h"

#include <math.h>
#include <zmq.h>

enum {
    PAUSED_MS = 1000 / PAUSED_STATE_RATE,
    MOST_AT_A_TIME = 1000,
    FEED_CLOCK = SECOND / MILLISECOND
};
// Time for subscribers that were waiting to connect, which ZeroMQ tries every 100 ms.
static const int64_t lead_in = 300 * MILLISECOND;

typedef struct {
    Playback *playback;
    Sockets sockets;
    Feeds feeds;
    int64_t fed; // when the feeds were last looked at, in milliseconds
    msgpack_sbuffer buffer, scene;
    json_t *model, *passed; // they differ only during a seek
    Setup *setup;           // built from the model when a client asks for the track
    bool outdated, seeking;
    Signals shown;
    int32_t seeks;
    int64_t sequence;
    double speed, position; // the position is in nanoseconds of the recording
    int64_t wall;           // when the position was last moved on
    bool paused;
    bool pending; // the playback holds a state that is still to be shown
} Player;

static void send_scene(const Player *player) {
    if (player->scene.size > 0)
        zmq_send(player->sockets.scene.socket, player->scene.data, player->scene.size,
                 ZMQ_DONTWAIT);
}

static void adopt_model(Player *player) {
    if (json_equal(player->model, player->passed))
        return;
    if (player->model)
        event_publish(player->sockets.events.socket, "geometry", ++player->sequence, &player->shown,
                      json_object());
    json_decref(player->model);
    player->model = json_incref(player->passed);
    player->outdated = true;
}

// These follow the state of their tick, which has just been shown.
static void pass(void *context) {
    Player *player = context;
    const Playback *playback = player->playback;
    if (playback->channel == CHANNEL_MODEL) {
        json_decref(player->passed);
        player->passed = playback_json(playback);
        if (!player->seeking)
            adopt_model(player);
    } else if (playback->channel == CHANNEL_SCENE && playback->message.size > sizeof(uint32_t)) {
        msgpack_sbuffer_clear(&player->scene);
        msgpack_sbuffer_write(&player->scene,
                              (const char *)playback->message.data + sizeof(uint32_t),
                              playback->message.size - sizeof(uint32_t));
        if (!player->seeking)
            send_scene(player);
    } else if (playback->channel == CHANNEL_INCIDENTS && !player->seeking) {
        event_publish_incident(player->sockets.events.socket, ++player->sequence, &player->shown,
                               playback_json(playback));
    }
}

static void build_setup(Player *player, Problem *problem) {
    Setup *earlier = player->setup;
    player->setup = model_setup(player->model, player->playback->path, earlier, problem);
    player->outdated = false;
    setup_free(earlier);
    if (player->setup)
        feeds_adopt(&player->feeds, player->setup);
}

static json_t *geometry(Player *player, const json_t *probe, Problem *problem) {
    if (player->outdated || !player->setup)
        build_setup(player, problem);
    if (!player->setup)
        return NULL;
    return probe ? json_pack("{so}", "points",
                             geometry_probe(&player->setup->model->ground, probe, problem))
                 : json_pack("{so}", "track", geometry_of_track(player->setup));
}

static void send_shown(Player *player) {
    player->shown.stamp_ns = clock_now();
    player->shown.paused = player->paused;
    state_message_pack(&player->shown, &player->buffer);
    zmq_send(player->sockets.state.socket, player->buffer.data, player->buffer.size, ZMQ_DONTWAIT);
}

// A recording holds signals with their injected faults, and those must not move a platform. Nor
// must a car that goes faster than life.
static void send_feeds(Player *player, bool waiting) {
    Problem problem;
    if (player->feeds.rates.count > 0 && player->outdated) {
        build_setup(player, &problem);
        if (!player->setup)
            log_line("telemetry lacks the car's constants: %s", problem.text);
    }
    const Signals *shown = &player->shown;
    bool rest = waiting || outlets_rest(shown) || shown->faults_active || player->speed > 1;
    int64_t now = clock_now() / MILLISECOND;
    feeds_send(&player->feeds,
               rates_due(&player->feeds.rates, FEED_CLOCK, player->fed, now, FEED_CLOCK),
               rest ? NULL : shown);
    player->fed = now;
}

static void show_next(Player *player) {
    Signals before = player->shown;
    player->shown = player->playback->signals;
    player->shown.epoch = (int32_t)((uint32_t)player->shown.epoch + (uint32_t)player->seeks);
    send_shown(player);
    for (const EventInfo *event = event_table; event < event_table + EVENT_COUNT; event++)
        if (event_happened(event, &before, &player->shown))
            event_publish(player->sockets.events.socket, event->name, ++player->sequence,
                          &player->shown, event_details(event, &player->shown));
    player->pending = playback_next_state(player->playback);
}

// The car jumps, so the epoch must rise, whatever it was at that time.
static void seek(Player *player, double seconds) {
    uint64_t end = mcap_end_time(player->playback->reader),
             time = (uint64_t)fmin(round(seconds * SECOND), (double)end);
    mcap_seek(player->playback->reader, time);
    if (player->scene.size > 0) { // the other cars may be still to come
        static const Scene nothing;
        msgpack_sbuffer_clear(&player->scene);
        scene_message_append(&nothing, &player->scene);
    }
    player->seeking = true;
    do
        player->pending = playback_next_state(player->playback);
    while (player->pending && player->playback->message.time < time);
    player->seeking = false;
    adopt_model(player);
    send_scene(player);
    player->position = (double)time;
    if (player->pending && player->shown.version) {
        player->seeks = (int32_t)((uint32_t)player->shown.epoch + 1 -
                                  (uint32_t)player->playback->signals.epoch);
        show_next(player);
    }
}

static json_t *status(Player *player) {
    double end = (double)mcap_end_time(player->playback->reader);
    return json_pack(
        "{sssosfsfsfsIsbsssossssso}", "release", TRACKROD_VERSION, "replay",
        codec_text(player->playback->path), "position", fmin(player->position, end) / SECOND,
        "duration", end / SECOND, "speed", player->speed, "tick", (json_int_t)player->shown.tick,
        "paused", player->paused, "owner", "replay", "sockets", sockets_json(&player->sockets),
        "vehicle", "a recording", "track", "replay", "telemetry", feeds_status(&player->feeds));
}

static json_t *obey(Player *player, json_t *body, Problem *problem) {
    enum { STATUS, SCHEMA, PAUSE, RESUME, SEEK, SPEED, ESTOP, TRACK, PROBE };
    int verb = word_index("status|schema|pause|resume|seek|speed|estop|track|probe",
                          request_text(body, "cmd"));
    double time = NAN, factor = NAN;
    if (verb < 0) {
        problem_set(problem, "this is a replay, so nobody can drive; it takes status, schema, "
                             "state, track, probe, pause, resume, seek and speed");
        return NULL;
    }
    if (verb == TRACK || verb == PROBE)
        return geometry(player, verb == PROBE ? body : NULL, problem);
    if (!request_has_only(body,
                          verb == SEEK    ? "time"
                          : verb == SPEED ? "factor"
                                          : "",
                          problem) ||
        !request_number(body, "time", 0, 1e9, &time, problem) ||
        !request_number(body, "factor", SLOWEST_REPLAY, FASTEST_REPLAY, &factor, problem) ||
        ((verb == SEEK || verb == SPEED) && isnan(time) && isnan(factor) &&
         !problem_set(problem, "give seek a `time`, and speed a `factor`")))
        return NULL;
    if (verb == SEEK)
        seek(player, time);
    player->speed = verb == SPEED ? factor : player->speed;
    player->paused = verb == PAUSE || verb == ESTOP || (player->paused && verb != RESUME);
    return verb == STATUS   ? status(player)
           : verb == SCHEMA ? report_schema(player->shown.actuators)
                            : json_object();
}

static void serve(Player *player) {
    Request request;
    Problem problem;
    if (!request_receive(player->sockets.control.socket, &request, &problem))
        return;
    if (word_index("state", request_text(request.body, "cmd")) == 0) {
        request_answer_state(player->sockets.control.socket, &request, &player->shown);
        return;
    }
    json_t *details = request.body ? obey(player, request.body, &problem) : NULL;
    if (details)
        request_succeed(player->sockets.control.socket, &request, details);
    else
        request_refuse(player->sockets.control.socket, &request, problem.text);
}

static void play(Player *player, bool hold) {
    zmq_pollitem_t item[] = {{player->sockets.control.socket, 0, ZMQ_POLLIN, 0},
                             {NULL, stop_signals(), ZMQ_POLLIN, 0}};
    player->wall = clock_now() + lead_in;
    while (!item[1].revents && (player->pending || player->paused)) {
        bool waiting = player->paused || !player->pending;
        zmq_poll(item, 2, waiting ? PAUSED_MS : 1);
        int64_t now = clock_now(), passed = now - player->wall;
        player->wall = passed > 0 ? now : player->wall;
        player->position += waiting || passed < 0 ? 0 : (double)passed * player->speed;
        for (int i = 0; passed >= 0 && !waiting && player->pending &&
                        (double)player->playback->message.time <= player->position;
             i++) {
            show_next(player);
            if (i == MOST_AT_A_TIME)
                break;
        }
        if (waiting && !item[0].revents) {
            send_shown(player);
            send_scene(player);
        }
        send_feeds(player, waiting || passed < 0);
        if (item[0].revents)
            serve(player);
        player->paused |= hold && !player->pending;
        player->shown.paused = player->paused;
    }
}

static void choose(Text *endpoint, const char *given) {
    if (given)
        snprintf(endpoint->chars, TEXT_SIZE, "%s", given);
}

bool playback_broadcast(Playback *playback, const Broadcast *options, Problem *problem) {
    Document defaults;
    document_init(&defaults, SocketParameters_table());
    SocketParameters *endpoints = defaults.values;
    choose(&endpoints->state, options->state);
    choose(&endpoints->events, options->events);
    choose(&endpoints->scene, options->scene);
    choose(&endpoints->control, options->control);
    Player player = {.playback = playback, .speed = options->speed};
    playback->passing = pass;
    playback->context = &player;
    stop_signals();
    bool opened = sockets_open(&player.sockets, endpoints, problem);
    if (opened) {
        log_line("replaying %.1f s; state %s, events %s, control %s",
                 (double)mcap_end_time(playback->reader) / SECOND, player.sockets.state.endpoint,
                 player.sockets.events.endpoint, player.sockets.control.endpoint);
        seek(&player, options->from);
        player.shown = playback->signals;
        feeds_open(&player.feeds, &options->send, FEED_CLOCK);
        play(&player, options->hold);
        feeds_close(&player.feeds);
    }
    playback->passing = NULL;
    playback->context = NULL;
    sockets_close(&player.sockets);
    json_decref(player.model);
    json_decref(player.passed);
    setup_free(player.setup);
    msgpack_sbuffer_destroy(&player.scene);
    msgpack_sbuffer_destroy(&player.buffer);
    document_free(&defaults);
    return opened;
}
