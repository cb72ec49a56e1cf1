#include "record/playback.h"

#include "clock.h"

#include <string.h>

bool playback_open(Playback *playback, const char *path, Problem *problem) {
    *playback = (Playback){.path = path, .reader = mcap_open(path, problem)};
    if (!playback->reader)
        return problem_prefix(problem, "%s: ", path);
    const char *library = mcap_library(playback->reader);
    size_t format = strcspn(RECORDING_LIBRARY, " ");
    if (strncmp(library, RECORDING_LIBRARY, format + 1) == 0)
        return true;
    problem_set(problem,
                strncmp(library, RECORDING_LIBRARY, format - 1) == 0
                    ? "%s: a later Trackrod recorded it; update this one"
                    : "%s: Trackrod did not record it",
                path);
    playback_close(playback);
    return false;
}

void playback_close(Playback *playback) {
    mcap_close(playback->reader);
}

int playback_next(Playback *playback, Problem *problem) {
    McapMessage *message = &playback->message;
    int got = mcap_next(playback->reader, message, problem);
    playback->channel = got > 0 ? channel_of(message->topic) : CHANNELS;
    if (got < 0 && message->time > playback->reached) // a seek has skipped chunks
        playback->reached = message->time;
    if (playback->channel == CHANNEL_STATE) {
        if (!playback->laid_out && !state_layout(message->schema, &playback->layout))
            playback->layout.size = 0;
        playback->laid_out = true;
        if (playback->layout.size == 0 || message->size != playback->layout.size)
            got = problem_set(problem, "a state does not fit its schema") - 1;
        else
            state_unpack(&playback->layout, message->data, &playback->signals);
    }
    if (got > 0)
        playback->reached = message->time;
    if (got < 0)
        problem_prefix(problem, "%s: after %.10g s, ", playback->path,
                       (double)playback->reached / SECOND);
    return got;
}

bool playback_next_state(Playback *playback) {
    Problem later;
    for (int got = 0;
         (got = playback_next(playback, playback->damaged ? &later : &playback->damage)) != 0;) {
        playback->damaged |= got < 0;
        if (got > 0 && playback->channel == CHANNEL_STATE)
            return true;
        if (got > 0 && playback->passing)
            playback->passing(playback->context);
    }
    return false;
}

json_t *playback_json(const Playback *playback) {
    return json_loadb((const char *)playback->message.data, playback->message.size, 0, NULL);
}
