#include "can/dbc.h"

#include "nearest.h"

#include <stdlib.h>
#include <string.h>

static void free_signal(DbcSignal *signal) {
    for (int i = 0; i < signal->choices; i++)
        free(signal->choice[i].word);
    free(signal->choice);
    free(signal->range);
    free(signal->name);
    free(signal->unit);
    free(signal->long_name.text);
    free(signal->send.text);
    free(signal->receive.text);
    free(signal->check.text);
}

void dbc_free(Dbc *dbc) {
    for (int i = 0; i < dbc->messages; i++) {
        DbcMessage *message = &dbc->message[i];
        for (int j = 0; j < message->signals; j++)
            free_signal(&message->signal[j]);
        free(message->signal);
        free(message->name);
        free(message->long_name.text);
    }
    free(dbc->message);
    free(dbc->path);
    *dbc = (Dbc){0};
}

static bool is_called(const char *name, const char *short_name, const DbcText *long_name) {
    return strcmp(name, short_name) == 0 || (long_name->text && strcmp(name, long_name->text) == 0);
}

const DbcMessage *dbc_find_message(const Dbc *dbc, const char *name, Problem *problem) {
    for (int i = 0; i < dbc->messages; i++)
        if (is_called(name, dbc->message[i].name, &dbc->message[i].long_name))
            return &dbc->message[i];
    Nearest nearest = nearest_to(name);
    for (int i = 0; i < dbc->messages; i++)
        nearest_offer(&nearest, dbc->message[i].name);
    problem_set(problem, "%s has no message '%.80s'; did you mean '%s'?", dbc->path, name,
                nearest.best);
    return NULL;
}

const DbcSignal *dbc_find_signal(const DbcMessage *message, const char *name, Problem *problem) {
    for (int i = 0; i < message->signals; i++)
        if (is_called(name, message->signal[i].name, &message->signal[i].long_name))
            return &message->signal[i];
    Nearest nearest = nearest_to(name);
    for (int i = 0; i < message->signals; i++)
        nearest_offer(&nearest, message->signal[i].name);
    problem_set(problem, "%s has no signal '%.80s'; did you mean '%s'?", message->name, name,
                nearest.best);
    return NULL;
}
