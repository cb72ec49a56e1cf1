// `trackrod run`: the daemon's life, from start to stop.
#include "cli/commands.h"
#include "cli/options.h"
#include "devices/finder.h"
#include "live/loop.h"
#include "live/realtime.h"
#include "service/log.h"
#include "service/service.h"

#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

typedef struct {
    Links links;
    Service service;
    Loop loop;
    Finder finder;
    Profiles profiles;
} Daemon;

// Before any thread starts, so that all inherit the mask.
static int catch_signals(void) {
    sigset_t stopping;
    sigemptyset(&stopping);
    sigaddset(&stopping, SIGINT);
    sigaddset(&stopping, SIGTERM);
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) // unless under nohup
        sigaddset(&stopping, SIGHUP);
    sigprocmask(SIG_BLOCK, &stopping, NULL);
    signal(SIGPIPE, SIG_IGN);
    return signalfd(-1, &stopping, SFD_CLOEXEC);
}

static void raise_privileges(Daemon *daemon, const RealtimeParameters *wanted) {
    enum { ANY_CPU = -2 };
    Privileges *got = &daemon->service.privileges;
    got->fifo = wanted->priority > 0 && realtime_schedule(daemon->loop.thread, wanted->priority);
    got->cpu = wanted->cpu == ANY_CPU ? -1 : realtime_pin(daemon->loop.thread, wanted->cpu);
    bool lacks_fifo = wanted->priority > 0 && !got->fifo;
    bool lacks_lock = wanted->lock_memory && !got->memory_locked;
    bool lacks_cpu = wanted->cpu != ANY_CPU && got->cpu < 0;
    if (lacks_fifo || lacks_lock || lacks_cpu)
        log_line("not permitted:%s%s%s running without, so ticks may be late (docs/service.md has "
                 "the remedy)",
                 lacks_fifo ? " real-time priority;" : "", lacks_lock ? " locked memory;" : "",
                 lacks_cpu ? " that processor;" : "");
}

// Returns false if a thread is stuck and still uses the daemon.
static bool live(Daemon *daemon, double duration, int signals) {
    Service *service = &daemon->service;
    const Setup *setup = service->setup;
    const Rig *rig = setup->rig;
    tick_init(&daemon->loop.tick, &daemon->links, setup, &daemon->profiles);
    if (service_was_disarmed(service))
        safety_disarm(&daemon->loop.tick.safety);
    daemon->loop.last_tick = isnan(duration) ? 0 : llround(fmax(duration * rig->rate, 1));
    loop_start(&daemon->loop);
    finder_start(&daemon->finder, &daemon->links, &daemon->profiles, rig->realtime.priority - 1);
    raise_privileges(daemon, &rig->realtime);
    log_line("%s on %s at %d Hz; state %s, events %s, control %s",
             document_source(&setup->document, "vehicle"),
             document_source(&setup->document, "track"), rig->rate, service->state.endpoint,
             service->events.endpoint, service->control.endpoint);

    service_run(service, signals);

    loop_join(&daemon->loop);
    bool released = finder_join(&daemon->finder);
    log_line("stopped after %lld ticks with %lld overruns%s",
             (long long)daemon->loop.tick.state.tick, (long long)daemon->links.timing.overruns,
             released ? "" : "; a device does not respond");
    return released;
}

int command_run(int count, char **argument) {
    static Daemon daemon;
    Options options;
    Problem problem;
    Service *service = &daemon.service;
    service->links = &daemon.links;
    service->setup = options_read(FOR_RUN, count, argument, &options, &problem);
    if (!service->setup || !profiles_load(&service->setup->document, &daemon.profiles, &problem)) {
        setup_free(service->setup);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    int signals = catch_signals();
    links_open(&daemon.links);
    service->privileges.memory_locked =
        service->setup->rig->realtime.lock_memory && realtime_lock_memory();

    bool opened = service_open(service, &problem);
    bool released = !opened || live(&daemon, options.duration, signals);
    if (!service_close(service) || !released)
        _exit(EXIT_FAILED);
    profiles_free(&daemon.profiles);
    setup_free(service->setup);
    return opened ? EXIT_DONE : fail(EXIT_BAD_INPUT, &problem);
}
