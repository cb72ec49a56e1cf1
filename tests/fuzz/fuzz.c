#include "fuzz.h"

#include "batch/trial.h"
#include "service/geometry.h"

#include <stdlib.h>
#include <string.h>

Harness *harness_named(const char *name) {
    static Harness *const harnesses[] = {fuzz_tir, fuzz_crg,  fuzz_dbc,     fuzz_mcap,
                                         fuzz_csv, fuzz_yaml, fuzz_control, fuzz_template};
    int index = word_index("tir|crg|dbc|mcap|csv|yaml|control|template", name);
    if (index < 0)
        abort();
    return harnesses[index];
}

Bytes take_part(Bytes *input) {
    static const char mark[] = "\n%%%\n";
    const uint8_t *end = memmem(input->at, input->size, mark, strlen(mark));
    Bytes part = {input->at, end ? (size_t)(end - input->at) : input->size};
    size_t taken = part.size + (end ? strlen(mark) : 0);
    *input = (Bytes){input->at + taken, input->size - taken};
    return part;
}

const char *put_file(const char *name, Bytes contents) {
    FILE *file = fopen(name, "we");
    if (!file || fwrite(contents.at, 1, contents.size, file) != contents.size || fclose(file) != 0)
        abort();
    return name;
}

bool drive(const char *key, const char *value) {
    enum { TICKS = 20 };
    Document document;
    Problem problem;
    bool read = scenario_read(key ? NULL : value, &document, &problem) &&
                (!key || document_set(&document, key, value, "", &problem));
    Trial *trial = read ? trial_open(&document, NULL, NULL, &problem) : NULL;
    document_free(&document);
    if (!trial)
        return false;
    trial->last_tick = trial->last_tick < TICKS ? trial->last_tick : TICKS;
    if (trial->scenario->manoeuvre.kind == MANOEUVRE_NONE) // those rehearse for minutes
        json_decref(trial_run(trial));
    json_decref(geometry_of_track(trial->setup));
    trial_close(trial);
    return true;
}
