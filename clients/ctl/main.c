// trackrodctl: the daemon's commands from the shell.
#include "usage.h"
#include "watch.h"
#include "words.h"
#include "zmq/codec.h"

#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_USAGE = 2 };
enum { REPLY_SECONDS = 5, REPEAT_MS = 20, POLL_MS = 100 };

static volatile sig_atomic_t stop;

static void on_signal(int number) {
    (void)number;
    stop = 1;
}

static int fail(int status, const Problem *problem) {
    fprintf(stderr, "trackrodctl: %s\n", problem->text);
    return status;
}

static void print_json(const json_t *value, size_t indent) {
    json_dumpf(value, stdout, JSON_INDENT(indent) | JSON_REAL_PRECISION(15));
    puts("");
    fflush(stdout);
}

// The daemon has its own working folder, so a path must say which one it means.
static json_t *whole_path(const char *text) {
    char folder[PATH_MAX];
    json_t *path =
        *text != '/' && getcwd(folder, sizeof folder) ? json_sprintf("%s/%s", folder, text) : NULL;
    return path ? path : codec_text(text);
}

static json_t *typed_value(const char *text) {
    char *end = NULL;
    double number = strtod(text, &end); // JSON has no .5 or +1
    json_t *value = json_loads(text, JSON_DECODE_ANY, NULL);
    if (!value && end != text && !*end)
        value = json_real(number);
    if (value)
        return value;
    return strpbrk(text, "/.") && access(text, F_OK) == 0 ? whole_path(text) : codec_text(text);
}

// A snapshot may be called 1, and a vehicle 911.
static json_t *value_of_pair(const char *pair, const char *text) {
    json_t *value = typed_value(text);
    char key[16];
    snprintf(key, sizeof key, "%.*s", (int)(text - pair - 1), pair);
    if (!json_is_number(value) || word_index("name|file|vehicle", key) < 0)
        return value;
    json_decref(value);
    return codec_text(text);
}

static bool add_pairs(json_t *map, int count, char **word, Problem *problem) {
    for (int i = 0; i < count; i++) {
        const char *equals = strchr(word[i], '=');
        if (!equals || json_object_setn_new(map, word[i], (size_t)(equals - word[i]),
                                            value_of_pair(word[i], equals + 1)))
            return problem_set(problem, "expected KEY=VALUE, not '%s'", word[i]);
    }
    return true;
}

// Any command takes KEY=VALUE pairs; a few have shorter forms.
static bool fill_request(json_t *request, int count, char **word, Problem *problem) {
    const char *command = word[0];
    bool bare = count > 1 && !strchr(word[1], '=');
    json_object_set_new(request, "cmd", codec_text(command));
    if (strcasecmp(command, "estop") == 0) // no stray word may hold it up, as in `estop platform`
        return true;
    if (strcmp(command, "get") == 0 && bare && count == 2)
        return json_object_set_new(request, "key", codec_text(word[1])) == 0;
    if (strcmp(command, "autopilot") == 0 && bare && count == 2) {
        json_object_set_new(request, "on", json_boolean(strcmp(word[1], "on") == 0));
        return strcmp(word[1], "on") == 0 || strcmp(word[1], "off") == 0 ||
               problem_set(problem, "autopilot takes on or off");
    }
    if (strcmp(command, "save") == 0 && bare) {
        json_object_set_new(request, "file",
                            strpbrk(word[1], "/.") ? whole_path(word[1]) : codec_text(word[1]));
        return add_pairs(request, count - 2, word + 2, problem);
    }
    if (bare && (strcmp(command, "arm") == 0 || strcmp(command, "disarm") == 0)) {
        json_object_set_new(request, "target", codec_text(word[1]));
        return add_pairs(request, count - 2, word + 2, problem);
    }
    if (strcmp(command, "set") != 0)
        return add_pairs(request, count - 1, word + 1, problem);
    json_t *values = json_object();
    json_object_set_new(request, "values", values);
    if (bare && count == 3)
        return json_object_set_new(values, word[1], typed_value(word[2])) == 0 ||
               problem_set(problem, "the key is not UTF-8");
    return add_pairs(values, count - 1, word + 1, problem);
}

