// Measures a scenario's metrics, and decides its expectations.
#include "batch/trial.h"
#include "zmq/codec.h"

#include <stdarg.h>

void trial_check(Trial *trial, const char *what, bool passed, const char *format, ...) {
    char detail[PROBLEM_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(detail, sizeof detail, format, values);
    va_end(values);
    json_array_append_new(trial->checks, json_pack("{sosbso}", "what", codec_text(what), "passed",
                                                   passed, "detail", codec_text(detail)));
}

static void measure(Measure *measure, const Session *session) {
    if (!condition_holds(&measure->when, session, NULL))
        return;
    double value = quantity_value(&measure->quantity, session, NULL), *tally = &measure->tally;
    MeasureKind kind = measure->kind;
    if (kind == MEASURE_MEAN || kind == MEASURE_RMS)
        *tally += kind == MEASURE_RMS ? value * value : value;
    else if (measure->samples == 0 || kind == MEASURE_LAST ||
             (kind == MEASURE_MIN && value < *tally) || (kind == MEASURE_MAX && value > *tally))
        *tally = value;
    measure->samples++;
}

static void decide(const Trial *trial, Expectation *expectation) {
    Problem words;
    problem_set(&words, "at %g s, ", trial_signals(trial)->time);
    if (expectation->kind == EXPECT_FINALLY)
        *words.text = '\0';
    condition_explain(&expectation->condition, &trial->session, &trial->metrics, &words);
    snprintf(expectation->detail, sizeof expectation->detail, "%.255s", words.text);
    expectation->decided = true;
}

void judge_watch(Trial *trial) {
    const Agenda *agenda = &trial->agenda;
    double time = trial_signals(trial)->time;
    for (size_t i = 0; i < agenda->measures; i++)
        measure(&agenda->measure[i], &trial->session);
    for (size_t i = 0; i < agenda->expectations; i++) {
        Expectation *expectation = &agenda->expectation[i];
        if (expectation->decided || expectation->kind == EXPECT_FINALLY ||
            time < expectation->from || time > expectation->to ||
            !condition_holds(&expectation->when, &trial->session, NULL))
            continue;
        expectation->watched = true;
        if (condition_holds(&expectation->condition, &trial->session, NULL) !=
            (expectation->kind == EXPECT_ALWAYS))
            decide(trial, expectation);
    }
}

// An expectation that never applied has shown nothing, so it fails.
static void conclude(Trial *trial, Expectation *expectation) {
    bool passed =
        expectation->watched && expectation->decided == (expectation->kind == EXPECT_EVENTUALLY);
    if (expectation->kind == EXPECT_FINALLY) {
        passed = condition_holds(&expectation->condition, &trial->session, &trial->metrics);
        decide(trial, expectation);
    }
    const char *detail = expectation->decided    ? expectation->detail
                         : !expectation->watched ? "it never applied; see its from, to and when"
                         : passed                ? "throughout"
                                                 : "it never happened";
    char what[PROBLEM_SIZE];
    snprintf(what, sizeof what, "%s %s", expectation->key, expectation->text);
    trial_check(trial, what, passed, passed ? "%s" : "%s (%s)", detail, expectation->origin);
}

static void check_injected(Trial *trial, const Injection *injection, const char *origin) {
    const Signals *end = trial_signals(trial);
    if (injection->start > end->tick)
        trial_check(trial, "every fault is injected", false,
                    "the run ended at %g s, before the fault at %s", end->time, origin);
}

void judge_conclude(Trial *trial) {
    const Agenda *agenda = &trial->agenda;
    const Signals *end = trial_signals(trial);
    for (size_t i = 0; i < agenda->measures; i++) {
        const Measure *done = &agenda->measure[i];
        double mean = done->tally / fmax((double)done->samples, 1);
        trial->metrics.at[done->metric].value = done->samples == 0           ? NAN
                                                : done->kind == MEASURE_MEAN ? mean
                                                : done->kind == MEASURE_RMS  ? sqrt(mean)
                                                                             : done->tally;
    }
    if (trial->sequence.next < agenda->steps)
        trial_check(trial, "every step is taken", false,
                    "the run ended at %g s, before the step at %s", end->time,
                    agenda->step[trial->sequence.next].origin);
    for (size_t i = 0; i < agenda->faults; i++)
        check_injected(trial, &agenda->fault[i].injection, agenda->fault[i].origin);
    for (size_t i = 0; i < trial->sequence.next; i++)
        if (agenda->step[i].injects)
            check_injected(trial, &agenda->step[i].injection, agenda->step[i].origin);
    for (size_t i = 0; i < agenda->expectations; i++)
        conclude(trial, &agenda->expectation[i]);
}
