#include "load/crg_text.h"

#include "load/number.h"

#include <math.h>
#include <string.h>

enum { LINE_WIDTH = 80, WIDEST_FIELD = 20 };

size_t crg_text_most_rows(const CrgHeader *header, size_t bytes) {
    size_t channels = (size_t)header->channels, per_line = LINE_WIDTH / header->format.width;
    size_t lines = (channels + per_line - 1) / per_line;
    // A line's last field may be a single digit.
    return (bytes + 1) / ((channels - lines) * header->format.width + 2 * lines);
}

static bool take_field(CrgStream *stream, const char *text, const char *end, double *value) {
    while (text < end && *text == ' ')
        text++;
    while (end > text && end[-1] == ' ')
        end--;
    if (number_quickly(text, end, true, value))
        return true;
    char word[WIDEST_FIELD + 1] = "";
    memcpy(word, text, (size_t)(end - text));
    if (*word == '*' || strcasecmp(word + (*word == '-'), "nan") == 0) {
        *value = strcasecmp(word, "**unused**") == 0 ? 0 : NAN;
        return true;
    }
    return number_parse(word, value) ||
           crg_fail(stream, stream->line,
                    "'%s' is not a number; keep each value within its columns, with a decimal "
                    "point, and write *missing* where there is none",
                    word);
}

static bool take_fields(CrgStream *stream, const char *line, size_t length, size_t width,
                        size_t count, double *value) {
    if (!stream->line_end && length < count * width)
        return crg_fail(stream, stream->line, "the file is cut short within a row; copy it again");
    if (length <= (count - 1) * width ||
        (length > count * width && line[count * width + strspn(line + count * width, " ")] != '!'))
        return crg_fail(stream, stream->line,
                        "expected %zu values of %zu characters each, but the line has %zu "
                        "characters; check it against $KD_DEFINITION",
                        count, width, length);
    for (size_t i = 0; i < count; i++) {
        size_t end = (i + 1) * width < length ? (i + 1) * width : length;
        if (!take_field(stream, line + i * width, line + end, &value[i]))
            return false;
    }
    return true;
}

bool crg_text_row(CrgStream *stream, const CrgHeader *header, double *value) {
    size_t channels = (size_t)header->channels, width = header->format.width;
    for (size_t taken = 0, length = 0; taken < channels;) {
        const char *line = crg_stream_line(stream, &length);
        if (!line)
            return taken && crg_fail(stream, stream->line,
                                     "the file is cut short within a row; copy it again");
        if (!length)
            continue;
        size_t count =
            channels - taken < LINE_WIDTH / width ? channels - taken : LINE_WIDTH / width;
        if (!take_fields(stream, line, length, width, count, value + taken))
            return false;
        taken += count;
    }
    return true;
}
