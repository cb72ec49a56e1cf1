#include "batch/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// A line that a kill has cut short is dropped.
static bool read_back(Journal *journal, const json_t *identity, size_t first, json_t *results,
                      Problem *problem) {
    char *line = NULL;
    size_t room = 0;
    off_t whole = 0;
    bool same = true;
    for (ssize_t length = 0;
         same && (length = getline(&line, &room, journal->file)) > 0 && line[length - 1] == '\n';
         whole += length) {
        json_t *entry = json_loads(line, 0, NULL);
        if (whole == 0)
            same = json_equal(entry, identity);
        else if (entry)
            json_array_set(results,
                           (size_t)json_integer_value(json_object_get(entry, "run")) - 1 - first,
                           entry);
        json_decref(entry);
    }
    free(line);
    if (!same)
        return problem_set(problem,
                           "%s holds an unfinished batch with other options, files or another "
                           "build; finish that one, or delete it",
                           journal->path);
    if (ftruncate(fileno(journal->file), whole) != 0 || fseeko(journal->file, 0, SEEK_END) != 0)
        return problem_set(problem, "%s: %s", journal->path, strerror(errno));
    return whole > 0 || journal_add(journal, identity, problem);
}

bool journal_open(Journal *journal, const char *report, const json_t *identity, size_t first,
                  json_t *results, Problem *problem) {
    snprintf(journal->path, sizeof journal->path, "%s.journal", report);
    journal->file = fopen(journal->path, "a+e");
    if (!journal->file)
        return problem_set(problem, "%s: %s", journal->path, strerror(errno));
    if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return problem_set(
            problem, "another batch is writing %s; give each shard a file of its own", report);
    return read_back(journal, identity, first, results, problem);
}

bool journal_add(Journal *journal, const json_t *result, Problem *problem) {
    return !journal->file ||
           (json_dumpf(result, journal->file, JSON_COMPACT) == 0 &&
            fputc('\n', journal->file) > 0 && fflush(journal->file) == 0) ||
           problem_set(problem, "%s: %s", journal->path, strerror(errno));
}

void journal_close(Journal *journal, bool complete) {
    if (!journal->file)
        return;
    if (complete)
        unlink(journal->path);
    fclose(journal->file);
}
