// SDL's joysticks and game controllers, as evdev events.
#include "sdl/joystick.h"

#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int open_count;

void sdl_lock(void) {
    pthread_mutex_lock(&lock);
}

void sdl_unlock(void) {
    pthread_mutex_unlock(&lock);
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
        bool vertical = code % 2;
        int value = !!(hat & (vertical ? SDL_HAT_DOWN : SDL_HAT_RIGHT)) -
                    !!(hat & (vertical ? SDL_HAT_UP : SDL_HAT_LEFT));
        *state = (struct input_absinfo){value, .minimum = -1, .maximum = 1};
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

// SDL's queue keeps every press, even one that is over before anyone looks. It is shared by all
// devices, so each takes out only its own.
static int SDLCALL relay_press(void *context, SDL_Event *event) {
    const Relay *relay = context;
    Joystick *stick = relay->stick;
    bool of_pad = event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP;
    if (!of_pad && event->type != SDL_JOYBUTTONDOWN && event->type != SDL_JOYBUTTONUP)
        return 0;
    const SDL_JoyButtonEvent *press = &event->jbutton; // a controller's event has the same form
    if (press->which != SDL_JoystickInstanceID(stick->joystick))
        return SDL_JoystickFromInstanceID(press->which) != NULL;
    if (of_pad == (stick->pad != NULL))
        relay_change(relay, EV_KEY, press->button, press->state == SDL_PRESSED,
                     &stick->button[press->button]);
    return 0;
}

static void discard(void *context, const struct input_event *event) {
    (void)context, (void)event;
}

static bool read_events(void *self, EventSink *sink, void *context) {
    Joystick *stick = self;
    if (!stick->node.calls->read(stick->node.self, discard, NULL))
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
    sdl_unlock();
    sink(context, &(struct input_event){.type = EV_SYN, .code = SYN_REPORT});
    return attached;
}

// With nothing open, SDL starts afresh. That finds a new device even where udev does not announce
// it.
static void release(Joystick *stick) {
    if (stick->haptic)
        SDL_HapticClose(stick->haptic);
    if (stick->pad)
        SDL_GameControllerClose(stick->pad);
    else if (stick->joystick)
        SDL_JoystickClose(stick->joystick);
    if (--open_count == 0)
        SDL_Quit();
    free(stick);
}

static void close_joystick(void *self) {
    Device node = ((Joystick *)self)->node;
    sdl_lock();
    release(self);
    sdl_unlock();
    node.calls->close(node.self);
}

static bool open_joystick(Joystick *stick, const char *path, bool gamepad) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_HIDAPI, "0"); // those have neither an event node nor haptics
    if (SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0)
        return false;
    SDL_JoystickUpdate();
    for (int i = 0; i < SDL_NumJoysticks(); i++) {
        const char *found = SDL_JoystickPathForIndex(i);
        if (!found || strcmp(found, path) != 0)
            continue;
        stick->pad = gamepad ? SDL_GameControllerOpen(i) : NULL;
        stick->joystick = !gamepad     ? SDL_JoystickOpen(i)
                          : stick->pad ? SDL_GameControllerGetJoystick(stick->pad)
                                       : NULL;
        return stick->joystick != NULL;
    }
    return SDL_SetError("it does not count as a joystick; use `backend: evdev`") == 0;
}

__attribute__((visibility("default"))) const char *
trackrod_sdl_wrap(Device *device, const char *path, bool gamepad) {
    static const DeviceCalls calls = {describe,    read_events,  haptic_upload,
                                      haptic_send, haptic_erase, close_joystick};
    static _Thread_local char error[256];
    Joystick *stick = calloc(1, sizeof *stick);
    if (!stick)
        return "out of memory";
    stick->node = *device;
    sdl_lock();
    open_count++;
    bool ok = open_joystick(stick, path, gamepad);
    if (ok) {
        *device = (Device){&calls, stick, device->fd};
    } else {
        SDL_strlcpy(error, SDL_GetError(), sizeof error);
        release(stick);
    }
    sdl_unlock();
    return ok ? NULL : error;
}
