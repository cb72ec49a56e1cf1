#include "cli/csv_log.h"

#include "cli/decimal.h"

#include <errno.h>
#include <string.h>

bool csv_log_open(CsvLog *log, const char *path, Problem *problem) {
    static char buffer[1 << 18];
    *log = (CsvLog){strcmp(path, "-") == 0 ? stdout : fopen(path, "we"), path};
    if (!log->file)
        return problem_set(problem, "%s: %s", path, strerror(errno));
    setvbuf(log->file, buffer, _IOFBF, sizeof buffer);
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++) {
        for (int i = 0; i < info->shape.count; i++) {
            const char *part = info->shape.part[i];
            fprintf(log->file, "%s%s%s%s", info == signal_table && i == 0 ? "" : ",", info->name,
                    part ? "." : "", part ? part : "");
        }
    }
    fputc('\n', log->file);
    return true;
}

bool csv_log_write(CsvLog *log, const Signals *signals) {
    char row[4 * SIGNAL_COUNT * DECIMAL_SIZE], *end = row;
    for (const SignalInfo *info = signal_table; info < signal_table + SIGNAL_COUNT; info++) {
        for (int i = 0; i < info->shape.count; i++) {
            if (signal_is_real(info))
                end = decimal_real(end, signal_real(signals, info, i),
                                   info->type == SIGNAL_FLOAT ? FLOAT_DIGITS : DOUBLE_DIGITS);
            else
                end = decimal_whole(end, signal_whole(signals, info, i));
            *end++ = ',';
        }
    }
    end[-1] = '\n';
    return fwrite(row, (size_t)(end - row), 1, log->file) == 1;
}

bool csv_log_close(CsvLog *log, Problem *problem) {
    bool ok = !ferror(log->file);
    ok &= (log->file == stdout ? fflush(stdout) : fclose(log->file)) == 0;
    return ok || problem_set(problem, "%s: %s; the file is incomplete", log->path, strerror(errno));
}
