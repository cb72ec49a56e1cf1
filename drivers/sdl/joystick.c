// SDL's joysticks and game controllers, as evdev events.
#include "sdl/joystick.h"

static int hat_value(int hat, bool vertical) {
    return !!(hat & (vertical ? SDL_HAT_DOWN : SDL_HAT_RIGHT)) -
           !!(hat & (vertical ? SDL_HAT_UP : SDL_HAT_LEFT));
}

// Returns false if there is no such axis. Hats follow the axes, two to each.
static bool axis_state(const Joystick *stick, int code, struct input_absinfo *state) {
    *state =
        (struct input_absinfo){.minimum = SDL_JOYSTICK_AXIS_MIN, .maximum = SDL_JOYSTICK_AXIS_MAX};
    if (stick->pad) {
        if (code >= SDL_CONTROLLER_AXIS_MAX || !SDL_GameControllerHasAxis(stick->pad, code))
            return false;
        state->minimum = code >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 0 : state->minimum;
        state->value = SDL_GameControllerGetAxis(stick->pad, code);
    } else if (code < ABS_HAT0X) {
        if (code >= SDL_JoystickNumAxes(stick->joystick))
            return false;
        state->value = SDL_JoystickGetAxis(stick->joystick, code);
    } else {
        if (code > ABS_HAT3Y || (code - ABS_HAT0X) / 2 >= SDL_JoystickNumHats(stick->joystick))
            return false;
        int hat = SDL_JoystickGetHat(stick->joystick, (code - ABS_HAT0X) / 2);
        *state = (struct input_absinfo){hat_value(hat, code % 2), .minimum = -1, .maximum = 1};
    }
    return true;
}

static bool button_state(const Joystick *stick, int code, struct input_absinfo *state) {
    bool exists = stick->pad ? code < SDL_CONTROLLER_BUTTON_MAX &&
                                   SDL_GameControllerHasButton(stick->pad, code)
                             : code < SDL_JoystickNumButtons(stick->joystick);
    *state = (struct input_absinfo){.maximum = 1};
    if (exists)
        state->value = stick->pad ? SDL_GameControllerGetButton(stick->pad, code)
                                  : SDL_JoystickGetButton(stick->joystick, code);
    return exists;
}

static void describe(void *self, InputSink *sink, void *context) {
    Joystick *stick = self;
    struct input_absinfo state;
    sdl_lock();
    SDL_JoystickUpdate();
    for (int code = 0; code < MOST_BUTTONS; code++) {
        if (code < ABS_CNT && axis_state(stick, code, &state)) {
            stick->axis[code] = state.value;
            sink(context, EV_ABS, code, &state);
        }
        if (button_state(stick, code, &state)) {
            stick->button[code] = state.value;
            sink(context, EV_KEY, code, &state);
        }
    }
    sdl_unlock();
}

typedef struct {
    Joystick *stick;
    EventSink *sink;
    void *context;
} Relay;

static void relay_change(const Relay *relay, int type, int code, int value, int *last) {
    if (value != *last)
        relay->sink(
            relay->context,
            &(struct input_event){.type = (Uint16)type, .code = (Uint16)code, .value = value});
    *last = value;
}

static void relay_hat(const Relay *relay, const SDL_JoyHatEvent *hat) {
    for (int code = ABS_HAT0X + 2 * hat->hat, end = code + 2; code < end && code <= ABS_HAT3Y;
         code++)
        relay_change(relay, EV_ABS, code, hat_value(hat->value, code % 2),
                     &relay->stick->axis[code]);
}

// SDL's queue keeps every press, even one that is over before anyone looks. It is shared by all
// devices, so each takes out only its own.
static int SDLCALL relay_press(void *context, SDL_Event *event) {
    const Relay *relay = context;
    Joystick *stick = relay->stick;
    bool of_pad = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    bool of_hat = event->type == SDL_JOYHATMOTION;
    if (!of_pad && !of_hat && event->type != SDL_JOYBUTTONDOWN && event->type != SDL_JOYBUTTONUP)
        return 0;
    const SDL_JoyButtonEvent *press = &event->jbutton; // the others begin in the same way
    if (press->which != SDL_JoystickInstanceID(stick->joystick))
        return SDL_JoystickFromInstanceID(press->which) != NULL;
    if (of_hat && !stick->pad)
        relay_hat(relay, &event->jhat);
    else if (!of_hat && of_pad == (stick->pad != NULL))
        relay_change(relay, EV_KEY, press->button, press->state == SDL_PRESSED,
                     &stick->button[press->button]);
    return 0;
}

static void note_report(void *reported, const struct input_event *event) {
    (void)event;
    *(bool *)reported = true;
}

static bool read_events(void *self, EventSink *sink, void *context) {
    Joystick *stick = self;
    bool reported = false;
    if (!stick->node.calls->read(stick->node.self, note_report, &reported))
        return false;
    Relay relay = {stick, sink, context};
    struct input_absinfo state;
    sdl_lock();
    SDL_JoystickUpdate();
    // On an unplug SDL centres every axis, which would read as half throttle.
    bool attached = SDL_JoystickGetAttached(stick->joystick);
    if (attached)
        SDL_FilterEvents(relay_press, &relay);
    for (int code = 0; attached && code <= ABS_HAT3Y; code++)
        if (axis_state(stick, code, &state))
            relay_change(&relay, EV_ABS, code, state.value, &stick->axis[code]);
    for (int code = 0; attached && stick->reopened && code < MOST_BUTTONS; code++)
        if (button_state(stick, code, &state))
            relay_change(&relay, EV_KEY, code, state.value, &stick->button[code]);
    stick->reopened = false;
    sdl_unlock();
    if (reported)
        sink(context, &(struct input_event){.type = EV_SYN, .code = SYN_REPORT});
    return attached;
}

static void close_joystick(void *self) {
    Device node = ((Joystick *)self)->node;
    sdl_lock();
    library_remove(self);
    sdl_unlock();
    free(self);
    node.calls->close(node.self);
}

__attribute__((visibility("default"))) const char *
trackrod_sdl_wrap(Device *device, const char *path, bool gamepad) {
    static const DeviceCalls calls = {describe,    read_events,  haptic_upload,
                                      haptic_send, haptic_erase, close_joystick};
    static _Thread_local char error[256];
    Joystick *stick = calloc(1, sizeof *stick);
    if (!stick)
        return "out of memory";
    *stick = (Joystick){.node = *device, .is_pad = gamepad};
    SDL_strlcpy(stick->path, path, sizeof stick->path);
    sdl_lock();
    bool ok = library_add(stick);
    if (ok) {
        *device = (Device){&calls, stick, device->fd};
    } else {
        SDL_strlcpy(error, SDL_GetError(), sizeof error);
        library_remove(stick);
        free(stick);
    }
    sdl_unlock();
    return ok ? NULL : error;
}
