// A recording on the daemon's three sockets.
#include "clock.h"
#include "load/requests.h"
#include "record/playback.h"
#include "service/events.h"
#include "service/log.h"
#include "service/service.h"
#include "stop_signals.h"
#include "zmq/codec.h"
#include "zmq/state_message.h"

#include <math.h>
#include <zmq.h>

enum { PAUSED_MS = 50, MOST_AT_A_TIME = 1000 };
// Time for subscribers that were waiting to connect, which ZeroMQ tries every 100 ms.
static const int64_t lead_in = 300 * MILLISECOND;

typedef struct {
    Playback *playback;
    Listener state, events, control;
    msgpack_sbuffer buffer;
    Signals shown;
    int32_t seeks;
    int64_t sequence;
    double speed, position; // the position is in nanoseconds of the recording
    int64_t wall;           // when the position was last moved on
    bool paused;
    bool pending; // the playback holds a state that is still to be shown
} Player;

static void send_shown(Player *player) {
    player->shown.stamp_ns = clock_now();
    player->shown.paused = player->paused;
    state_message_pack(&player->shown, &player->buffer);
    zmq_send(player->state.socket, player->buffer.data, player->buffer.size, ZMQ_DONTWAIT);
}

static void show_next(Player *player) {
    Signals before = player->shown;
    player->shown = player->playback->signals;
    player->shown.epoch = (int32_t)((uint32_t)player->shown.epoch + (uint32_t)player->seeks);
    send_shown(player);
    for (const EventInfo *event = event_table; event < event_table + EVENT_COUNT; event++)
        if (event_happened(event, &before, &player->shown))
            event_publish(player->events.socket, event->name, ++player->sequence, &player->shown,
                          event_details(event, &player->shown));
    player->pending = playback_next_state(player->playback);
}

// The car jumps, so the epoch must rise, whatever it was at that time.
static void seek(Player *player, double seconds) {
    uint64_t end = mcap_end_time(player->playback->reader),
             time = (uint64_t)fmin(round(seconds * SECOND), (double)end);
    mcap_seek(player->playback->reader, time);
    do
        player->pending = playback_next_state(player->playback);
    while (player->pending && player->playback->message.time < time);
    player->position = (double)time;
    if (player->pending && player->shown.version) {
        player->seeks = (int32_t)((uint32_t)player->shown.epoch + 1 -
                                  (uint32_t)player->playback->signals.epoch);
        show_next(player);
    }
}

static json_t *status(const Player *player) {
    double end = (double)mcap_end_time(player->playback->reader);
    return json_pack("{sssosfsfsfsIsbsssossss}", "release", TRACKROD_VERSION, "replay",
                     codec_text(player->playback->path), "position",
                     fmin(player->position, end) / SECOND, "duration", end / SECOND, "speed",
                     player->speed, "tick", (json_int_t)player->shown.tick, "paused",
                     player->paused, "owner", "replay", "sockets",
                     report_sockets(&player->state, &player->events, &player->control), "vehicle",
                     "a recording", "track", "replay");
}

static json_t *obey(Player *player, json_t *body, Problem *problem) {
    enum { STATUS, SCHEMA, PAUSE, RESUME, SEEK, SPEED, ESTOP };
    int verb = word_index("status|schema|pause|resume|seek|speed|estop",
                          json_string_value(json_object_get(body, "cmd")));
    double time = NAN, factor = NAN;
    if (verb < 0) {
        problem_set(problem, "this is a replay, so nobody can drive; it takes status, schema, "
                             "state, pause, resume, seek and speed");
        return NULL;
    }
    if (!request_has_only(body,
                          verb == SEEK    ? "time"
                          : verb == SPEED ? "factor"
                                          : "",
                          problem) ||
        !request_number(body, "time", 0, 1e9, &time, problem) ||
        !request_number(body, "factor", 0.01, 100, &factor, problem) ||
        ((verb == SEEK || verb == SPEED) && isnan(time) && isnan(factor) &&
         !problem_set(problem, "give seek a `time`, and speed a `factor`")))
        return NULL;
    if (verb == SEEK)
        seek(player, time);
    player->speed = verb == SPEED ? factor : player->speed;
    player->paused = verb == PAUSE || verb == ESTOP || (player->paused && verb != RESUME);
    return verb == STATUS ? status(player) : verb == SCHEMA ? report_schema() : json_object();
}

static void serve(Player *player) {
    Request request;
    Problem problem;
    if (!request_receive(player->control.socket, &request, &problem))
        return;
    if (word_index("state", json_string_value(json_object_get(request.body, "cmd"))) == 0) {
        request_answer_state(player->control.socket, &request, &player->shown);
        return;
    }
    json_t *details = request.body ? obey(player, request.body, &problem) : NULL;
    if (details)
        request_succeed(player->control.socket, &request, details);
    else
        request_refuse(player->control.socket, &request, problem.text);
}

static void play(Player *player, bool hold) {
    zmq_pollitem_t item[] = {{player->control.socket, 0, ZMQ_POLLIN, 0},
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
        if (waiting && !item[0].revents)
            send_shown(player);
        if (item[0].revents)
            serve(player);
        player->paused |= hold && !player->pending;
        player->shown.paused = player->paused;
    }
}

bool playback_broadcast(Playback *playback, const Broadcast *options, Problem *problem) {
    Document defaults;
    document_init(&defaults, SocketParameters_table());
    const SocketParameters *usual = defaults.values;
    Player player = {.playback = playback, .speed = options->speed};
    char own[ENDPOINT_SIZE];
    place_own_control(own);
    stop_signals();
    void *context = zmq_ctx_new();
    bool opened = listener_open(&player.control, context, ZMQ_ROUTER,
                                options->control ? options->control : own, problem) &&
                  listener_open(&player.state, context, ZMQ_PUB,
                                options->state ? options->state : usual->state.chars, problem) &&
                  listener_open(&player.events, context, ZMQ_PUB,
                                options->events ? options->events : usual->events.chars, problem);
    if (opened) {
        log_line("replaying %.1f s; state %s, events %s, control %s",
                 (double)mcap_end_time(playback->reader) / SECOND, player.state.endpoint,
                 player.events.endpoint, player.control.endpoint);
        seek(&player, options->from);
        player.shown = playback->signals;
        play(&player, options->hold);
    }
    listener_close(&player.control);
    listener_close(&player.state);
    listener_close(&player.events);
    zmq_ctx_term(context);
    msgpack_sbuffer_destroy(&player.buffer);
    document_free(&defaults);
    return opened;
}
