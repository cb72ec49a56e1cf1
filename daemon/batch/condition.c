#include "batch/condition.h"

#include "load/number.h"

#include <stdio.h>
#include <string.h>

#define RELATIONS "<|<=|>|>=|==|!="
enum { BELOW, AT_MOST, ABOVE, AT_LEAST, EQUAL, UNEQUAL };
static const char relation_letters[] = "<>=!";

// Copies the next name, number, bracket or relation, and moves on. It is empty at the end.
static const char *next_word(const char **text, char word[NAME_SIZE]) {
    const char *start = *text + strspn(*text, " \t\n");
    size_t length = strspn(start, relation_letters);
    if (length == 0)
        length = *start == '(' || *start == ')' ? 1 : strcspn(start, " \t\n()<>=!");
    snprintf(word, NAME_SIZE, "%.*s", (int)length, start);
    *text = start + length;
    return word;
}

static bool read_name(const char *name, const Metrics *metrics, Quantity *quantity,
                      Problem *problem) {
    for (int i = 0; metrics && i < metrics->count; i++)
        if (strcasecmp(name, metrics->at[i].name) == 0)
            quantity->metric = i;
    quantity->truth = strncasecmp(name, "true.", strlen("true.")) == 0;
    if (quantity->metric >= 0 || signal_find(name + (quantity->truth ? strlen("true.") : 0), false,
                                             &quantity->signal, problem))
        return true;
    for (int i = 0; metrics && i < metrics->count; i++)
        problem_append(problem, "%s%s", i ? ", " : " The metrics are ", metrics->at[i].name);
    return false;
}

static bool take_quantity(const char **text, const Metrics *metrics, Quantity *quantity,
                          Problem *problem) {
    char name[NAME_SIZE], bracket[NAME_SIZE];
    *quantity =
        (Quantity){.metric = -1, .magnitude = strcasecmp(next_word(text, name), "abs") == 0};
    if (quantity->magnitude && (*next_word(text, bracket) != '(' || !*next_word(text, name) ||
                                *next_word(text, bracket) != ')'))
        return problem_set(problem, "write abs with brackets, as in abs(roll)");
    snprintf(quantity->name, sizeof quantity->name, quantity->magnitude ? "abs(%s)" : "%s", name);
    return read_name(name, metrics, quantity, problem);
}

bool quantity_read(const char *text, const Metrics *metrics, Quantity *quantity, Problem *problem) {
    char rest[NAME_SIZE];
    if (text && !take_quantity(&text, metrics, quantity, problem))
        return false;
    return (text && !*next_word(&text, rest)) ||
           problem_set(problem, "expected one signal, such as speed or abs(roll)");
}

static bool take_clause(const char **text, const Metrics *metrics, struct Clause *clause,
                        Problem *problem) {
    char word[NAME_SIZE];
    if (!take_quantity(text, metrics, &clause->quantity, problem))
        return false;
    next_word(text, word);
    clause->relation = strcmp(word, "=") == 0 ? EQUAL : word_index(RELATIONS, word);
    if (clause->relation < 0)
        return problem_set(problem, "expected one of " RELATIONS " after %s",
                           clause->quantity.name);
    const SignalInfo *info =
        clause->quantity.metric < 0 ? &signal_table[clause->quantity.signal.id] : NULL;
    const char *words = !info                        ? NULL
                        : info->type == SIGNAL_STATE ? info->unit
                        : info->type == SIGNAL_BOOL  ? "false|true"
                                                     : NULL;
    next_word(text, word);
    if (!number_parse(word, &clause->bound) &&
        (!words || (clause->bound = word_index(words, word)) < 0))
        return problem_set(problem, "%s is compared with '%s'; give %s", clause->quantity.name,
                           word, words ? words : "a plain number, with a decimal point");
    if (info && info->type == SIGNAL_FLOAT) // so that `throttle == 0.3` can be true
        clause->bound = (float)clamp(clause->bound, -1e38, 1e38);
    return true;
}

bool condition_read(const char *text, const Metrics *metrics, Condition *condition,
                    Problem *problem) {
    char word[NAME_SIZE] = "and";
    *condition = (Condition){0};
    if (!text)
        return problem_set(problem, "expected a condition, such as speed > 20");
    do {
        int joint = word_index("and|or", word);
        if (joint < 0)
            return problem_set(problem,
                               "expected `and`, `or` or the end, not '%s'; numbers are in SI "
                               "units, without the unit",
                               word);
        if (condition->clauses == MOST_CLAUSES)
            return problem_set(problem, "a condition may have %d comparisons", MOST_CLAUSES);
        struct Clause *clause = &condition->clause[condition->clauses++];
        clause->alternative = joint == 1;
        if (!take_clause(&text, metrics, clause, problem))
            return false;
    } while (*next_word(&text, word));
    return true;
}

double quantity_value(const Quantity *quantity, const Session *session, const Metrics *metrics) {
    double value = quantity->metric >= 0
                       ? metrics->at[quantity->metric].value
                       : signal_get(quantity->truth ? &session->truth : session_published(session),
                                    quantity->signal);
    return quantity->magnitude ? fabs(value) : value;
}

const char *quantity_unit(const Quantity *quantity, const Metrics *metrics) {
    if (quantity->metric >= 0)
        return metrics->at[quantity->metric].unit;
    const SignalInfo *info = &signal_table[quantity->signal.id];
    return info->type == SIGNAL_STATE ? "" : info->unit;
}

// A metric that could not be measured meets no relation.
static bool relates(double value, int relation, double bound) {
    if (value < bound)
        return relation == BELOW || relation == AT_MOST || relation == UNEQUAL;
    if (value > bound)
        return relation == ABOVE || relation == AT_LEAST || relation == UNEQUAL;
    return value == bound && (relation == AT_MOST || relation == AT_LEAST || relation == EQUAL);
}

bool condition_holds(const Condition *condition, const Session *session, const Metrics *metrics) {
    bool holds = true;
    for (const struct Clause *clause = condition->clause;
         clause < condition->clause + condition->clauses; clause++) {
        if (clause->alternative && holds)
            return true;
        holds = (holds || clause->alternative) &&
                relates(quantity_value(&clause->quantity, session, metrics), clause->relation,
                        clause->bound);
    }
    return holds;
}

void condition_explain(const Condition *condition, const Session *session, const Metrics *metrics,
                       Problem *words) {
    for (int i = 0; i < condition->clauses; i++) {
        const Quantity *quantity = &condition->clause[i].quantity;
        const char *unit = quantity_unit(quantity, metrics);
        double value = quantity_value(quantity, session, metrics);
        if (i > 0 && strcmp(quantity->name, condition->clause[i - 1].quantity.name) == 0)
            continue;
        problem_append(words, "%s%s ", i ? ", " : "", quantity->name);
        if (isnan(value))
            problem_append(words, "could not be measured");
        else
            problem_append(words, "is %.6g%s%s", value, *unit ? " " : "", unit);
    }
}
