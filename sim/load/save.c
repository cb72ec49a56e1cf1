#include "load/save.h"

#include "load/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const Document *document;
    Document base; // what the lines so far would load as
    const char *path;
    size_t skip; // the group's own key
    FILE *text;
    Problem *problem;
} Saver;

static void write_line(const Saver *saver, const char *key, json_t *value) {
    fprintf(saver->text, "%s: ", key);
    json_dumpf(value, saver->text, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    fputc('\n', saver->text);
    json_decref(value);
}

// By name if that finds the same file from the new one, so that the set-up can be shared.
static bool write_source(Saver *saver, const Slot *slot, const char *key) {
    const char *name = document_source(saver->document, slot->key);
    const char *file = document_source_path(saver->document, slot->key);
    char found[PATH_MAX];
    bool by_name = !strpbrk(name, "/.") &&
                   file_resolve(slot->table->noun, name, &(FileChain){saver->path, NULL}, found,
                                saver->problem) &&
                   same_file(found, file);
    json_t *reference = json_string(by_name ? name : file);
    if (!reference)
        return problem_set(saver->problem, "%s: a YAML file cannot hold this path", file);
    write_line(saver, key, reference);
    return document_set(&saver->base, slot->key, file, "", saver->problem);
}

static bool write_difference(void *context, const Slot *slot) {
    Saver *saver = context;
    if (slot->table) {
        const char *ours = document_source_path(saver->document, slot->key);
        const char *theirs = document_source_path(&saver->base, slot->key);
        return !ours || (theirs && same_file(ours, theirs)) ||
               write_source(saver, slot, slot->key + saver->skip);
    }
    json_t *ours = document_get(saver->document, slot), *theirs = document_get(&saver->base, slot);
    if (!json_equal(ours, theirs))
        write_line(saver, slot->key + saver->skip, json_incref(ours));
    json_decref(ours);
    json_decref(theirs);
    return true;
}

static bool choose_path(const char *noun, const char *target, char path[PATH_MAX],
                        Problem *problem) {
    char folder[PATH_MAX], taken[PATH_MAX];
    if (strpbrk(target, "/."))
        return snprintf(path, PATH_MAX, "%s", target) < PATH_MAX ||
               problem_set(problem, "the path is too long");
    if (!*target || !config_folder(CONFIG_USER, folder) ||
        snprintf(path, PATH_MAX, "%s/%ss/%s.yaml", folder, noun, target) >= PATH_MAX)
        return problem_set(problem, "give a name, with HOME set, or a path");
    if (file_resolve(noun, target, NULL, taken, problem) && !same_file(taken, path))
        return problem_set(problem, "the name '%s' would hide %s; choose another", target, taken);
    file_make_folders(path);
    return true;
}

bool document_save(const Document *document, const char *group, const char *target, bool overwrite,
                   char path[PATH_MAX], Problem *problem) {
    Slot root = slot_root(document->table), slot;
    if (!slot_find(&root, group, &slot, problem) ||
        !choose_path(slot.table->noun, target, path, problem))
        return false;
    if (document_has_read(document, path))
        return problem_set(
            problem, "%s is one of the files that this run has read; choose another name", path);
    if (!overwrite && access(path, F_OK) == 0)
        return problem_set(problem, "%s exists; choose another name, or give overwrite=true", path);

    char *text = NULL;
    size_t size = 0;
    Saver saver = {document, {0}, path, strlen(slot.key) + 1, open_memstream(&text, &size),
                   problem};
    if (!saver.text)
        return problem_set(problem, "%s", strerror(errno));
    document_init(&saver.base, document->table);
    fprintf(saver.text, "version: %d\n", FILE_VERSION);
    bool ok =
        write_source(&saver, &slot, "extends") && slots_visit(&slot, write_difference, &saver);
    fclose(saver.text);
    ok = ok && file_write(path, text, size, problem);
    document_free(&saver.base);
    free(text);
    return ok;
}
