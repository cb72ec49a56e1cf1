// Conditions such as "abs(roll) < 0.1 and gear == 2".
#pragma once

#include "lab/session.h"

enum { MOST_CLAUSES = 8, MOST_METRICS = 64, NAME_SIZE = 48 };

typedef struct {
    int count;
    struct {
        char name[NAME_SIZE];
        const char *unit;
        double value; // NAN if it could not be measured
    } at[MOST_METRICS];
} Metrics;

typedef struct {
    char name[2 * NAME_SIZE]; // as it was written
    SignalRef signal;
    int metric; // -1 for a signal
    bool magnitude, truth;
} Quantity;

typedef struct {
    int clauses; // with none, it holds
    struct Clause {
        Quantity quantity;
        int relation;
        double bound;
        bool alternative; // `or` stands before it
    } clause[MOST_CLAUSES];
} Condition;

// `metrics` is NULL where only signals will do. `text` may be NULL, which is refused.
bool quantity_read(const char *text, const Metrics *metrics, Quantity *quantity, Problem *problem);
bool condition_read(const char *text, const Metrics *metrics, Condition *condition,
                    Problem *problem);

double quantity_value(const Quantity *quantity, const Session *session, const Metrics *metrics);
const char *quantity_unit(const Quantity *quantity, const Metrics *metrics);
bool condition_holds(const Condition *condition, const Session *session, const Metrics *metrics);

// Appends "roll is 0.12 rad, gear is 2".
void condition_explain(const Condition *condition, const Session *session, const Metrics *metrics,
                       Problem *words);
