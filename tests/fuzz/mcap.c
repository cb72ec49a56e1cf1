// A recording, which is exported and verified. Mutations cannot get through zstd and its checksums,
// so an input that is no MCAP file is a list of messages for the product's writer: each part is a
// channel's digit and the payload. A snapshot's is runs of {uint32 offset, uint8 size, bytes}.
#include "fuzz.h"
#include "mcap/writer.h"
#include "record/playback.h"
#include "report/csv_log.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static Bytes expand_snapshot(Bytes runs) {
    enum { HEAD = sizeof(uint32_t) + 1 };
    static uint8_t whole[sizeof(uint32_t) + sizeof(Session)];
    memset(whole, 0, sizeof whole);
    for (size_t at = 0, size = 0; at + HEAD <= runs.size; at += HEAD + size) {
        uint32_t offset = 0;
        memcpy(&offset, runs.at + at, sizeof offset);
        size = runs.at[at + HEAD - 1];
        if (at + HEAD + size <= runs.size && offset + size <= sizeof whole)
            memcpy(whole + offset, runs.at + at + HEAD, size);
    }
    return (Bytes){whole, sizeof whole};
}

static void record(const char *path, Bytes input) {
    McapChannel channel[CHANNELS];
    channels_describe(channel);
    unlink(path);
    McapWriter *writer = mcap_create(path, RECORDING_LIBRARY, channel, CHANNELS, &(Problem){0});
    if (!writer)
        abort();
    for (uint64_t time = 0; input.size > 0; time += 1000000) {
        Bytes part = take_part(&input);
        if (part.size == 0)
            continue;
        int id = (uint8_t)(*part.at - '0') % CHANNELS;
        Bytes payload = {part.at + 1, part.size - 1};
        payload = id == CHANNEL_SNAPSHOTS ? expand_snapshot(payload) : payload;
        mcap_write(writer, id, time, payload.at, payload.size);
    }
    mcap_finish(writer);
    mcap_release(writer);
    channels_free(channel);
}

static void export(Playback *playback) {
    CsvLog log;
    Problem problem;
    bool more = playback_next_state(playback);
    if (!csv_log_open(&log, "./states.csv", playback->signals.actuators, NULL, 0, &problem))
        abort();
    while (more && csv_log_write(&log, &playback->signals, NULL))
        more = playback_next_state(playback);
    csv_log_close(&log, &problem);
}

bool fuzz_mcap(Bytes input) {
    const char *path = "./run.mcap";
    if (input.size > 0 && *input.at == (uint8_t)*MCAP_MAGIC)
        put_file(path, input);
    else
        record(path, input);
    Playback playback;
    Problem problem;
    if (!playback_open(&playback, path, &problem))
        return false;
    export(&playback);
    mcap_seek(playback.reader, mcap_end_time(playback.reader));
    playback_next(&playback, &problem);
    mcap_seek(playback.reader, 0);
    bool verified = playback_verify(&playback, NULL, &(Verdict){0}, &problem);
    playback_close(&playback);
    return verified;
}