static int send_command(TrackrodClient *client, json_t *request, bool repeat) {
    Problem problem;
    json_t *reply = NULL;
    bool ok = false;
    do {
        json_decref(reply);
        reply = ask(client, json_incref(request), REPLY_SECONDS, &problem);
        ok = json_is_true(json_object_get(reply, "ok"));
    } while (repeat && ok && poll(NULL, 0, REPEAT_MS) == 0 && !stop);
    if (!reply)
        return fail(EXIT_FAILED, &problem);
    print_json(reply, 2);
    json_decref(reply);
    return ok ? EXIT_DONE : EXIT_FAILED;
}

static int print_state(TrackrodClient *client) {
    Problem problem;
    json_t *state = ask_state(client, REPLY_SECONDS, &problem);
    if (!state)
        return fail(EXIT_FAILED, &problem);
    print_json(state, 2);
    json_decref(state);
    return EXIT_DONE;
}

static int print_events(TrackrodClient *client) {
    Problem problem;
    json_t *status = ask(client, json_pack("{ss}", "cmd", "status"), REPLY_SECONDS, &problem);
    if (!status)
        return fail(EXIT_FAILED, &problem);
    json_decref(status);
    trackrod_follow(client, TRACKROD_NEW_EVENT);
    while (!stop) {
        trackrod_poll(client, POLL_MS / 1000.0);
        for (json_t *event; (event = trackrod_event(client)); json_decref(event))
            print_json(event, 0);
    }
    return EXIT_DONE;
}

// With 0 seconds, only a signal stops it.
static void stop_after(double seconds) {
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    sigaction(SIGALRM, &action, NULL);
    long long micro = (long long)(seconds * 1e6) + (seconds > 0);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {micro / 1000000, micro % 1000000}},
              NULL);
}

static int perform(TrackrodClient *client, int count, char **word, double seconds) {
    enum { STATE, WATCH, EVENTS };
    Problem problem;
    int reader = word_index("state|watch|events", word[0]);
    bool repeat = seconds > 0 && word_index("input|override", word[0]) >= 0;
    if (reader >= 0 && count > 1) {
        problem_set(&problem, "%s takes no arguments, but was given '%s'", word[0], word[1]);
        return fail(EXIT_BAD_USAGE, &problem);
    }
    if (reader == STATE)
        return print_state(client);
    if (reader >= 0 || repeat)
        stop_after(seconds);
    if (reader == WATCH)
        return watch(client, &stop, &problem) ? EXIT_DONE : fail(EXIT_FAILED, &problem);
    if (reader == EVENTS)
        return print_events(client);
    json_t *request = json_object();
    int status = fill_request(request, count, word, &problem)
                     ? send_command(client, request, repeat)
                     : fail(EXIT_BAD_USAGE, &problem);
    json_decref(request);
    return status;
}

int main(int count, char **argument) {
    if (usage_answer(&ctl_usage, count, argument))
        return EXIT_DONE;
    struct option options[MOST_OPTIONS + 1];
    usage_getopt_table(ctl_usage.options, 0, options);
    TrackrodOptions where = {0};
    char *rest = "";
    double seconds = 0;
    // Words come back in order, and move to the front. To getopt, -0.1 is option 0 with a value.
    static const char letters[] = "-0::1::2::3::4::5::6::7::8::9::.::";
    int code = 0, words = 0;
    bool mistyped = false;
    char **word = argument + 1;
    while ((code = getopt_long(count, argument, letters, options, NULL)) != -1) {
        if (code == '?')
            mistyped = true;
        else if (code == FIRST_OPTION + OPTION_CONTROL)
            where.control = optarg;
        else if (code == FIRST_OPTION + OPTION_KEY)
            where.key = optarg;
        else if (code == FIRST_OPTION + OPTION_FOR)
            seconds = strtod(optarg, &rest);
        else
            word[words++] = argument[optind - 1];
    }
    while (optind < count) // after --
        word[words++] = argument[optind++];
    mistyped |= *rest || !(seconds >= 0 && seconds < 1e9);
    if (words > 0 && strcasecmp(word[0], "estop") == 0) { // no slip of the fingers may hold it up
        seconds = 0;
    } else if (mistyped || words == 0) {
        usage_print_help(&ctl_usage, NULL, stderr);
        return EXIT_BAD_USAGE;
    }
    Problem problem;
    TrackrodClient *client = trackrod_open(&where, problem.text);
    int status = client ? perform(client, words, word, seconds) : fail(EXIT_BAD_USAGE, &problem);
    trackrod_close(client);
    return status;
}
