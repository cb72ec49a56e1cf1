// The shell's completion. The scripts in shells/ only pass the words here.
#include "usage/usage.h"
#include "words.h"

#include <string.h>

struct Completion {
    const Usage *usage;
    const char *word, *typed; // the last word, and the part of it that follows any "--option="
    bool offered;
};

static void offer(Completion *completion, const char *word, const char *meaning) {
    if (strncmp(word, completion->typed, strlen(completion->typed)) != 0 || strpbrk(word, "\t\n"))
        return;
    printf("%.*s%s%s%s\n", (int)(completion->typed - completion->word), completion->word, word,
           *meaning ? "\t" : "", meaning);
    completion->offered = true;
}

void usage_offer(Completion *completion, const char *word) {
    offer(completion, word, "");
}

// Files come only where nothing else fits, or they would bury the names.
static void offer_list(Completion *completion, const char *offers) {
    int length = 0;
    const char *at = NULL;
    for (int i = 0; (at = word_at(offers, i, &length)) && length; i++) {
        char word[64];
        snprintf(word, sizeof word, "%.*s", length, at);
        if (*word != '@')
            usage_offer(completion, word);
        else if (strcmp(word, "@file") != 0)
            completion->usage->offer_names(word + 1, completion);
    }
    if (!completion->offered && word_index(offers, "@file") >= 0)
        puts(":files");
}

static void offer_options(Completion *completion, const UsageOption *options, unsigned scope) {
    for (const UsageOption *at = options; (at = usage_next_option(at, scope)); at++) {
        char word[64];
        snprintf(word, sizeof word, "--%s", at->name);
        offer(completion, word, at->meaning);
    }
    offer(completion, "--help", "Print a summary");
}

// The option that a word such as --name or --name=value gives, if it takes a value.
static const UsageOption *valued(const UsageOption *options, unsigned scope, const char *word) {
    size_t length = strcspn(word, "=");
    for (const UsageOption *at = options; (at = usage_next_option(at, scope)); at++)
        if (at->value && length == strlen(at->name) + 2 && strncmp(word, "--", 2) == 0 &&
            strncmp(word + 2, at->name, length - 2) == 0)
            return at;
    return NULL;
}

void usage_complete(const Usage *usage, int count, char **word) {
    const char *last = word[count - 1];
    Completion completion = {usage, last, last, false};
    const UsageCommand *command = NULL;
    const UsageOption *options = usage->options, *awaited = NULL;
    unsigned scope = 0;
    for (int i = 0; i < count - 1; i++) {
        if (!awaited && !command && (command = usage_command(usage, word[i])) && command->run) {
            options = command->options;
            scope = command->scope;
        }
        awaited = awaited || strchr(word[i], '=') ? NULL : valued(options, scope, word[i]);
    }
    if (!awaited && strchr(last, '=') && (awaited = valued(options, scope, last)))
        completion.typed = strchr(last, '=') + 1;
    if (awaited)
        offer_list(&completion, awaited->offers);
    else if (*last == '-' || !usage->commands)
        offer_options(&completion, options, scope);
    else if (command)
        offer_list(&completion, command->offers);
    else
        for (command = usage->commands; command->name; command++)
            offer(&completion, command->name, command->summary);
}
