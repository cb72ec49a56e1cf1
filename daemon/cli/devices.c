// `trackrod devices`: what is attached, and what Trackrod makes of it. It opens nothing.
#include "cli/commands.h"
#include "cli/survey.h"

static void print_profile(const Profile *profile) {
    static const char *const sureness[] = {"your own", "from a real device's dump",
                                           "from drivers and other programs", "partly inferred"};
    Problem words;
    uint64_t bound = profile_actions(profile);
    problem_set(&words, "%s, %s", profile->source.chars,
                profile->named ? "in the rig file" : sureness[profile->parameters.confidence]);
    profile_caveats(profile, &words);
    printf("  profile  %s\n", words.text);
    problem_set(&words, "%s", bound ? "" : "nothing yet");
    actions_describe(bound, &words);
    printf("  gives    %s\n", words.text);
}

static bool print_controller(const Node *node, const Profile *profile) {
    printf("%s\n  is       %s, usb_id %04x:%04x", node->name, node->path, node->id >> 16,
           node->id & 0xFFFF);
    if (*node->serial || *node->port)
        printf(", serial %s", *node->serial ? node->serial : node->port);
    if (*node->driver)
        printf(", driver %s", node->driver);
    printf("%s\n", node_has(node, EV_FF, FF_CONSTANT) ? ", force feedback"
                   : node_has(node, EV_FF, FF_RUMBLE) ? ", rumble"
                                                      : "");
    if (profile)
        print_profile(profile);
    else
        printf("  profile  none; `trackrod calibrate` sets it up\n");
    Problem problem;
    bool permitted = node_permits(node, &problem);
    printf("  access   %s\n\n", permitted ? "ok" : problem.text);
    return permitted;
}

int command_devices(int count, char **argument) {
    Problem problem;
    Survey *survey = survey_take(count, argument, false, &problem);
    if (!survey)
        return fail(EXIT_BAD_INPUT, &problem);
    int shown = 0, status = EXIT_DONE;
    for (int i = 0; i < survey->nodes; i++) {
        shown += survey_concerns(survey, i);
        if (survey_concerns(survey, i) && !print_controller(&survey->node[i], survey->profile[i]))
            status = EXIT_FAILED;
    }
    if (shown == 0)
        printf("No wheel, pedals or gamepad is attached.\n");
    for (int i = 0; i < survey->profiles.named; i++)
        if (!(survey->attached >> i & 1U))
            printf("%s, of %s, is not attached.\n", survey->profiles.profile[i].source.chars,
                   survey->path);
    for (const Node *node = survey->node; node < survey->node + survey->nodes; node++)
        if (node_types_or_points(node) && !survey->profile[node - survey->node])
            printf("Used only if the rig file names it: %s, usb_id %04x:%04x\n", node->name,
                   node->id >> 16, node->id & 0xFFFF);
    survey_free(survey);
    return status;
}
