// The names of inputs. SDL's are numbered as evdev's would be, so that one mapping serves both.
#include "input/profile.h"

#include <ctype.h>
#include <libevdev/libevdev.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// In the order of SDL_GameControllerAxis and SDL_GameControllerButton.
#define PAD_AXES "leftx|lefty|rightx|righty|lefttrigger|righttrigger"
#define PAD_BUTTONS \
    "a|b|x|y|back|guide|start|leftstick|rightstick|leftshoulder|rightshoulder|dpup|dpdown|dpleft|" \
    "dpright"

static bool set(Binding *binding, int type, long code, long most) {
    binding->type = (uint16_t)type;
    binding->code = (uint16_t)code;
    return code >= 0 && code <= most;
}

// The number between a prefix and an ending, or -1.
static long numbered(const char *name, const char *prefix, const char *ending) {
    size_t length = strlen(prefix);
    char *end = NULL;
    if (strncmp(name, prefix, length) != 0 || !isdigit((unsigned char)name[length]))
        return -1;
    long number = strtol(name + length, &end, 10);
    return strcmp(end, ending) == 0 && number <= KEY_MAX ? number : -1;
}

static bool name_evdev(const char *name, Binding *binding) {
    int type = libevdev_event_type_from_code_name(name);
    if (type == EV_ABS || type == EV_KEY || type == EV_REL)
        return set(binding, type, libevdev_event_code_from_code_name(name),
                   type == EV_ABS ? ABS_MAX : KEY_MAX);
    return set(binding, EV_KEY, numbered(name, "", ""), KEY_MAX) ||
           set(binding, EV_ABS, numbered(name, "ABS_", ""), ABS_MAX);
}

static bool name_sdl(const char *name, Binding *binding) {
    long x = numbered(name, "HAT", "X"), y = numbered(name, "HAT", "Y");
    if (x >= 0 || y >= 0)
        return set(binding, EV_ABS, x >= 0 ? ABS_HAT0X + 2 * x : ABS_HAT0Y + 2 * y, ABS_HAT3Y);
    return set(binding, EV_ABS, numbered(name, "AXIS", ""), ABS_HAT0X - 1) ||
           set(binding, EV_KEY, numbered(name, "BUTTON", ""), KEY_MAX);
}

static bool name_gamepad(const char *name, Binding *binding) {
    return set(binding, EV_ABS, word_index(PAD_AXES, name), ABS_MAX) ||
           set(binding, EV_KEY, word_index(PAD_BUTTONS, name), KEY_MAX);
}

bool binding_parse(Backend backend, const char *text, Binding *binding, Problem *problem) {
    static const char *const example[] = {
        [BACKEND_EVDEV] = "ABS_Z, -ABS_Z, ABS_HAT0X+, KEY_W or 300, as `evtest` shows them",
        [BACKEND_SDL] = "axis2, -axis2, hat0x+ or button4",
        [BACKEND_GAMEPAD] = PAD_AXES " or " PAD_BUTTONS};
    char name[TEXT_SIZE] = "";
    bool inverted = *text == '-';
    size_t length = 0;
    for (const char *letter = text + inverted; *letter; letter++)
        name[length++] = (char)toupper((unsigned char)*letter);
    int half = length > 0 ? (name[length - 1] == '+') - (name[length - 1] == '-') : 0;
    name[length - (half != 0)] = '\0';

    bool known = backend == BACKEND_EVDEV ? name_evdev(name, binding)
                 : backend == BACKEND_SDL ? name_sdl(name, binding)
                                          : name_gamepad(name, binding);
    if (!known || (half && (inverted || binding->type == EV_KEY)))
        return problem_set(problem, "'%s' is no input; write it like %s", text, example[backend]);
    binding->from = half ? 0.5F : inverted ? 1 : 0;
    binding->to = inverted || half < 0 ? 0 : 1;
    return true;
}
