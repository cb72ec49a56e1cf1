#include "usage/usage.h"

#include <string.h>

const UsageCommand *usage_command(const Usage *usage, const char *name) {
    for (const UsageCommand *command = usage->commands; command && command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

const UsageOption *usage_next_option(const UsageOption *option, unsigned scope) {
    for (; option && option->name; option++)
        if (!option->scope || option->scope & scope)
            return option;
    return NULL;
}

void usage_getopt_table(const UsageOption *options, unsigned scope,
                        struct option table[MOST_OPTIONS + 1]) {
    for (const UsageOption *at = options; (at = usage_next_option(at, scope)); at++)
        *table++ = (struct option){at->name, at->value ? required_argument : no_argument, NULL,
                                   FIRST_OPTION + (int)(at - options)};
    *table = (struct option){0};
}

static bool has(const char *option, int count, char **argument) {
    for (int i = 1; i < count && strcmp(argument[i], "--") != 0; i++)
        if (strcmp(argument[i], option) == 0)
            return true;
    return false;
}

bool usage_answer(const Usage *usage, int count, char **argument) {
    if (count > 2 && strcmp(argument[1], "--complete") == 0) {
        usage_complete(usage, count - 2, argument + 2);
    } else if (has("--help", count, argument) || has("-h", count, argument)) {
        const UsageCommand *command = usage_command(usage, argument[1]);
        usage_print_help(usage, command && command->run ? command : NULL, stdout);
    } else if (has("--version", count, argument)) {
        printf("%s " TRACKROD_VERSION "\n", usage->name);
    } else if (count == 2 && strcmp(argument[1], "--manual") == 0) {
        usage_print_manual(usage);
    } else {
        return false;
    }
    return true;
}
