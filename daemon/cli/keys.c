// `trackrod keys`: who may connect from another computer.
#include "cli/commands.h"
#include "cli/options.h"
#include "load/files.h"
#include "service/keyring.h"
#include "words.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

enum { LONGEST_NAME = 64 };

static bool check_name(const char *name, Problem *problem) {
    bool valid = isalnum((unsigned char)*name) && strlen(name) <= LONGEST_NAME;
    for (const char *letter = name; *letter; letter++)
        valid &= isalnum((unsigned char)*letter) || strchr("-_.", *letter);
    return (valid && strcmp(name, "daemon") != 0) ||
           problem_set(problem,
                       "a client's name has up to %d letters, digits, '-', '_' and '.', "
                       "and is not `daemon`; try `laptop`",
                       LONGEST_NAME);
}

static bool daemon_keys(const char *folder, Keys *keys, Problem *problem) {
    char path[PATH_MAX];
    keyring_daemon_path(folder, path);
    if (access(path, F_OK) == 0)
        return keys_read(path, KEY_DAEMON, keys, problem);
    return keys_make(keys, problem) && keys_write(path, KEY_DAEMON, keys, problem) &&
           printf("Made %s, which stays on this computer.\n", path) > 0;
}

static bool add(const char *folder, const char *name, Problem *problem) {
    char permit[PATH_MAX], secret[PATH_MAX];
    keyring_permit_path(folder, name, permit);
    if (snprintf(secret, sizeof secret, "%s/%s.key", folder, name) >= PATH_MAX)
        return problem_set(problem, "the name of the keys' folder is too long");
    if (access(permit, F_OK) == 0)
        return problem_set(problem, "%s already has a key; revoke that, or choose another name",
                           name);
    if (access(secret, F_OK) == 0)
        return problem_set(problem, "%s exists; delete it, or choose another name", secret);
    file_make_folders(permit);
    Keys daemon, client;
    if (!daemon_keys(folder, &daemon, problem) || !keys_make(&client, problem))
        return false;
    memcpy(client.daemon_key, daemon.public_key, KEY_TEXT_SIZE);
    if (!keys_write(secret, KEY_CLIENT, &client, problem))
        return false;
    if (!keys_write(permit, KEY_PERMIT, &client, problem)) {
        unlink(secret);
        return false;
    }
    printf("Made %s. Move it to the other computer, and name it there in TRACKROD_KEY.\n", secret);
    return true;
}

static bool withdraw(const char *folder, const char *name, Problem *problem) {
    char permit[PATH_MAX];
    keyring_permit_path(folder, name, permit);
    if (unlink(permit) != 0)
        return problem_set(problem, "%s: %s; `trackrod keys list` has the names", permit,
                           strerror(errno));
    printf("%s can no longer connect. Restart the daemon to end a connection that it has.\n", name);
    return true;
}

static bool print_permit(const void *unused, const char *name, const Keys *keys) {
    (void)unused;
    printf("%-20s %s\n", name, keys->public_key);
    return false;
}

static bool list(const char *folder, Problem *problem) {
    char path[PATH_MAX];
    Keys keys;
    keyring_daemon_path(folder, path);
    return keys_read(path, KEY_DAEMON, &keys, problem) &&
           !keyring_visit(folder, print_permit, NULL);
}

const UsageOption keys_options[] = {
    {"folder", "DIR", "@file", .meaning = "As `sockets.keys` (default ~/.config/trackrod/keys)"},
    {0}};

static bool perform(int count, char **argument, Problem *problem) {
    enum { ADD, REVOKE, LIST };
    const char *given = "";
    int code = 0;
    while ((code = option_next(keys_options, 0, count, argument, problem)) >= 0)
        given = optarg;
    if (code == BAD_OPTION)
        return false;
    int verb = optind < count ? word_index("add|revoke|list", argument[optind]) : -1;
    if (verb < 0 || count - optind != (verb == LIST ? 1 : 2))
        return problem_set(problem, "keys takes add NAME, revoke NAME or list, and --folder DIR");
    char folder[PATH_MAX];
    if (!keyring_folder(given, folder, problem))
        return false;
    if (verb == LIST)
        return list(folder, problem);
    const char *name = argument[optind + 1];
    return check_name(name, problem) && (verb == ADD ? add : withdraw)(folder, name, problem);
}

int command_keys(int count, char **argument) {
    Problem problem;
    return perform(count, argument, &problem) ? EXIT_DONE : fail(EXIT_BAD_INPUT, &problem);
}
