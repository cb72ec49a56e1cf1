// trackrod-dash: the dashboard for a browser.
#include "feed.h"
#include "server.h"
#include "usage/usage.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_BAD_USAGE = 2 };
enum { DEFAULT_PORT = 9870 };

enum { LAN, LISTEN, PORT, NAME, CONTROL, KEY };
static const UsageOption known[] = {
    [LAN] = {"lan", NULL, "", .meaning = "Serve every network of this computer, with no password"},
    [LISTEN] = {"listen", "ADDRESS", "", .meaning = "Serve only this IPv4 address of it"},
    [PORT] = {"port", "N", "", .meaning = "Instead of 9870; 0 picks a free one"},
    [NAME] = {"name", "NAME", "",
              .meaning = "A further host name by which browsers reach it; up to 8"},
    [CONTROL] = USAGE_CONTROL,
    [KEY] = USAGE_KEY,
    {0}};

static const Usage usage = {
    .name = "trackrod-dash",
    .purpose = "browser dashboard for the Trackrod driving simulator",
    .arguments = "[OPTION]...",
    .summary = "Serves a read-only dashboard of a running Trackrod, at http://127.0.0.1:9870/.",
    .options = known,
    .remarks = (const UsageRemark[]){
        {"EXAMPLES", "trackrod-dash --lan", "Print the addresses to open on a phone"}, {0}}};

static atomic_bool stopping;

static void on_signal(int number) {
    (void)number;
    stopping = true;
}

static bool complain(const char *rule, const char *given) {
    fprintf(stderr, "trackrod-dash: %s, not '%s'; see --help\n", rule, given);
    return false;
}

static bool take_port(const char *text, Server *server) {
    char *rest = NULL;
    long port = strtol(text, &rest, 10);
    server->port = (int)port;
    return (*text && !*rest && port >= 0 && port <= UINT16_MAX) ||
           complain("--port takes a number from 0 to 65535", text);
}

static bool take_name(const char *text, Names *names) {
    if (names->count == MOST_NAMES || !*text || strpbrk(text, ":/* "))
        return complain("--name takes up to 8 bare host names, such as rig.example.org", text);
    names->name[names->count++] = text;
    return true;
}

static bool take_option(int option, const char *value, Server *server, TrackrodOptions *daemon) {
    switch (option) {
    case LAN:
        server->address.s_addr = htonl(INADDR_ANY);
        return true;
    case LISTEN:
        return inet_pton(AF_INET, value, &server->address) == 1 ||
               complain("--listen takes an IPv4 address, such as 192.168.1.20", value);
    case PORT:
        return take_port(value, server);
    case NAME:
        return take_name(value, &server->names);
    case CONTROL:
        daemon->control = value;
        return true;
    case KEY:
        daemon->key = value;
        return true;
    default:
        usage_print_help(&usage, NULL, stderr);
        return false;
    }
}

static bool take_options(int count, char **argument, Server *server, TrackrodOptions *daemon) {
    struct option options[MOST_OPTIONS + 1];
    usage_getopt_table(known, 0, options);
    for (int code = 0; (code = getopt_long(count, argument, "", options, NULL)) != -1;)
        if (!take_option(code - FIRST_OPTION, optarg, server, daemon))
            return false;
    return optind == count || complain("it takes only options", argument[optind]);
}

static void announce_address(struct in_addr address, int port) {
    fprintf(stderr, "trackrod-dash: open http://%s:%d/\n", inet_ntoa(address), port);
}

static void announce(const Server *server) {
    struct ifaddrs *interfaces = NULL;
    if (server->address.s_addr != htonl(INADDR_ANY) || getifaddrs(&interfaces) != 0) {
        announce_address(server->address, server->port);
        return;
    }
    for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next)
        if (at->ifa_addr && at->ifa_addr->sa_family == AF_INET && at->ifa_flags & IFF_UP)
            announce_address(((const struct sockaddr_in *)at->ifa_addr)->sin_addr, server->port);
    freeifaddrs(interfaces);
}

static int serve(Server *server, Feed *feed) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = on_signal}, NULL);
    sigaction(SIGTERM, &(struct sigaction){.sa_handler = on_signal}, NULL);
    if (!server_start(server)) {
        fprintf(stderr,
                "trackrod-dash: cannot listen on %s:%d. If the port is in use or reserved, give "
                "another --port; --listen needs an address of this computer\n",
                inet_ntoa(server->address), server->port);
        return EXIT_FAILED;
    }
    announce(server);
    while (!stopping)
        feed_advance(feed);
    return EXIT_DONE;
}

int main(int count, char **argument) {
    if (usage_answer(&usage, count, argument))
        return EXIT_DONE;
    static Board board = BOARD_EMPTY;
    static Server server = {.port = DEFAULT_PORT, .board = &board};
    server.address.s_addr = htonl(INADDR_LOOPBACK);
    TrackrodOptions daemon = {0};
    if (!take_options(count, argument, &server, &daemon))
        return EXIT_BAD_USAGE;
    char error[TRACKROD_ERROR_SIZE];
    Feed feed = {.client = trackrod_open(&daemon, error), .board = &board};
    if (!feed.client) {
        fprintf(stderr, "trackrod-dash: %s\n", error);
        return EXIT_BAD_USAGE;
    }
    int status = serve(&server, &feed);
    trackrod_close(feed.client);
    return status;
}
