#include "load/splice.h"

#include "load/document.h"
#include "load/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A top-level entry runs on through indented lines. A comment at the margin is kept where it
// stands.
static void copy_without(const char *text, const char *key, FILE *out) {
    const char mark[] = "\xEF\xBB\xBF";
    size_t key_length = strlen(key), length = 0;
    bool within = false;
    for (text += strncmp(text, mark, 3) == 0 ? 3 : 0; *text; text += length) {
        length = strcspn(text, "\n");
        length += text[length] == '\n';
        if (!strchr(" \t\r\n#", *text)) {
            const char *name = text + (*text == '"' || *text == '\'');
            within = strncasecmp(name, key, key_length) == 0 && strchr(":. \"'", name[key_length]);
        }
        if ((!within || *text == '#') && strncmp(text, "...", 3) != 0)
            fprintf(out, "%.*s%s", (int)length, text, text[length - 1] == '\n' ? "" : "\n");
    }
}

static bool keep_old(const char *path, char kept[PATH_MAX], Problem *problem) {
    struct stat status;
    for (int number = 1; snprintf(kept, PATH_MAX, "%s.%d", path, number) < PATH_MAX; number++)
        if (lstat(kept, &status) != 0)
            return link(path, kept) == 0 || problem_set(problem, "%s: %s", kept, strerror(errno));
    return problem_set(problem, "the path is too long");
}

// Or root's umask could hide the file from the service, and root would own a user's file.
static bool keep_access(const char *old, const char *draft, Problem *problem) {
    struct stat status;
    return (stat(old, &status) == 0 &&
            (chown(draft, status.st_uid, status.st_gid) == 0 || errno == EPERM) &&
            chmod(draft, status.st_mode & 0777) == 0) ||
           problem_set(problem, "%s: %s", old, strerror(errno));
}

bool file_splice(const char *path, const char *key, const char *block,
                 bool (*accept)(const char *draft, Problem *problem), char kept[PATH_MAX],
                 Problem *problem) {
    char real[PATH_MAX], draft[PATH_MAX + 32], *text = NULL;
    size_t size = 0;
    *kept = '\0';
    bool exists = realpath(path, real) != NULL;
    path = exists ? real : path;
    char *old = exists ? file_read(path, (size_t)4 << 20, &size, problem) : NULL;
    if (exists && (!old || strlen(old) != size)) {
        free(old);
        return problem_set(problem, "%s cannot be read as UTF-8 text", path);
    }
    FILE *out = open_memstream(&text, &size);
    if (!out)
        abort();
    if (old)
        copy_without(old, key, out);
    else
        fprintf(out, "version: %d\n", FILE_VERSION);
    fputs(block, out);
    fclose(out);

    file_make_folders(path);
    snprintf(draft, sizeof draft, "%s.draft%d", path, getpid());
    bool ok = file_write(draft, text, size, problem) && accept(draft, problem) &&
              (!exists || (keep_access(path, draft, problem) && keep_old(path, kept, problem))) &&
              (rename(draft, path) == 0 || problem_set(problem, "%s: %s", path, strerror(errno)));
    unlink(draft);
    free(text);
    free(old);
    return ok;
}
