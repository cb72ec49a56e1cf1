// The devices that a rig names, then the profiles by which others are recognised.
#pragma once

#include "evdev/nodes.h"
#include "setup.h"

typedef struct {
    Profile *profile;
    int count, named; // the first `named` are the rig's
} Profiles;

bool profiles_load(const Document *rig, Profiles *profiles, Problem *problem);
void profiles_free(Profiles *profiles);

// One file or name.
bool profile_load(const char *reference, Profile *profile, Problem *problem);

// The profile that fits best, or NULL. `taken` has a bit for each named one that is in use already.
const Profile *profiles_match(const Profiles *profiles, const Node *node, unsigned taken);

// What keeps a device from its full use, as phrases that each begin with "; ".
void profile_caveats(const Profile *profile, Problem *words);

// Appends the names of the actions, each once.
void actions_describe(uint64_t actions, Problem *words);
