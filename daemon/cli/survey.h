// What `devices`, `doctor` and `calibrate` all begin with: the rig, and what is attached.
#pragma once

#include "devices/profiles.h"

#include <limits.h>

typedef struct {
    Document rig;
    char path[PATH_MAX]; // of the rig file, which need not exist
    Profiles profiles;
    Node node[MOST_NODES];
    const Profile *profile[MOST_NODES]; // NULL where none fits
    int nodes;
    unsigned attached; // a bit for each device that the rig names
} Survey;

// The arguments are a command's: its name, and perhaps a rig file. Returns NULL with a problem.
Survey *survey_take(int count, char **argument, bool may_be_new, Problem *problem);
void survey_free(Survey *survey);

// True if the daemon would open it, or `calibrate` could set it up.
static inline bool survey_concerns(const Survey *survey, int i) {
    return survey->profile[i] || node_is_controller(&survey->node[i]);
}

// Returns false, with the fix, if this user may not read and write the node.
bool node_permits(const Node *node, Problem *problem);
