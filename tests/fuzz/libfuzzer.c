// The entry for libFuzzer; FUZZ_PARSER names the harness. Inputs name files, so the linker's --wrap
// keeps the product to reading the working folder and the shipped files, and from saving any.
#include "fuzz.h"
#include "load/crg_stream.h"
#include "load/files.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

enum { MOST_CPU_SECONDS = 10 }; // libFuzzer's own limit is on the clock, which a busy machine trips

static bool is_within(const char *path, const char *folder) {
    char whole[PATH_MAX], root[PATH_MAX];
    return realpath(path, whole) && realpath(folder, root) &&
           strncmp(whole, root, strlen(root)) == 0 && whole[strlen(root)] == '/';
}

// A path that cannot be opened stands in for any other.
static const char *confined(const char *path) {
    char shipped[PATH_MAX];
    config_folder(CONFIG_SHIPPED, shipped);
    return is_within(path, ".") || is_within(path, shipped) ? path : "";
}

__typeof__(file_read) __real_file_read, __wrap_file_read;
char *__wrap_file_read(const char *path, size_t most_bytes, size_t *size, Problem *problem) {
    return __real_file_read(confined(path), most_bytes, size, problem);
}

__typeof__(crg_stream_open) __real_crg_stream_open, __wrap_crg_stream_open;
bool __wrap_crg_stream_open(CrgStream *stream, const char *path, Problem *problem) {
    return __real_crg_stream_open(stream, confined(path), problem);
}

__typeof__(file_write) __wrap_file_write;
bool __wrap_file_write(const char *path, const char *contents, size_t size, Problem *problem) {
    (void)path, (void)contents, (void)size, (void)problem;
    return true;
}

static void on_slow_input(int number) {
    (void)number;
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    signal(SIGPROF, on_slow_input);
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = MOST_CPU_SECONDS}, NULL);
    harness_named(getenv("FUZZ_PARSER"))((Bytes){data, size});
    setitimer(ITIMER_PROF, &(struct itimerval){0}, NULL);
    return 0;
}
