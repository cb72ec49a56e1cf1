#include "cli/points.h"

#include "cli/commands.h"
#include "cli/decimal.h"

#include <errno.h>
#include <getopt.h>
#include <string.h>

bool points_arguments(int count, char **argument, const char *needs, const char **file,
                      const char **points, Problem *problem) {
    static const struct option options[] = {{"points", required_argument, NULL, 'p'}, {0}};
    optind = 0;
    for (int code = 0; (code = getopt_long_only(count, argument, ":", options, NULL)) != -1;) {
        if (code == ':')
            return problem_set(problem, "--points needs a CSV file");
        if (code != 'p')
            return problem_set(problem, "%s has no option %s; did you mean --points?", argument[0],
                               argument[optind - 1]);
        *points = optarg;
    }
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
