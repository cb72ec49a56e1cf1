#include "support.h"

#include <stdio.h>
#include <string.h>

void check_between(double value, double least, double most, const char *what, const char *file,
                   int line) {
    if (value >= least && value <= most)
        return;
    print_error("%s is %.9g, outside %.9g to %.9g\n", what, value, least, most);
    _fail(file, line);
}

Setup *setup_with(const char **settings) {
    Document document;
    Problem problem;
    document_init(&document, Rig_table());
    bool ok = document_set(&document, "track", "flat", "", &problem);
    for (; ok && *settings; settings++) {
        char key[KEY_SIZE];
        size_t length = strcspn(*settings, "=");
        snprintf(key, sizeof key, "%.*s", (int)length, *settings);
        ok = document_set(&document, key, *settings + length + 1, "", &problem);
    }
    Setup *setup = ok ? setup_build(&document, &problem) : NULL;
    if (!setup)
        fail_msg("%s", problem.text);
    return setup;
}

void car_start(Car *car, Setup *setup, double speed, Controls controls) {
    *car = (Car){.setup = setup,
                 .inputs = {.remote = controls, .remote_fresh = true, .held_speed = speed}};
    car->controls = &car->inputs.remote;
    sim_start(setup->model, &controls, speed, &car->state);
    sim_observe(setup->model, &car->inputs, &car->state, &car->signals);
}

void car_step(Car *car) {
    sim_step(car->setup->model, &car->inputs, &car->state, &car->signals);
    car->controls->shift = 0;
    if (!sim_is_finite(&car->state, &car->signals))
        fail_msg("not finite at %g s", car->signals.time);
}

void car_drive(Car *car, double seconds) {
    for (long ticks = lround(seconds * car->setup->model->rate); ticks > 0; ticks--)
        car_step(car);
}

void car_free(Car *car) {
    setup_free(car->setup);
}

// Knuth's MMIX generator.
double random_between(uint64_t *seed, double least, double most) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return least + (most - least) * (double)(*seed >> 11) / 0x1p53;
}
