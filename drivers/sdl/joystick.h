// Shared between the module's two files.
#pragma once

#include "sdl/module.h"

#include <SDL.h>

enum { MOST_BUTTONS = 256 };

typedef struct {
    Device node;
    SDL_Joystick *joystick;
    SDL_GameController *pad; // NULL for a plain joystick
    SDL_Haptic *haptic;
    int effect;                              // the constant force
    int axis[ABS_CNT], button[MOST_BUTTONS]; // as last reported
} Joystick;

// SDL's haptics have no lock of their own, so one lock covers every call.
void sdl_lock(void);
void sdl_unlock(void);

bool haptic_upload(void *self, struct ff_effect *effect);
bool haptic_send(void *self, int code, int value);
void haptic_erase(void *self, int id);
