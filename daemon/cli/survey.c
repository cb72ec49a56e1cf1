#include "cli/survey.h"

#include "load/files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool read_rig(Survey *survey, const char *given, bool may_be_new, Problem *problem) {
    bool exists = given ? access(given, F_OK) == 0 : rig_default_path(survey->path);
    if (given && (exists || may_be_new))
        snprintf(survey->path, PATH_MAX, "%s%s", strpbrk(given, "/.") ? "" : "./", given);
    else if (given && !file_resolve("rig", given, NULL, survey->path, problem))
        return false;
    return access(survey->path, F_OK) != 0 || document_read(&survey->rig, survey->path, problem);
}

Survey *survey_take(int count, char **argument, bool may_be_new, Problem *problem) {
    if (count > 2 || (count == 2 && *argument[1] == '-')) {
        problem_set(problem, "unexpected argument '%s'; see trackrod %s --help",
                    argument[count - 1], argument[0]);
        return NULL;
    }
    Survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        abort();
    document_init(&survey->rig, Rig_table());
    if (!read_rig(survey, count == 2 ? argument[1] : NULL, may_be_new, problem) ||
        !profiles_load(&survey->rig, &survey->profiles, problem)) {
        survey_free(survey);
        return NULL;
    }
    survey->nodes = nodes_list(survey->node);
    for (int i = 0; i < survey->nodes; i++) {
        const Profile *profile = survey->profile[i] =
            profiles_match(&survey->profiles, &survey->node[i], survey->attached);
        if (profile && profile->named)
            survey->attached |= 1U << (profile - survey->profiles.profile);
    }
    return survey;
}

void survey_free(Survey *survey) {
    profiles_free(&survey->profiles);
    document_free(&survey->rig);
    free(survey);
}

bool node_permits(const Node *node, Problem *problem) {
    if (access(node->path, R_OK | W_OK) == 0)
        return true;
    node_explain(node, errno, problem);
    return false;
}
