// The manual page, in roff's man macros.
#include "usage/usage.h"

#include <ctype.h>
#include <string.h>

static const UsageOption everywhere[] = {
    {"help", NULL, "", .meaning = "Print a summary; so does `-h`"},
    {"version", NULL, "", .meaning = "Print the release"},
    {"manual", NULL, "", .meaning = "Print this page, for `man`"},
    {"complete", "WORD...", "",
     .meaning = "Print what the last word may become, for the shell's completion"},
    {0}};

static const UsageRemark ending[] = {
    {"EXIT STATUS", "0", "Done"},
    {NULL, "1", "A check or a run failed"},
    {NULL, "2", "Bad usage, or a bad file"},
    {"SEE ALSO", NULL, "`trackrod`(1), `trackrodctl`(1), `trackrod-view`(1), `trackrod-dash`(1)"},
    {NULL, NULL,
     "The whole manual begins at `share/doc/trackrod/README.md`, under `/usr` or "
     "another prefix."},
    {0}};

static void print_text(const char *text) {
    fputs("\\&", stdout); // or a leading dot would make a request of it
    for (bool bold = false; *text; text++) {
        if (*text == '`') {
            bold = !bold;
            fputs(bold ? "\\fB" : "\\fP", stdout);
        } else if (*text == '-') {
            fputs("\\-", stdout);
        } else if (*text == '\'' && bold) {
            fputs("\\(aq", stdout);
        } else if (*text == '~') {
            fputs("\\(ti", stdout);
        } else {
            putchar(*text);
        }
    }
}

static void print_line(const char *request, const char *text) {
    fputs(request, stdout);
    print_text(text);
    putchar('\n');
}

static void print_entry(const char *dashes, const char *name, const char *value,
                        const char *meaning) {
    fputs(".TP\n\\fB", stdout);
    print_text(dashes);
    print_text(name);
    print_line(value && *value ? "\\fR " : "\\fR", value ? value : "");
    print_line("", meaning);
}

static void print_options(const UsageOption *options, unsigned scope) {
    for (const UsageOption *at = options; (at = usage_next_option(at, scope)); at++)
        print_entry("--", at->name, at->value, at->meaning);
}

static void print_command(const Usage *usage, const UsageCommand *command) {
    if (!command->run) {
        print_entry("", command->name, command->arguments, command->summary);
        return;
    }
    printf(".SS %s %s", usage->name, command->name);
    print_line(" ", command->arguments);
    print_line("", command->summary);
    print_options(command->options, command->scope);
    if (command->note)
        print_line(".PP\n", command->note);
}

static void print_remarks(const UsageRemark *remark) {
    for (; remark->text; remark++) {
        if (remark->heading)
            printf(".SH %s\n", remark->heading);
        if (remark->term)
            print_entry("", remark->term, NULL, remark->text);
        else
            print_line(remark->heading ? "" : ".PP\n", remark->text);
    }
}

void usage_print_manual(const Usage *usage) {
    fputs(".TH ", stdout);
    for (const char *letter = usage->name; *letter; letter++)
        putchar(toupper((unsigned char)*letter));
    // Unhyphenated and unjustified, so that what is typed stays as it is typed.
    puts(" 1 \"\" \"Trackrod " TRACKROD_VERSION "\" \"Trackrod Manual\"\n.nh\n.ad l");
    printf(".SH NAME\n%s \\- %s\n", usage->name, usage->purpose);
    print_line(".SH SYNOPSIS\n.B ", usage->name);
    print_line("", usage->arguments);
    print_line(".SH DESCRIPTION\n", usage->summary);
    if (usage->note)
        print_line(".PP\n", usage->note);
    if (usage->commands)
        puts(".SH COMMANDS");
    for (const UsageCommand *command = usage->commands; command && command->name; command++)
        print_command(usage, command);
    puts(".SH OPTIONS");
    print_options(usage->options, 0);
    print_options(everywhere, 0);
    print_remarks(usage->remarks);
    print_remarks(ending);
}
