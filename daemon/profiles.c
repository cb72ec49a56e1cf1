#include "profiles.h"

#include "load/document.h"
#include "load/files.h"

#include <stdlib.h>
#include <strings.h>

typedef struct {
    Profiles *profiles;
    Problem *problem;
    bool ok;
} Loader;

static bool add(void *context, const char *name, const char *reference) {
    (void)name;
    Loader *loader = context;
    Profiles *profiles = loader->profiles;
    Profile *grown = reallocarray(profiles->profile, (size_t)profiles->count + 1, sizeof *grown);
    if (!grown)
        abort();
    profiles->profile = grown;
    Document document;
    document_init(&document, ProfileParameters_table());
    loader->ok = document_read(&document, reference, loader->problem) &&
                 document_finish(&document, loader->problem) &&
                 (profile_build(document.values, &grown[profiles->count++], loader->problem) ||
                  document_locate(&document, loader->problem));
    document_free(&document);
    return loader->ok;
}

bool profiles_load(const char *wheel, Profiles *profiles, Problem *problem) {
    *profiles = (Profiles){0};
    Loader loader = {profiles, problem, true};
    if (strcasecmp(wheel, "auto") == 0)
        named_files_visit("device", add, &loader);
    else if (strcasecmp(wheel, "none") != 0)
        add(&loader, wheel, wheel);
    if (!loader.ok)
        profiles_free(profiles);
    return loader.ok;
}

bool profiles_load_for(const Setup *setup, Profiles *profiles, Problem *problem) {
    const char *wheel = setup->rig->wheel.chars;
    char path[PATH_MAX];
    if (word_index("auto|none", wheel) >= 0 || file_resolve("device", wheel, NULL, path, problem))
        return profiles_load(wheel, profiles, problem);
    problem_also_blame(problem, "wheel");
    return document_locate(&setup->document, problem);
}

void profiles_free(Profiles *profiles) {
    free(profiles->profile);
    *profiles = (Profiles){0};
}
