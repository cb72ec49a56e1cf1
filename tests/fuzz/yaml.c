// A YAML file of any kind, and the file base.yaml that it may extend. It is checked, then driven.
#include "cli/commands.h"
#include "fuzz.h"

bool fuzz_yaml(Bytes input) {
    char *path = (char *)put_file("./file.yaml", take_part(&input));
    put_file("./base.yaml", input);
    if (command_check(2, (char *[]){"check", path, NULL}) != EXIT_DONE)
        return false;
    // A file of another kind fails at its first key.
    (void)(drive(NULL, path) || drive("vehicle", path) || drive("track", path) ||
           drive("platform", path));
    return true;
}
