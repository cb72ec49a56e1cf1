// A tyre property file, which is then checked, measured on the rig, and put on a car.
#include "cli/commands.h"
#include "fuzz.h"

bool fuzz_tir(Bytes input) {
    char *path = (char *)put_file("./tyre.tir", input);
    return command_tyre(2, (char *[]){"tyre", path, NULL}) == EXIT_DONE &&
           drive("vehicle.rear.tyre", path);
}
