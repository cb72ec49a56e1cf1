#include "send/lists.h"

#include "load/items.h"
#include "load/tree.h"
#include "zmq/listener.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// About 3 g: more than tyres give, and a tenth of a crash.
static const double usual_max_acceleration = 30;
enum { USUAL_STREAM_RATE = 100, MOST_FEED_RATE = 1000, MOST_STREAM_RATE = 10000 };

bool send_option_add(Document *rig, const char *option, Problem *problem) {
    json_t *item = json_pack("{ss}", "@", "--send");
    char *text = strdup(option), *rest = text;
    bool ok = text != NULL;
    for (char *value = NULL; ok && (value = strsep(&rest, ","));) {
        const char *key = strsep(&value, "=");
        ok = value && (key == text ? json_object_set_new(item, "format", json_string(key)) == 0 &&
                                         json_object_set_new(item, "to", json_string(value)) == 0
                                   : json_object_set_new(item, key, tree_scalar(value)) == 0);
    }
    free(text);
    if (!json_object_get(rig->trees, "telemetry"))
        json_object_set_new(rig->trees, "telemetry", json_array());
    json_array_append_new(json_object_get(rig->trees, "telemetry"), item);
    return ok || problem_set(problem,
                             "--send takes FORMAT=HOST:PORT[,KEY=VALUE]..., such as "
                             "forza=127.0.0.1:5300,rate=100, not '%.80s'",
                             option);
}

static bool read_whole(const json_t *item, const char *key, double least, double most, int *whole,
                       Problem *problem) {
    double value = *whole;
    if (!request_number(item, key, least, most, &value, problem))
        return false;
    *whole = (int)value;
    return *whole == value || problem_set(problem, "%s must be a whole number", key);
}

static bool read_shape(const json_t *item, FeedItem *feed, Problem *problem) {
    const Format *format = formats[feed->format];
    int id = 0;
    feed->rate = format->rate;
    feed->treatment.max_acceleration = usual_max_acceleration;
    if (!request_word(item, "variant", format->variant_words, &feed->variant, problem) ||
        !read_whole(item, "rate", 1, MOST_FEED_RATE, &feed->rate, problem) ||
        !read_whole(item, "id", INT32_MIN, INT32_MAX, &id, problem) ||
        !request_number(item, "max_acceleration", 1, 1000, &feed->treatment.max_acceleration,
                        problem))
        return false;
    feed->treatment.id = id;
    return id == 0 || format->variant[feed->variant].size_with_id ||
           problem_set(problem, "this format has no ID; leave `id` out");
}

static bool read_feed(const Site *site, json_t *item, void *context) {
    SendLists *lists = context;
    FeedItem *feed = &lists->feed[lists->feeds++];
    const char *to = json_string_value(json_object_get(item, "to"));
    if (!to || !json_object_get(item, "format"))
        return problem_set(site->problem,
                           "give `format` and `to`, as in {format: forza, to: \"127.0.0.1:5300\"}");
    if (!request_word(item, "format", FORMAT_WORDS, &feed->format, site->problem) ||
        !destination_read(to, &feed->to, site->problem) || !read_shape(item, feed, site->problem))
        return false;
    for (const FeedItem *other = lists->feed; other < feed; other++)
        if (other->format == feed->format && memcmp(&other->to, &feed->to, sizeof feed->to) == 0)
            return problem_set(site->problem, "that format already goes to %s; keep one", to);
    return true;
}

static bool read_signals(const json_t *names, bool chosen[SIGNAL_COUNT], Problem *problem) {
    static const char advice[] = "signals must be a list of names, such as [time, speed, gear]";
    memset(chosen, !names, SIGNAL_COUNT);
    if (names && json_array_size(names) == 0)
        return problem_set(problem, "%s; leave it out for all", advice);
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        SignalRef found;
        if (!name)
            return problem_set(problem, "%s", advice);
        if (!signal_find(name, true, &found, problem))
            return false;
        if (strchr(name, '.'))
            return problem_set(problem, "a stream carries whole signals; write '%s' for '%s'",
                               signal_table[found.id].name, name);
        chosen[found.id] = true;
    }
    return true;
}

static bool read_stream(const Site *site, json_t *item, void *context) {
    SendLists *lists = context;
    StreamItem *stream = &lists->stream[lists->streams++];
    const char *endpoint = json_string_value(json_object_get(item, "endpoint"));
    if (!endpoint || snprintf(stream->endpoint.chars, TEXT_SIZE, "%s", endpoint) >= TEXT_SIZE)
        return problem_set(site->problem,
                           "give an `endpoint` of under %d bytes, such as tcp://127.0.0.1:9880",
                           TEXT_SIZE);
    if (!listener_check(LISTEN_STREAM, endpoint, site->problem))
        return problem_prefix(site->problem, "endpoint %s: ", endpoint);
    for (const StreamItem *other = lists->stream; other < stream; other++)
        if (strcmp(other->endpoint.chars, endpoint) == 0 && endpoint[strlen(endpoint) - 1] != '*')
            return problem_set(site->problem, "another stream has %s; give each its own", endpoint);
    stream->rate = USUAL_STREAM_RATE;
    return read_whole(item, "rate", 1, MOST_STREAM_RATE, &stream->rate, site->problem) &&
           read_signals(json_object_get(item, "signals"), stream->chosen, site->problem);
}

bool send_lists_read(const Document *rig, SendLists *lists, Problem *problem) {
    const Site site = {.problem = problem};
    memset(lists, 0, sizeof *lists);
    if (items_read(&site, json_object_get(rig->trees, "telemetry"), "telemetry", MOST_OUTLETS,
                   "format|to|rate|variant|id|max_acceleration", read_feed, lists) &&
        items_read(&site, json_object_get(rig->trees, "streams"), "stream", MOST_OUTLETS,
                   "endpoint|rate|signals", read_stream, lists))
        return true;
    return document_locate(rig, problem);
}
