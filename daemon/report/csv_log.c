#include "report/csv_log.h"

#include "mcap/reader.h"
#include "report/decimal.h"

#include <errno.h>
#include <string.h>

static void print_name(FILE *file, const char *prefix, const SignalInfo *info, int element) {
    const char *part = info->shape.part[element];
    fprintf(file, "%s%s%s%s", prefix, info->name, part ? "." : "", part ? part : "");
}

bool csv_log_open(CsvLog *log, const char *path, int actuators, const SignalRef *twin, int twins,
                  Problem *problem) {
    static char buffer[1 << 18];
    *log = (CsvLog){NULL, path, actuators, twin, twins};
    if (strcmp(path, "-") != 0 && mcap_is_at(path))
        return problem_set(problem, "%s: a recording is never overwritten; choose another name",
                           path);
    log->file = strcmp(path, "-") == 0 ? stdout : fopen(path, "we");
    if (!log->file)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    setvbuf(log->file, buffer, _IOFBF, sizeof buffer);
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++)
        for (int i = 0; i < signal_parts((int)(info - signal_table), log->actuators); i++)
            print_name(log->file, info == signal_table ? "" : ",", info, i);
    for (int i = 0; i < twins; i++)
        print_name(log->file, ",true.", &signal_table[twin[i].id], twin[i].element);
    fputc('\n', log->file);
    return true;
}

// Real numbers of one precision that are next in the row, as they are printed faster together.
typedef struct {
    char *end;
    int count, digits;
    double value[MOST_CELLS];
} Row;

static void put_waiting(Row *row) {
    if (row->count > 0)
        row->end = decimal_cells(row->end, row->value, row->count, row->digits);
    row->count = 0;
}

// Elements `from` up to `to`.
static inline void put_signal(Row *row, const Signals *signals, const SignalInfo *info, int from,
                              int to) {
    int digits = info->type == SIGNAL_FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS;
    if (!signal_is_real(info) || digits != row->digits || row->count > MOST_CELLS - MOST_PARTS)
        put_waiting(row);
    row->digits = digits;
    for (int i = from; i < to; i++) {
        if (signal_is_real(info)) {
            row->value[row->count++] = signal_real(signals, info, i);
        } else {
            row->end = decimal_whole(row->end, signal_whole(signals, info, i));
            *row->end++ = ',';
        }
    }
}

// Spelt out for each signal, so that its type and place are constants.
__attribute__((flatten)) bool csv_log_write(CsvLog *log, const Signals *signals,
                                            const Signals *truth) {
    char text[2 * MOST_PARTS * SIGNAL_COUNT * DECIMAL_SIZE];
    Row row = {.end = text};
#define PUT(name, ...) \
    put_signal(&row, signals, &signal_table[SIGNAL_##name], 0, \
               signal_parts(SIGNAL_##name, log->actuators));
    SIGNALS(PUT)
    for (int i = 0; i < log->twins; i++) {
        SignalRef twin = log->twin[i];
        put_signal(&row, truth, &signal_table[twin.id], twin.element, twin.element + 1);
    }
    put_waiting(&row);
    row.end[-1] = '\n';
    return fwrite_unlocked(text, (size_t)(row.end - text), 1, log->file) == 1;
}

bool csv_log_close(CsvLog *log, Problem *problem) {
    bool ok = !ferror(log->file);
    ok &= (log->file == stdout ? fflush(stdout) : fclose(log->file)) == 0;
    return ok || problem_set(problem, "%s: %s; the file is incomplete", log->path, strerror(errno));
}
