// The constant force goes through SDL's haptics. Dampers and rumble go to the event node beneath:
// SDL gives a damper direction 0, which silences it on some bases, and makes every rumble 65 s long
// in the kernel, so that it would outlive a stopped daemon.
#include "sdl/joystick.h"

enum { CONSTANT_ID = FF_GAIN - 1 }; // beyond any that the kernel gives out

static bool upload_constant(Joystick *stick, struct ff_effect *effect) {
    if (!stick->haptic && (SDL_WasInit(SDL_INIT_HAPTIC) || SDL_InitSubSystem(SDL_INIT_HAPTIC) == 0))
        stick->haptic = SDL_HapticOpenFromJoystick(stick->joystick);
    if (!stick->haptic)
        return false;
    SDL_HapticEffect constant = {.constant = {SDL_HAPTIC_CONSTANT,
                                              {.type = SDL_HAPTIC_STEERING_AXIS},
                                              effect->replay.length,
                                              .level = effect->u.constant.level}};
    if (effect->id >= 0)
        return SDL_HapticUpdateEffect(stick->haptic, stick->effect, &constant) == 0;
    effect->id = CONSTANT_ID;
    stick->effect = SDL_HapticNewEffect(stick->haptic, &constant);
    return stick->effect >= 0;
}

bool haptic_upload(void *self, struct ff_effect *effect) {
    Joystick *stick = self;
    if (effect->type != FF_CONSTANT)
        return stick->node.calls->upload(stick->node.self, effect);
    sdl_lock();
    bool ok = upload_constant(stick, effect);
    sdl_unlock();
    return ok;
}

bool haptic_send(void *self, int code, int value) {
    Joystick *stick = self;
    if (code != CONSTANT_ID)
        return stick->node.calls->send(stick->node.self, code, value);
    sdl_lock();
    int error = value ? SDL_HapticRunEffect(stick->haptic, stick->effect, 1)
                      : SDL_HapticStopEffect(stick->haptic, stick->effect);
    sdl_unlock();
    return error == 0;
}

void haptic_erase(void *self, int id) {
    Joystick *stick = self;
    if (id != CONSTANT_ID) {
        stick->node.calls->erase(stick->node.self, id);
        return;
    }
    sdl_lock();
    SDL_HapticDestroyEffect(stick->haptic, stick->effect);
    sdl_unlock();
}
