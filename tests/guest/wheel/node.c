#include "node.h"

#include <err.h>
#include <fcntl.h>
#include <linux/uinput.h>
#include <unistd.h>

#define CONTROL(node, request, argument) \
    (ioctl(node, request, argument) < 0 ? err(1, #request) : (void)0)

int node_open(void) {
    int node = open("/dev/uinput", O_RDWR | O_NONBLOCK | O_CLOEXEC);
    if (node < 0)
        err(1, "/dev/uinput");
    return node;
}

void node_add(int node, int type, int code) {
    static const unsigned long request[EV_CNT] = {[EV_KEY] = UI_SET_KEYBIT,
                                                  [EV_REL] = UI_SET_RELBIT,
                                                  [EV_ABS] = UI_SET_ABSBIT,
                                                  [EV_MSC] = UI_SET_MSCBIT,
                                                  [EV_FF] = UI_SET_FFBIT};
    CONTROL(node, UI_SET_EVBIT, type);
    CONTROL(node, request[type], code);
}

void node_add_property(int node, int property) {
    CONTROL(node, UI_SET_PROPBIT, property);
}

void node_add_axis(int node, int code, struct input_absinfo range) {
    struct uinput_abs_setup setup = {(__u16)code, range};
    node_add(node, EV_ABS, code);
    CONTROL(node, UI_ABS_SETUP, &setup);
}

void node_create(int node, const char *name, struct input_id id, char *folder, size_t size) {
    struct uinput_setup setup = {.id = id, .ff_effects_max = MOTOR_SLOTS};
    snprintf(setup.name, sizeof setup.name, "%s", name);
    CONTROL(node, UI_DEV_SETUP, &setup);
    CONTROL(node, UI_DEV_CREATE, 0);
    CONTROL(node, UI_GET_SYSNAME(size), folder);
}

void node_send(int node, int type, int code, int value) {
    struct input_event frame[] = {{.type = (__u16)type, .code = (__u16)code, .value = value},
                                  {.type = EV_SYN, .code = SYN_REPORT}};
    if (write(node, frame, sizeof frame) != sizeof frame)
        err(1, "sending an event");
}

static void upload(int node, int request, Motor *motor, FILE *uploads) {
    struct uinput_ff_upload call = {.request_id = (__u32)request};
    CONTROL(node, UI_BEGIN_FF_UPLOAD, &call);
    const struct ff_effect *effect = &call.effect;
    motor->commands++;
    motor->slot[effect->id].loaded = true;
    motor->slot[effect->id].effect = *effect;
    fprintf(uploads, "%d %d %d\n", effect->type == FF_CONSTANT ? effect->u.constant.level : 0,
            effect->direction, effect->replay.length);
    CONTROL(node, UI_END_FF_UPLOAD, &call);
}

static void erase(int node, int request, Motor *motor) {
    struct uinput_ff_erase call = {.request_id = (__u32)request};
    CONTROL(node, UI_BEGIN_FF_ERASE, &call);
    motor->slot[call.effect_id] = (MotorSlot){0};
    CONTROL(node, UI_END_FF_ERASE, &call);
}

void node_serve(int node, Motor *motor, double now, FILE *uploads) {
    struct input_event event;
    while (read(node, &event, sizeof event) == sizeof event) {
        if (event.type == EV_FF)
            motor_event(motor, &event, now);
        else if (event.type == EV_UINPUT && event.code == UI_FF_UPLOAD)
            upload(node, event.value, motor, uploads);
        else if (event.type == EV_UINPUT && event.code == UI_FF_ERASE)
            erase(node, event.value, motor);
    }
}
