// The device profiles in the configuration folders.
#pragma once

#include "evdev/profile.h"
#include "setup.h"

typedef struct {
    Profile *profile; // the user's own come first
    int count;
} Profiles;

// `wheel` is the rig's: auto, none, or a profile's name.
bool profiles_load(const char *wheel, Profiles *profiles, Problem *problem);

// The same for a rig, with problems located in its file.
bool profiles_load_for(const Setup *setup, Profiles *profiles, Problem *problem);

void profiles_free(Profiles *profiles);
