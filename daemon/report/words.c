// What several reports say alike.
#include "report/report.h"

#include <stdlib.h>

static FILE *open_text(char **text, size_t *size) {
    FILE *out = open_memstream(text, size);
    if (!out)
        abort();
    return out;
}

char *run_title(json_t *run) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_text(&text, &size);
    const char *key = NULL;
    json_t *value = NULL;
    fputs(text_at(run, "scenario"), out);
    if (*text_at(run, "vehicle"))
        fprintf(out, ": %s on %s", text_at(run, "vehicle"), text_at(run, "track"));
    json_object_foreach (json_object_get(run, "sweep"), key, value) {
        if (!*text_at(run, key))
            fprintf(out, ", %s=%s", key, json_string_value(value));
    }
    fclose(out);
    return text;
}

char *run_failures(json_t *run) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_text(&text, &size);
    json_t *check = NULL;
    fputs(text_at(run, "error"), out);
    EACH (check, json_object_get(run, "checks"))
        if (!has_passed(check))
            fprintf(out, "%s%s: %s", ftell(out) ? " | " : "", text_at(check, "what"),
                    text_at(check, "detail"));
    fclose(out);
    return text;
}

size_t runs_with(json_t *report, const char *verdict) {
    size_t count = 0;
    json_t *run = NULL;
    EACH (run, json_object_get(report, "runs"))
        count += strcmp(text_at(run, "verdict"), verdict) == 0;
    return count;
}

// XML has no way to write most control characters, nor U+FFFE and U+FFFF.
void print_escaped(FILE *out, const char *text) {
    for (; *text; text++) {
        bool barred =
            strncmp(text, "\xEF\xBF\xBE", 3) == 0 || strncmp(text, "\xEF\xBF\xBF", 3) == 0;
        if (strchr("<>&\"'\n", *text))
            fprintf(out, "&#%d;", *text);
        else
            fputc(barred || (unsigned char)*text < ' ' ? ' ' : *text, out);
        text += barred ? 2 : 0;
    }
}
