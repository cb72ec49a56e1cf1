// Shared between the module's files.
#pragma once

#include "sdl/module.h"

#include <SDL.h>

enum { MOST_BUTTONS = 256 };

typedef struct Joystick {
    struct Joystick *next;
    Device node;
    char path[32];
    bool is_pad;
    bool reopened; // so a button may have changed without an event
    SDL_Joystick *joystick;
    SDL_GameController *pad; // NULL for a plain joystick
    SDL_Haptic *haptic;
    int effect;                              // the constant force
    int axis[ABS_CNT], button[MOST_BUTTONS]; // as last reported
} Joystick;

// SDL's haptics have no lock of their own, so one lock covers every call.
void sdl_lock(void);
void sdl_unlock(void);

// These need the lock. One that could not be added must be removed too; SDL has the reason.
bool library_add(Joystick *stick);
void library_remove(Joystick *stick);

bool haptic_upload(void *self, struct ff_effect *effect);
bool haptic_send(void *self, int code, int value);
void haptic_erase(void *self, int id);
