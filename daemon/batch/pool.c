#include "batch/pool.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t process; // 0 if the place is free
    FILE *answer;
    size_t job;
} Worker;

static bool start(const Jobs *jobs, size_t job, Worker *worker) {
    FILE *answer = fdopen(memfd_create("result", MFD_CLOEXEC), "w+");
    pid_t parent = getpid(), process = answer && fflush(NULL) == 0 ? fork() : -1;
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        _exit(getppid() != parent ||
              json_dumpf(jobs->work(jobs->context, job), answer, JSON_COMPACT) != 0 ||
              fflush(NULL) != 0);
    }
    if (process > 0)
        *worker = (Worker){process, answer, job};
    else if (answer)
        fclose(answer);
    return process > 0;
}

static bool finish(const Jobs *jobs, Worker *worker, int status) {
    json_t *result = status == 0 && fseek(worker->answer, 0, SEEK_SET) == 0
                         ? json_loadf(worker->answer, 0, NULL)
                         : NULL;
    fclose(worker->answer);
    worker->process = 0;
    return jobs->take(jobs->context, worker->job, result,
                      WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the run gave no result");
}

static int processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

bool pool_run(const Jobs *jobs, const json_t *results, int width, Problem *problem) {
    width = width > 0 ? width : processors();
    Worker *workers = calloc((size_t)width, sizeof *workers);
    if (!workers)
        abort();
    bool ok = true;
    int busy = 0, vacant = 0;
    for (size_t next = 0; busy > 0 || (ok && next < json_array_size(results));) {
        if (ok && busy < width && next < json_array_size(results)) {
            while (workers[vacant].process)
                vacant = (vacant + 1) % width;
            if (json_is_null(json_array_get(results, next))) {
                ok = start(jobs, next, &workers[vacant]) ||
                     problem_set(problem, "cannot start a run: %s", strerror(errno));
                busy += ok;
            }
            next++;
            continue;
        }
        int status = 0;
        pid_t ended = wait(&status);
        if (ended < 0) {
            ok = problem_set(problem, "cannot wait for a run: %s", strerror(errno));
            break;
        }
        for (int i = 0; i < width; i++) {
            if (workers[i].process == ended) {
                ok &= finish(jobs, &workers[i], status);
                busy--;
            }
        }
    }
    free(workers);
    return ok;
}
