// The struct of a parameter table, filled from defaults, files and single settings. It remembers
// where each value came from, so that later checks can point to file and line.
#pragma once

#include "load/keys.h"

#include <jansson.h>
#include <limits.h>

// The version of every YAML format. A file without a `version` is of version 1.
enum { FILE_VERSION = 1 };

typedef struct {
    const ParameterTable *table;
    void *values;
    json_t *origins; // key -> "file:line", latest last
    json_t *sources; // key of a group that a file filled -> [as it was named, its path, and where]
    json_t *files;   // every path that was read, as keys
    json_t *trees;   // key -> the value of a TREE
    json_t *own;     // keys that the outermost file, its bases or a setting gave; within a
                     // TREE, each with its [key, value, origin]
    bool sealed;     // it reads no file, not even a default: for settings from a recording
} Document;

// After any failure the document is fit only for document_free.
void document_init(Document *document, const ParameterTable *table);
void document_copy(Document *copy, const Document *original);
void document_free(Document *document);

// Fills the whole document from a file, given by path or name.
bool document_read(Document *document, const char *reference, Problem *problem);

// `value` is YAML, or for text and files the text itself. `origin` stands where a file and line
// would. Naming a file for a group replaces all that the group held.
bool document_set(Document *document, const char *key, const char *value, const char *origin,
                  Problem *problem);

// As document_set, but a new file for a group keeps what the document's own file said within it,
// and a key may lead into a TREE, as in steps.2.brake.
bool document_change(Document *document, const char *key, const char *value, const char *origin,
                     Problem *problem);

// Sets what document_get gave.
bool document_restore(Document *document, const char *key, const json_t *value, Problem *problem);

// For readers: where a value lies, a group's return to its defaults, and the file that fills it.
void *document_member(const Document *document, const Slot *slot);
void document_clear(Document *document, const Slot *group);
void document_note_source(Document *document, const Slot *group, const char *reference,
                          const char *path, const char *origin);

// Empties a group, and counts it as filled from that file without reading it.
void document_adopt(Document *document, const char *key, const char *name, const char *path);

// Reads the default files of groups that none filled, and checks that nothing required is missing.
bool document_finish(Document *document, Problem *problem);

// Begins a problem with the origin of whichever blamed key was set last. Returns false.
bool document_locate(const Document *document, Problem *problem);

// A parameter's value, or a group's as nested objects.
json_t *document_get(const Document *document, const Slot *slot);

// The file that filled a group, as it was named and as a whole path, and where it was named; or
// NULL.
const char *document_source(const Document *document, const char *key);
const char *document_source_path(const Document *document, const char *key);
const char *document_source_origin(const Document *document, const char *key);

// The path that a text parameter names, from the folder of the file that set it.
void document_path(const Document *document, const char *key, const char *text,
                   char path[PATH_MAX]);

bool document_has_read(const Document *document, const char *path);

// True if a file or setting has touched anything in the group.
bool document_has_set(const Document *document, const char *group);
