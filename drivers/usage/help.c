// --help, folded for a terminal.
#include "usage/usage.h"

#include <string.h>

enum { WIDTH = 80, OPTION_MARGIN = 22, COMMAND_MARGIN = 28, NAME_MARGIN = 14 };

// Goes on from `column`, and ends the line.
static void fold(FILE *out, const char *text, int column, int margin) {
    for (int gap = column < margin ? margin - column : 0; *text; gap = 1) {
        int length = (int)strcspn(text, " ");
        if (column + gap + length >= WIDTH) {
            fputc('\n', out);
            column = 0;
            gap = margin;
        }
        column += fprintf(out, "%*s%.*s", gap, "", length, text);
        text += length + (text[length] == ' ');
    }
    fputc('\n', out);
}

static void print_entry(FILE *out, const char *dashes, const char *name, const char *value,
                        const char *meaning, int margin) {
    int column = fprintf(out, "  %s%s%s%s", dashes, name, *value ? " " : "", value);
    if (column + 2 > margin) {
        fputc('\n', out);
        column = 0;
    }
    fold(out, meaning, column, margin);
}

static void print_options(FILE *out, const UsageOption *options, unsigned scope) {
    if (options)
        fputc('\n', out);
    for (const UsageOption *at = options; (at = usage_next_option(at, scope)); at++)
        print_entry(out, "--", at->name, at->value ? at->value : "", at->meaning, OPTION_MARGIN);
}

static void print_commands(FILE *out, const UsageCommand *commands) {
    if (commands)
        fputc('\n', out);
    for (const UsageCommand *at = commands; at && at->name; at++)
        print_entry(out, "", at->name, at->run ? "" : at->arguments, at->summary,
                    at->run ? NAME_MARGIN : COMMAND_MARGIN);
}

void usage_print_help(const Usage *usage, const UsageCommand *command, FILE *out) {
    if (command) {
        fprintf(out, "Usage: %s %s %s\n", usage->name, command->name, command->arguments);
        fold(out, command->summary, 0, 0);
        print_options(out, command->options, command->scope);
    } else {
        fprintf(out, "Usage: %s %s\n", usage->name, usage->arguments);
        fold(out, usage->summary, 0, 0);
        print_commands(out, usage->commands);
        print_options(out, usage->options, 0);
    }
    const char *note = command ? command->note : usage->note;
    if (note) {
        fputc('\n', out);
        fold(out, note, 0, 0);
    }
}
