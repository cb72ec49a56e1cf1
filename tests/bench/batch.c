// `trackrod batch` with no log, from start to exit, beside the bare steps of the same drive.
#include "../unit/support.h"
#include "clock.h"
#include "quantile.h"

#include <err.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { ROUNDS = 9 };
static const double most = 1.3;

static double time_steps(const Model *model, int seconds) {
    static State state;
    Signals signals;
    sim_start(model, &(Controls){0}, 0, &state);
    state.ownership.autopilot = true;
    int64_t began = clock_now();
    for (int i = 0; i < seconds * model->rate; i++) {
        sim_step(model, &(Inputs){0}, &state, &signals);
        __asm__ volatile("" : : "r"(&signals) : "memory"); // every output must be filled
    }
    return (double)(clock_now() - began);
}

static double time_process(char *program, char *track, int seconds) {
    char duration[16];
    snprintf(duration, sizeof duration, "%d", seconds);
    char *command[] = {program, "batch",      "--autopilot", "--track",
                       track,   "--duration", duration,      NULL};
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    pid_t process = 0;
    int status = 1;
    int64_t began = clock_now();
    if (posix_spawn(&process, program, &quiet, NULL, command, environ) != 0 ||
        waitpid(process, &status, 0) < 0 || status != 0)
        errx(1, "%s failed", program);
    posix_spawn_file_actions_destroy(&quiet);
    return (double)(clock_now() - began);
}

static double compare(char *program, char *track, int seconds) {
    char setting[64];
    snprintf(setting, sizeof setting, "track=%s", track);
    Setup *setup = SETUP(setting);
    double ours[ROUNDS], bare[ROUNDS];
    for (int i = 0; i < ROUNDS; i++) {
        ours[i] = time_process(program, track, seconds);
        bare[i] = time_steps(setup->model, seconds);
    }
    setup_free(setup);
    double whole = quantile(ours, ROUNDS, 0.5), steps = quantile(bare, ROUNDS, 0.5);
    printf("batch, %3d s on %-8s %6.1f ms, bare steps %6.1f ms: %.2f times\n", seconds, track,
           whole / 1e6, steps / 1e6, whole / steps);
    return whole / steps;
}

int main(int count, char **argument) {
    if (count != 2)
        errx(2, "usage: bench_batch PATH/TO/trackrod");
    printf("The whole process, at most %g times the bare steps from a minute's drive on:\n", most);
    compare(argument[1], "flat", 10);
    bool met = compare(argument[1], "flat", 60) <= most;
    met &= compare(argument[1], "club", 60) <= most;
    met &= compare(argument[1], "highland", 600) <= most;
    return met ? 0 : 1;
}
