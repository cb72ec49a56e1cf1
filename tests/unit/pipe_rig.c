#include "pipe_rig.h"

#include "live/realtime.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

static void describe(void *self, InputSink *sink, void *context) {
    (void)self;
    for (int code = 0; code < ABS_HAT0X; code++)
        sink(context, EV_ABS, code, &(struct input_absinfo){32768, .maximum = 65535});
}

static bool read_events(void *self, EventSink *sink, void *context) {
    struct input_event event[16];
    ssize_t size = 0;
    while ((size = read(((PipeDevice *)self)->ends[0], event, sizeof event)) > 0)
        for (size_t i = 0; i < (size_t)size / sizeof *event; i++)
            sink(context, &event[i]);
    return size < 0 && errno == EAGAIN;
}

static bool send_event(void *self, int code, int value) {
    (void)code, (void)value;
    while (((PipeDevice *)self)->stalled)
        poll(NULL, 0, 1);
    return true;
}

static bool upload(void *self, struct ff_effect *effect) {
    PipeDevice *device = self;
    if (effect->type != FF_CONSTANT || !send_event(self, 0, 0))
        return false;
    device->effects += effect->id < 0;
    effect->id = 0;
    device->level = effect->u.constant.level;
    if (device->on_level)
        device->on_level(effect->u.constant.level);
    return true;
}

static void erase(void *self, int id) {
    (void)id;
    ((PipeDevice *)self)->effects--;
}

static void *serve(void *self) {
    static const DeviceCalls calls = {describe, read_events, upload, send_event, erase, NULL};
    PipeDevice *device = self;
    const Profile *profile = &device->rig->profiles.profile[device->index];
    Device handle = {&calls, device, device->ends[0]};
    Mapping mapping;
    mapping_start(&mapping, profile, profile->parameters.rotation);
    port_describe(handle, &mapping);
    if (device->priority > 0)
        realtime_schedule(pthread_self(), device->priority);
    port_serve(&device->rig->links, &device->rig->links.port[device->index], handle, &mapping);
    device->served = true;
    return NULL;
}

void pipe_plug(PipeDevice *device, PipeRig *rig, int index) {
    device->rig = rig;
    device->index = index;
    if (pipe2(device->ends, O_NONBLOCK) != 0)
        abort();
    device->thread = thread_start("pipe", serve, device);
}

void pipe_send(const PipeDevice *device, int code, int value) {
    struct input_event frame[] = {{.type = EV_ABS, .code = code, .value = value}, {.type = EV_SYN}};
    if (write(device->ends[1], frame, sizeof frame) != sizeof frame)
        abort();
}

void pipe_unplug(PipeDevice *device) {
    close(device->ends[1]);
    pthread_join(device->thread, NULL);
    close(device->ends[0]);
}

void pipe_rig_start(PipeRig *rig, Setup *setup) {
    Problem problem;
    rig->setup = setup;
    if (!profiles_load(&setup->document, &rig->profiles, &problem))
        abort();
    links_open(&rig->links);
    tick_init(&rig->loop.tick, &rig->links, setup, &rig->profiles);
    loop_start(&rig->loop);
}

void pipe_rig_stop(PipeRig *rig) {
    rig->links.stopping = true;
    loop_join(&rig->loop);
    profiles_free(&rig->profiles);
    setup_free(rig->setup);
}
