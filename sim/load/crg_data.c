#include "load/crg_data.h"

#include "load/crg_binary.h"
#include "load/crg_text.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { MOST_ROWS = 100000000, MOST_PADDING_ROWS = 80 / 4 }; // binary data fills records of 80 bytes

typedef struct {
    CrgStream *stream;
    const CrgHeader *header;
    CrgData *data;
    size_t promised, room; // rows; none are promised without REFERENCE_LINE_END_U
    CrgExtent extent;
    double *value; // one row, in the file's order
} Reader;

static bool cut_short(const Reader *reader, size_t rows) {
    return crg_fail(reader->stream, 0,
                    "the file is cut short: the header promises %zu rows, but there are at most "
                    "%zu; copy it again, or correct REFERENCE_LINE_END_U",
                    reader->promised, rows);
}

static bool too_long(const Reader *reader) {
    return crg_fail(reader->stream, 0, "more than %d rows; shorten or thin the road", MOST_ROWS);
}

static bool count_rows(Reader *reader) {
    const CrgHeader *header = reader->header;
    const double *value = header->value;
    if (header->given[REFERENCE_LINE_END_U]) {
        double length = value[REFERENCE_LINE_END_U] - value[REFERENCE_LINE_START_U];
        if (length <= 0)
            return crg_fail(reader->stream, 0,
                            "REFERENCE_LINE_END_U must be above REFERENCE_LINE_START_U");
        reader->promised = (size_t)(length / value[REFERENCE_LINE_INCREMENT] + 1.5);
    }
    size_t bytes = crg_stream_left(reader->stream);
    size_t row_bytes = (size_t)header->channels * header->format.width;
    reader->extent = (CrgExtent){reader->stream->size - bytes, reader->promised * row_bytes};
    reader->room = header->format.binary ? bytes / row_bytes : crg_text_most_rows(header, bytes);
    // A file that is only a little short is read, to tell a cut from bytes lost on the way.
    if (reader->promised > reader->room + reader->room / 16 + 1)
        return cut_short(reader, reader->room);
    if (header->format.binary && reader->promised && reader->promised < reader->room)
        reader->room = reader->promised;
    // Only text that promises nothing has to be read to be counted.
    bool counted = header->format.binary && reader->room > MOST_ROWS + MOST_PADDING_ROWS;
    return !(counted || reader->promised > MOST_ROWS) || too_long(reader);
}

// Large pages make filling a large grid much faster, where the kernel grants them.
static float *allocate_cells(size_t count) {
    const size_t page = 1 << 21;
    float *cell = calloc(count, sizeof *cell);
    size_t skip = -(uintptr_t)cell % page, bytes = count * sizeof *cell;
    if (cell && bytes > skip + page)
        madvise((char *)cell + skip, (bytes - skip) / page * page, MADV_HUGEPAGE);
    return cell;
}

static bool allocate(Reader *reader) {
    CrgData *data = reader->data;
    size_t rows = reader->room + 1;
    data->cell = allocate_cells(rows * (size_t)reader->header->columns + 1);
    reader->value = calloc((size_t)reader->header->channels, sizeof *reader->value);
    bool ok = data->cell && reader->value;
    for (int i = 0; i < CRG_LINE_CHANNELS; i++)
        ok &= (data->line[i] = calloc(rows, sizeof *data->line[i])) != NULL;
    return ok || crg_fail(reader->stream, 0, "out of memory; shorten or thin the road");
}

static bool absurd(const Reader *reader, const char *what, double value, double most) {
    bool binary = reader->header->format.binary;
    return (!binary || crg_binary_check_conversion(reader->stream, reader->extent)) &&
           crg_fail(reader->stream, binary ? 0 : reader->stream->line,
                    "row %d has a %s of %g, outside %g to %g; the file is damaged or "
                    "$KD_DEFINITION does not match its data, so export or copy it again",
                    reader->data->rows + 1, what, value, -most, most);
}

static bool keep_line_values(const Reader *reader) {
    static const struct {
        const char *name;
        CrgKey start;
        double most;
    } channels[CRG_LINE_CHANNELS] = {{"heading", REFERENCE_LINE_START_PHI, CRG_MOST_ANGLE},
                                     {"slope", REFERENCE_LINE_START_S, CRG_MOST_SLOPE},
                                     {"banking", REFERENCE_LINE_START_B, CRG_MOST_SLOPE}};
    int row = reader->data->rows;
    for (int i = 0; i < CRG_LINE_CHANNELS; i++) {
        int channel = reader->header->line_channel[i];
        // Heading and slope belong to the segment before a row, so the first row has none.
        bool unused =
            channel < 0 || (row == 0 && (i != CRG_BANKING || isnan(reader->value[channel])));
        double value = unused ? reader->header->value[channels[i].start] : reader->value[channel];
        if (!(fabs(value) <= channels[i].most))
            return absurd(reader, channels[i].name, value, channels[i].most);
        reader->data->line[i][row] = value;
    }
    return true;
}

static bool keep_heights(const Reader *reader) {
    int columns = reader->header->columns;
    const CrgColumn *column = reader->header->column;
    float *cell = reader->data->cell + (size_t)reader->data->rows * (size_t)columns;
    for (int i = 0; i < columns; i++) {
        double height = reader->value[column[i].channel];
        if (fabs(height) > CRG_MOST_HEIGHT)
            return absurd(reader, "height", height, CRG_MOST_HEIGHT);
        cell[i] = (float)height;
    }
    return true;
}

static bool next_row(const Reader *reader) {
    CrgStream *stream = reader->stream;
    if (!reader->header->format.binary)
        return crg_text_row(stream, reader->header, reader->value);
    bool ended = reader->promised ? (size_t)reader->data->rows == reader->promised
                                  : crg_binary_is_at_end(stream, reader->header);
    return !ended && crg_binary_row(stream, reader->header, reader->value);
}

static bool read_rows(const Reader *reader) {
    CrgStream *stream = reader->stream;
    CrgData *data = reader->data;
    for (; next_row(reader); data->rows++) {
        if (data->rows == MOST_ROWS)
            return too_long(reader);
        if (!keep_line_values(reader) || !keep_heights(reader))
            return false;
    }
    if (stream->failed)
        return false;
    if ((size_t)data->rows < reader->promised)
        return cut_short(reader, (size_t)data->rows);
    if (reader->header->format.binary &&
        !crg_binary_check_end(stream, reader->header, reader->extent))
        return false;
    return data->rows >= 2 ||
           crg_fail(stream, 0, "a road needs two rows; if the file was cut short, copy it again");
}

bool crg_data_read(CrgStream *stream, const CrgHeader *header, CrgData *data) {
    *data = (CrgData){0};
    if (header->format.binary && stream->line_end == '\r')
        return crg_fail(stream, 0,
                        "a line-ending conversion (LF to CR) has damaged the binary data; get the "
                        "original again, and transfer it as binary");
    Reader reader = {.stream = stream, .header = header, .data = data};
    bool ok = count_rows(&reader) && allocate(&reader) && read_rows(&reader);
    free(reader.value);
    return ok;
}

void crg_data_free(CrgData *data) {
    free(data->cell);
    for (int i = 0; i < CRG_LINE_CHANNELS; i++)
        free(data->line[i]);
}
