#include "cli/points.h"

#include "cli/commands.h"
#include "cli/options.h"
#include "report/decimal.h"

#include <errno.h>
#include <string.h>

bool points_arguments(const UsageOption *options, int count, char **argument, const char *needs,
                      const char **file, const char **points, Problem *problem) {
    int code = optind = 0;
    while ((code = option_next(options, 0, count, argument, problem)) >= 0)
        *points = optarg;
    if (code == BAD_OPTION)
        return false;
    *file = argument[optind];
    return count - optind == 1 || problem_set(problem, "%s needs %s", argument[0], needs);
}

bool points_add(PointTable *table, const double *row, size_t columns, Problem *problem) {
    if (table->count == table->room) {
        table->room = 2 * table->room + 1024;
        double *more = realloc(table->value, table->room * columns * sizeof *more);
        if (!more)
            return problem_set(problem, "out of memory");
        table->value = more;
    }
    memcpy(&table->value[columns * table->count++], row, columns * sizeof *row);
    return true;
}

void points_print(const double *cell, int count, int digits) {
    char text[MOST_CELLS * DECIMAL_SIZE], *end = decimal_cells(text, cell, count, digits);
    end[-1] = '\n';
    fwrite_unlocked(text, 1, (size_t)(end - text), stdout);
}

int points_finish(void) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return EXIT_DONE;
    Problem problem;
    problem_set(&problem, "standard output: %s; it is incomplete", strerror(errno));
    return fail(EXIT_FAILED, &problem);
}
