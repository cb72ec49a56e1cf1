#include "load/files.h"

#include "nearest.h"

#include <dirent.h>
#include <errno.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { DEEPEST_CHAIN = 32 };

// Stops one byte past the limit. Returns NULL with errno set.
static char *read_all(FILE *file, size_t expected, size_t most_bytes, size_t *size) {
    char *contents = NULL;
    *size = 0;
    for (size_t room = expected + 1;; room = room < most_bytes / 2 ? 2 * room : most_bytes + 1) {
        char *grown = realloc(contents, room + 1);
        if (grown)
            *size += fread(grown + *size, 1, room - *size, file);
        if (!grown || ferror(file)) {
            free(grown ? grown : contents);
            return NULL;
        }
        contents = grown;
        contents[*size] = '\0';
        if (*size < room || *size > most_bytes)
            return contents;
    }
}

char *file_read(const char *path, size_t most_bytes, size_t *size, Problem *problem) {
    FILE *file = fopen(path, "rbe");
    struct stat status;
    char *contents = NULL;
    *size = file && fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    if (file && *size <= most_bytes)
        contents = read_all(file, *size, most_bytes, size);
    if (*size > most_bytes) {
        problem_set(problem, "%s: larger than the limit of %zu MiB", path, most_bytes >> 20);
        free(contents);
        contents = NULL;
    } else if (!contents) {
        problem_set(problem, "%s: %s", path, strerror(errno));
    }
    if (file)
        fclose(file);
    return contents;
}

bool file_write(const char *path, const char *contents, size_t size, Problem *problem) {
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return problem_set(problem, "%s is not a plain file; choose another name", path);
    char draft[PATH_MAX + 32];
    snprintf(draft, sizeof draft, "%s.%d.new", path, getpid());
    FILE *file = fopen(draft, "wxe");
    if (!file)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    bool ok =
        fwrite(contents, 1, size, file) == size && fflush(file) == 0 && fsync(fileno(file)) == 0;
    ok &= fclose(file) == 0;
    if (ok && rename(draft, path) == 0)
        return true;
    problem_set(problem, "%s: %s", path, strerror(errno));
    unlink(draft);
    return false;
}

void file_make_folders(const char *path) {
    char folder[PATH_MAX];
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0755);
    }
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool join(char path[PATH_MAX], const char *folder, const char *rest, const char *ending) {
    return snprintf(path, PATH_MAX, "%s/%s%s", folder, rest, ending) < PATH_MAX;
}

bool config_folder(int which, char path[PATH_MAX]) {
    if (which == CONFIG_MACHINE)
        return join(path, "/etc", "trackrod", "");
    if (which == CONFIG_USER) {
        const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
        if (config && *config)
            return join(path, config, "trackrod", "");
        return home && join(path, home, ".config/trackrod", "");
    }
    // Found from the program itself, so that a build or an installation can be moved.
    char program[PATH_MAX] = "";
    return readlink("/proc/self/exe", program, sizeof program - 1) > 0 &&
           join(path, dirname(dirname(program)), "share/trackrod", "");
}

void named_files_visit(const char *noun, NamedFileVisitor visit, void *context) {
    bool more = true;
    for (int which = 0; which < CONFIG_FOLDERS && more; which++) {
        char root[PATH_MAX], folder[PATH_MAX], path[PATH_MAX];
        struct dirent **entry = NULL;
        if (!config_folder(which, root) || !join(folder, root, noun, "s"))
            continue;
        int count = scandir(folder, &entry, NULL, alphasort);
        for (int i = 0; i < count; i++) {
            char *name = entry[i]->d_name, *dot = strrchr(name, '.');
            if (more && dot && strcmp(dot, ".yaml") == 0 && join(path, folder, name, "")) {
                *dot = '\0';
                more = visit(context, name, path);
            }
            free(entry[i]);
        }
        free(entry);
    }
}

static bool in_chain(const FileChain *chain, const char *path) {
    for (; chain; chain = chain->outer)
        if (same_file(chain->path, path))
            return true;
    return false;
}

bool path_beside(const char *file, const char *name, char path[PATH_MAX]) {
    const char *slash = file && *name != '/' ? strrchr(file, '/') : NULL;
    return snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - file) : 0,
                    slash ? file : "", name) < PATH_MAX;
}

static bool beside(const FileChain *chain, const char *name, const char *ending,
                   char path[PATH_MAX]) {
    char whole[PATH_MAX];
    return snprintf(whole, sizeof whole, "%s%s", name, ending) < PATH_MAX &&
           path_beside(chain ? chain->path : NULL, whole, path);
}

typedef struct {
    const FileChain *chain;
    char *path;
    Nearest nearest;
    bool found, circular;
} Search;

static bool consider(void *context, const char *name, const char *path) {
    Search *search = context;
    nearest_offer(&search->nearest, name);
    if (strcasecmp(name, search->nearest.typed) != 0)
        return true;
    search->found = !in_chain(search->chain, path);
    search->circular |= !search->found;
    snprintf(search->path, PATH_MAX, "%s", path);
    return !search->found;
}

bool file_resolve(const char *noun, const char *reference, const FileChain *chain,
                  char path[PATH_MAX], Problem *problem) {
    int depth = 0;
    for (const FileChain *link = chain; link; link = link->outer)
        depth++;
    if (depth >= DEEPEST_CHAIN)
        return problem_set(problem, "files extend each other more than %d deep", DEEPEST_CHAIN);

    Search search = {.chain = chain, .path = path, .nearest = nearest_to(reference)};
    char sibling[PATH_MAX];
    if (strpbrk(reference, "/.")) {
        if (!beside(chain, reference, "", path))
            return problem_set(problem, "the path is too long");
        if (access(path, R_OK) != 0)
            return problem_set(problem, "%s: %s", path, strerror(errno));
        search.circular = in_chain(chain, path);
        search.found = !search.circular;
    } else if (!chain || !beside(chain, reference, ".yaml", sibling) ||
               access(sibling, F_OK) != 0 || consider(&search, reference, sibling)) {
        named_files_visit(noun, consider, &search);
    }
    if (search.found)
        return true;
    if (search.circular)
        return problem_set(problem, "'%s' extends itself; remove one `extends` of the circle",
                           reference);
    problem_set(problem, "no %s is named '%s'; ", noun, reference);
    if (*search.nearest.best)
        problem_append(problem, "did you mean '%s'? Or ", search.nearest.best);
    return problem_append(problem, "give a path, such as ./%s.yaml", reference);
}
