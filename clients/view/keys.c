#include "keys.h"

#include "signals.h"
#include "stick_law.h"

const char *const key_help[KEY_HELP_LINES][2] = {
    {"Up, Down or W, S", "throttle, brake"},
    {"Left, Right or A, D", "steer"},
    {"Space", "handbrake"},
    {"R", "reverse, or forward again"},
    {"Enter", "back onto the road"},
    {"Backspace", "back to the start"},
    {"P", "autopilot on or off"},
    {"C, or 1 to 4", "cockpit, chase, trackside, free"},
    {"I, J, K, L, Page Up, Down", "move the free camera; drag to look"},
    {"U", "km/h or mph"},
    {"M", "mute"},
    {"Tab", "hide the instruments"},
    {"F11", "full screen"},
    {"H, Esc", "this help, quit"},
};

typedef enum { THROTTLE, BRAKE, STEER_LEFT, STEER_RIGHT, HANDBRAKE, CONTROLS } Control;

// By position, so that they lie together on any layout.
static const SDL_Scancode binding[][CONTROLS] = {
    {SDL_SCANCODE_UP, SDL_SCANCODE_DOWN, SDL_SCANCODE_LEFT, SDL_SCANCODE_RIGHT, SDL_SCANCODE_SPACE},
    {SDL_SCANCODE_W, SDL_SCANCODE_S, SDL_SCANCODE_A, SDL_SCANCODE_D, SDL_SCANCODE_SPACE}};

static const double linger = 0.5; // s after the last key, in which pedals and rim go back
static const double press_time = 0.3, release_time = 0.12, steer_time = 0.45,
                    centre_time = 0.2; // s

static void let_go(Keys *keys) {
    *keys = (Keys){.reverse = keys->reverse};
}

static void command(Keys *keys, SDL_Keycode key, TrackrodClient *client) {
    if (key == SDLK_r) {
        keys->reverse = !keys->reverse;
        keys->tapped |= 1U << (COUNT(binding) * CONTROLS); // of no control: it only takes hold
    } else if (key == SDLK_BACKSPACE) {
        keys->reverse = false;
        trackrod_send(client, json_pack("{ss}", "cmd", "reset"));
    } else if (key == SDLK_RETURN) {
        keys->reverse = false;
        trackrod_send(client,
                      json_pack("{sssfsi}", "cmd", "teleport", "distance",
                                clamp(trackrod_signal(client, "lap_distance", 0), -1e7, 1e7),
                                "speed", 0));
    } else if (key == SDLK_p) {
        *keys = (Keys){0};
        trackrod_send(client, json_pack("{sssb}", "cmd", "autopilot", "on",
                                        trackrod_signal(client, "owner", 0) != OWNER_AUTOPILOT));
    }
}

void keys_handle(Keys *keys, const SDL_Event *event, TrackrodClient *client) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_FOCUS_LOST)
        let_go(keys);
    if ((event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) || event->key.repeat)
        return;
    // A desktop's shortcut is not meant for the car.
    bool down =
        event->type == SDL_KEYDOWN && !(event->key.keysym.mod & (KMOD_CTRL | KMOD_ALT | KMOD_GUI));
    for (int i = 0; i < COUNT(binding) * CONTROLS; i++) {
        if (binding[i / CONTROLS][i % CONTROLS] != event->key.keysym.scancode)
            continue;
        keys->held = down ? keys->held | 1U << i : keys->held & ~(1U << i);
        keys->tapped |= (unsigned)down << i;
    }
    if (down)
        command(keys, event->key.keysym.sym, client);
}

static int is_down(const Keys *keys, Control control) {
    return ((keys->held | keys->tapped) & (1U | 1U << CONTROLS) << control) != 0;
}

static double towards(double value, double target, double dt, double out_time, double back_time) {
    double step = dt / (target == 0 || target * value < 0 ? back_time : out_time);
    return clamp(target, value - step, value + step);
}

void keys_drive(Keys *keys, const CarModel *model, TrackrodClient *client, double dt) {
    double steer = trackrod_signal(client, "steer", 0),
           speed = trackrod_signal(client, "ground_speed", 0);
    if (keys->grip <= 0)
        keys->rim = steer;
    keys->grip = keys->held | keys->tapped ? linger : keys->grip - dt;
    if (keys->grip <= 0 || !isfinite(steer + speed)) {
        let_go(keys);
        return;
    }
    keys->throttle = towards(keys->throttle, is_down(keys, THROTTLE), dt, press_time, release_time);
    keys->brake = towards(keys->brake, is_down(keys, BRAKE), dt, press_time, release_time);
    keys->stick = towards(keys->stick, is_down(keys, STEER_LEFT) - is_down(keys, STEER_RIGHT), dt,
                          steer_time, centre_time);
    StickLaw law = {model->hub[0].x - model->hub[2].x, model->steering_ratio, model->lock};
    keys->rim = stick_law_rim(law, keys->stick, speed, keys->rim, dt);
    trackrod_send(client,
                  json_pack("{sssfsfsfsiss}", "cmd", "input", "steer", keys->rim, "throttle",
                            keys->throttle, "brake", keys->brake, "handbrake",
                            is_down(keys, HANDBRAKE), "selector", keys->reverse ? "R" : "D"));
    keys->tapped = 0;
}
