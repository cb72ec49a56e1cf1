// A program's command line as tables. They give getopt's table, --help, the manual page and the
// shell's completion. Each list ends with an empty row, and `backticks` mark what is typed.
#pragma once

#include <getopt.h>
#include <stdbool.h>
#include <stdio.h>

// `offers` is what completion proposes, as "a|b|c". There @file stands for any file, and another
// @noun for what the program's `offer_names` finds.
typedef struct {
    const char *name, *value; // no value makes it a switch
    const char *offers, *meaning;
    unsigned scope; // where commands share a list: bits of those that take it, or 0 for all
} UsageOption;

typedef struct {
    const char *name, *arguments, *offers, *summary;
    int (*run)(int count, char **argument); // such a command has a --help of its own
    const UsageOption *options;
    unsigned scope;
    const char *note;
} UsageCommand;

// For the manual page only. A row without a heading continues the section.
typedef struct {
    const char *heading, *term, *text;
} UsageRemark;

typedef struct Completion Completion;

typedef struct {
    const char *name, *purpose, *arguments, *summary, *note;
    const UsageOption *options;
    const UsageCommand *commands;
    const UsageRemark *remarks;
    void (*offer_names)(const char *noun, Completion *completion);
} Usage;

// Answers --help, --version, --manual and --complete, and says whether it did.
bool usage_answer(const Usage *usage, int count, char **argument);

// `command` may be NULL, for the whole program.
void usage_print_help(const Usage *usage, const UsageCommand *command, FILE *out);
void usage_print_manual(const Usage *usage);

// Prints what may stand for the last word: a line each, with any meaning after a tab. The line
// ":files" leaves it to the shell.
void usage_complete(const Usage *usage, int count, char **word);
void usage_offer(Completion *completion, const char *word);

const UsageCommand *usage_command(const Usage *usage, const char *name);

// The first option from `option` on that is in this scope, or NULL.
const UsageOption *usage_next_option(const UsageOption *option, unsigned scope);

// With this table, getopt returns FIRST_OPTION plus the option's row.
enum { FIRST_OPTION = 256, MOST_OPTIONS = 40 };
void usage_getopt_table(const UsageOption *options, unsigned scope,
                        struct option table[MOST_OPTIONS + 1]);

// What every client has.
#define USAGE_CONTROL \
    { \
        "control", "EP", "", \
            .meaning = "The daemon's control socket (or `TRACKROD_CONTROL`), if not the default" \
    }
#define USAGE_KEY \
    { \
        "key", "FILE", "@file", \
            .meaning = \
                "From `trackrod keys` (or `TRACKROD_KEY`), for a daemon on another computer" \
    }
