// A CSV file, as a run's inputs, as a circuit, and as points for a tyre or a road.
#include "cli/commands.h"
#include "fuzz.h"
#include "load/circuit.h"
#include "load/script.h"
#include "load/sheet.h"
#include "vehicle/parameters.h"

static bool play(const char *path) {
    Script script;
    Problem problem;
    if (!script_read(path, MOST_GEARS, &script, &problem))
        return false;
    for (int i = 0; i <= 10; i++)
        script_at(&script, script_end(&script) * i / 9);
    script_free(&script);
    return true;
}

bool fuzz_csv(Bytes input) {
    char *path = (char *)put_file("./sheet.csv", input);
    if (sheet_has_column(path, "fz"))
        return command_tyre(4, (char *[]){"tyre", "sport-205-45r17", "--points", path, NULL}) ==
               EXIT_DONE;
    if (sheet_has_column(path, "probe"))
        return command_road(4, (char *[]){"road", "ferry", "--points", path, NULL}) == EXIT_DONE;
    return circuit_is_in(path) ? drive("track", path) : play(path);
}
