#include "devices/profiles.h"

#include "load/files.h"

#include <stdio.h>
#include <stdlib.h>

static Profile *grow(Profiles *profiles) {
    profiles->profile = reallocarray(profiles->profile, (size_t)++profiles->count, sizeof(Profile));
    if (!profiles->profile)
        abort();
    return &profiles->profile[profiles->count - 1];
}

bool profile_load(const char *reference, Profile *profile, Problem *problem) {
    Document document;
    document_init(&document, DeviceParameters_table());
    bool ok =
        document_read(&document, reference, problem) &&
        (profile_build(document.values, profile, problem) || document_locate(&document, problem));
    document_free(&document);
    return ok;
}

typedef struct {
    Profiles *profiles;
    Problem *problem;
    bool ok;
} Loader;

static bool add_file(void *context, const char *name, const char *path) {
    Loader *loader = context;
    Profile *profile = grow(loader->profiles);
    loader->ok = profile_load(path, profile, loader->problem);
    snprintf(profile->source.chars, TEXT_SIZE, "%s", name);
    return loader->ok;
}

static bool add_named(const Document *rig, const Slot *slot, Profiles *profiles, Problem *problem) {
    if (!document_has_set(rig, slot->key))
        return true;
    Profile *profile = grow(profiles);
    const DeviceParameters *wanted = &profile->parameters;
    bool ok =
        profile_build((const void *)((const char *)rig->values + slot->offset), profile, problem);
    if (ok && profile->ids == 0 && !*wanted->device_name.chars && !*wanted->serial.chars &&
        wanted->backend != BACKEND_GAMEPAD) {
        problem_blame(problem, slot->key,
                      "%s needs a usb_id, device_name or serial; `trackrod devices` lists them",
                      slot->key);
        return document_locate(rig, problem);
    }
    if (!ok) {
        problem_within(problem, slot->key);
        return document_locate(rig, problem);
    }
    snprintf(profile->source.chars, TEXT_SIZE, "%s", slot->key);
    profile->named = true;
    profiles->named++;
    return true;
}

bool profiles_load(const Document *rig, Profiles *profiles, Problem *problem) {
    *profiles = (Profiles){0};
    Loader loader = {profiles, problem, true};
    Slot root = slot_root(rig->table), devices;
    slot_find(&root, "devices", &devices, problem);
    for (size_t i = 0; loader.ok && i < devices.table->count; i++) {
        Slot slot = slot_child(&devices, &devices.table->rows[i]);
        loader.ok = add_named(rig, &slot, profiles, problem);
    }
    if (loader.ok && ((const Rig *)rig->values)->discover)
        named_files_visit("device", add_file, &loader);
    if (!loader.ok)
        profiles_free(profiles);
    return loader.ok;
}

void profiles_free(Profiles *profiles) {
    free(profiles->profile);
    *profiles = (Profiles){0};
}

const Profile *profiles_match(const Profiles *profiles, const Node *node, unsigned taken) {
    const Profile *best = NULL;
    int best_fit = 0;
    for (int i = 0; i < profiles->count; i++) {
        int fit =
            i < profiles->named && (taken >> i & 1U) ? 0 : node_fit(node, &profiles->profile[i]);
        if (fit > best_fit) {
            best = &profiles->profile[i];
            best_fit = fit;
        }
    }
    return best;
}

void actions_describe(uint64_t actions, Problem *words) {
    if (actions >> ACTION_FIRST_GEAR)
        actions = (actions & (action_bit(ACTION_FIRST_GEAR) - 1)) | action_bit(ACTION_FIRST_GEAR);
    for (; actions; actions &= actions - 1)
        problem_append(words, "%s%s", action_name((Action)__builtin_ctzll(actions)),
                       actions & (actions - 1) ? ", " : "");
}

void profile_caveats(const Profile *profile, Problem *words) {
    if (profile->unconfirmed) {
        problem_append(words, "; unconfirmed, and off until `trackrod calibrate`: ");
        actions_describe(profile->unconfirmed, words);
    }
    bool has_rim =
        profile->binding[ACTION_STEER].type && profile->parameters.steering == STEERING_RIM;
    if (has_rim && profile_ceiling(profile, 1) == 0)
        problem_append(words, "; no force until `trackrod calibrate` has checked its sign");
    else if (has_rim && profile->parameters.peak_torque == 0)
        problem_append(words, "; a fifth of full force, as its peak torque is unknown");
}
