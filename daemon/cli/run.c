// `trackrod run`: the daemon's life, from start to stop.
#include "cli/commands.h"
#include "cli/options.h"
#include "devices/finder.h"
#include "live/loop.h"
#include "live/realtime.h"
#include "motion/output.h"
#include "plugin.h"
#include "service/log.h"
#include "service/service.h"
#include "stop_signals.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct {
    Links links;
    Service service;
    Loop loop;
    Finder finder;
    Output output;
    Profiles profiles;
    Plugin plugin;
} Daemon;

static void raise_privileges(Daemon *daemon, const RealtimeParameters *wanted) {
    enum { ANY_CPU = -2 };
    Privileges *got = &daemon->service.privileges;
    got->fifo = wanted->priority > 0 && realtime_schedule(daemon->loop.thread, wanted->priority);
    got->cpu = wanted->cpu == ANY_CPU ? -1 : realtime_pin(daemon->loop.thread, wanted->cpu);
    if (got->fifo)
        publisher_follow(&daemon->service.publisher, wanted->priority, got->cpu);
    bool lacks_fifo = wanted->priority > 0 && !got->fifo;
    bool lacks_lock = wanted->lock_memory && !got->memory_locked;
    bool lacks_cpu = wanted->cpu != ANY_CPU && got->cpu < 0;
    if (lacks_fifo || lacks_lock || lacks_cpu)
        log_line("not permitted:%s%s%s running without, so ticks may be late (docs/service.md has "
                 "the remedy)",
                 lacks_fifo ? " real-time priority;" : "", lacks_lock ? " locked memory;" : "",
                 lacks_cpu ? " that processor;" : "");
}

static void prepare_tick(Daemon *daemon, const Options *options) {
    Service *service = &daemon->service;
    Tick *tick = &daemon->loop.tick;
    tick_init(tick, &daemon->links, service->setup, &daemon->profiles);
    if (service_was_disarmed(service))
        safety_disarm(&tick->safety);
    bool has_controller = controller_is_given(&service->setup->rig->controller);
    if (has_controller && options->lockstep)
        log_line("controller: not used in lock-step; the platform moves only in the signals");
    else if (has_controller)
        tick_use_controller(tick);
    tick->plugin = daemon->plugin;
    tick->recorder = service->recorder;
    tick->last_tick = isnan(options->duration)
                          ? 0
                          : llround(fmax(options->duration * service->setup->rig->rate, 1));
    tick->lockstep = tick->standing = options->lockstep;
    service->lockstep = options->lockstep ? tick : NULL;
    recorder_start(tick->recorder, service->setup, &tick->session);
}

// Returns false if a thread is stuck and still uses the daemon.
static bool live(Daemon *daemon, const Options *options) {
    Service *service = &daemon->service;
    const Setup *setup = service->setup;
    const Rig *rig = setup->rig;
    prepare_tick(daemon, options);
    can_start(&service->can, &daemon->links);
    if (!options->lockstep) {
        publisher_start(&service->publisher);
        loop_start(&daemon->loop);
        finder_start(&daemon->finder, &daemon->links, &daemon->profiles,
                     rig->realtime.priority - 1);
        output_start(&daemon->output, &daemon->links, &setup->model->platform,
                     rig->realtime.priority - 1);
        raise_privileges(daemon, &rig->realtime);
    }
    log_line("%s on %s at %d Hz; state %s, events %s, control %s",
             document_source(&setup->document, "vehicle"),
             document_source(&setup->document, "track"), rig->rate, service->sockets.state.endpoint,
             service->sockets.events.endpoint, service->sockets.control.endpoint);

    service_run(service);

    if (!options->lockstep) {
        loop_join(&daemon->loop);
        publisher_join(&service->publisher);
    }
    service_finish(service);
    bool released = options->lockstep || finder_join(&daemon->finder);
    released &= output_join(&daemon->output);
    log_line("stopped after %lld ticks with %lld overruns%s",
             (long long)daemon->loop.tick.session.state.tick,
             (long long)daemon->links.timing.overruns,
             released ? "" : "; a device does not respond");
    return can_join(&service->can) && released;
}

int command_run(int count, char **argument) {
    static Daemon daemon;
    Options options;
    Problem problem;
    Service *service = &daemon.service;
    service->links = &daemon.links;
    service->setup = options_read(FOR_RUN, count, argument, &options, &problem);
    if (!service->setup || !plugin_load_for(service->setup, &daemon.plugin, &problem) ||
        !profiles_load(&service->setup->document, &daemon.profiles, &problem) ||
        !controller_load(&service->setup->document, &service->setup->model->platform,
                         &daemon.output.controller, &problem) ||
        !can_load(&service->can, &service->setup->document, &problem)) {
        setup_free(service->setup);
        return fail(EXIT_BAD_INPUT, &problem);
    }
    stop_signals();
    links_open(&daemon.links);
    service->privileges.memory_locked =
        !options.lockstep && service->setup->rig->realtime.lock_memory && realtime_lock_memory();
    // Before ZeroMQ starts its thread: an emergency stop passes through that and through this one.
    if (!options.lockstep && service->setup->rig->realtime.priority > 0)
        realtime_favour();

    bool opened =
        service_open(service, &problem) &&
        (!options.record ||
         (service->recorder = recorder_open(options.record, !options.lockstep, &problem)));
    bool released = !opened || live(&daemon, &options);
    bool recorded = recorder_close(service->recorder, &problem);
    if (!service_close(service) || !released)
        _exit(EXIT_FAILED);
    profiles_free(&daemon.profiles);
    can_free(&service->can);
    setup_free(service->setup);
    return opened && recorded ? EXIT_DONE : fail(opened ? EXIT_FAILED : EXIT_BAD_INPUT, &problem);
}
