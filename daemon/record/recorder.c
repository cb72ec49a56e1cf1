#include "record/recorder.h"

#include "clock.h"
#include "live/realtime.h"
#include "live/ring.h"
#include "load/requests.h"
#include "mcap/writer.h"
#include "record/commands.h"
#include "record/layout.h"
#include "service/events.h"

#include <fcntl.h>
#include <libgen.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

// The thread looks every 10 ms, and a client may restore a snapshot in each tick meanwhile.
enum { ROOM = 2048, SNAPSHOTS = 16, SCENES = 32, PATIENCE_S = 10 };
static const int64_t flush_time = 400 * MILLISECOND; // so a kill loses well under a second
enum { SYNC_TIME_S = 1 };

typedef struct {
    Injection injection;
    double truth, value;
} FaultValue;

typedef struct {
    enum {
        RECORD_STEP,
        RECORD_FAULTS,
        RECORD_SHOWN,
        RECORD_EDIT,
        RECORD_NOTE,
        RECORD_MODEL,
        RECORD_SNAPSHOT,
        RECORD_SCENE,
        RECORD_INCIDENT
    } kind;
    int64_t step;
    union {
        struct {
            Signals signals;
            Inputs inputs;
        };
        struct {
            int faults;
            FaultValue fault[MOST_FAULTS];
        };
        EditNote edit;
        Incident incident;
        const char *note;
        const Setup *setup; // held until it is written
    };
} Record;

// As a ROS 1 array of bytes.
typedef struct {
    unsigned char padding[12];
    uint32_t size;
    Session session;
} Snapshot;

struct Recorder {
    RING(Record, ROOM) records;
    Snapshot snapshot[SNAPSHOTS];
    Scene scene[SCENES];
    atomic_uint snapshots_taken, snapshots_written, scenes_taken, scenes_written;
    atomic_bool closing;
    atomic_int error;
    _Atomic int64_t gaps;
    const char *path;
    bool live;
    pthread_t thread, syncer;
    sem_t written; // all of it, so the syncer may end

    int64_t step; // the feeder's
    bool behind;
    const Setup *setup; // the last that was recorded; only compared
    bool had_scene;

    McapWriter *writer; // the thread's
    int rate;
    msgpack_sbuffer packed;
};

static void write_json(Recorder *recorder, ChannelId channel, uint64_t time, json_t *message,
                       int digits) {
    char *text = json_dumps(message, JSON_COMPACT | (size_t)JSON_REAL_PRECISION(digits));
    if (text)
        mcap_write(recorder->writer, (int)channel, time, text, strlen(text));
    free(text);
    json_decref(message);
}

static json_t *faults_json(const Record *record) {
    json_t *all = json_object();
    for (const FaultValue *fault = record->fault; fault < record->fault + record->faults; fault++) {
        char name[64];
        injection_name(&fault->injection, name);
        // Of two faults on one target, the first saw the truth and the last made the value.
        json_t *earlier = json_object_get(json_object_get(all, name), "true");
        json_object_set_new(all, name,
                            json_pack("{sfsf}", "true",
                                      earlier ? json_real_value(earlier) : fault->truth, "value",
                                      fault->value));
    }
    return all;
}

static void write_record(Recorder *recorder, const Record *record) {
    if (record->kind == RECORD_MODEL)
        recorder->rate = record->setup->rig->rate;
    uint64_t time = (uint64_t)ticks_time(record->step, recorder->rate);
    unsigned char packed[sizeof(Signals) + sizeof(Inputs)];
    const Snapshot *snapshot = &recorder->snapshot[recorder->snapshots_written % SNAPSHOTS];
    switch (record->kind) {
    case RECORD_STEP:
        mcap_write(recorder->writer, CHANNEL_INPUTS, time, packed,
                   inputs_pack(&record->inputs, packed));
        __attribute__((fallthrough));
    case RECORD_SHOWN:
        mcap_write(recorder->writer, CHANNEL_STATE, time, packed,
                   state_pack(&record->signals, packed));
        break;
    case RECORD_FAULTS:
        write_json(recorder, CHANNEL_FAULTS, time, faults_json(record), 17);
        break;
    case RECORD_EDIT:
    case RECORD_NOTE:
        write_json(recorder, CHANNEL_COMMANDS, time,
                   record->kind == RECORD_EDIT ? command_json(&record->edit, recorder->rate)
                                               : json_pack("{ss}", "cmd", record->note),
                   17);
        break;
    case RECORD_MODEL:
        write_json(recorder, CHANNEL_MODEL, time, model_json(record->setup), 15);
        setup_free((Setup *)record->setup);
        break;
    case RECORD_SNAPSHOT:
        mcap_write(recorder->writer, CHANNEL_SNAPSHOTS, time, &snapshot->size,
                   sizeof snapshot->size + sizeof(Session));
        recorder->snapshots_written++;
        break;
    case RECORD_SCENE:
        scene_pack(&recorder->scene[recorder->scenes_written % SCENES], &recorder->packed);
        recorder->scenes_written++;
        mcap_write(recorder->writer, CHANNEL_SCENE, time, recorder->packed.data,
                   recorder->packed.size);
        break;
    case RECORD_INCIDENT:
        write_json(recorder, CHANNEL_INCIDENTS, time, incident_json(&record->incident), 17);
        break;
    }
}

// So that the file's name is on the disk too. A folder that we may not read must do without.
static void sync_folder(const char *file) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", file);
    int folder = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return;
    fsync(folder);
    close(folder);
}

// A thread of its own, as a memory card can take longer over a sync than the ring lasts.
static void *keep_syncing(void *context) {
    Recorder *recorder = context;
    struct timespec next;
    sync_folder(recorder->path);
    do {
        mcap_sync(recorder->writer);
        clock_gettime(CLOCK_MONOTONIC, &next);
        next.tv_sec += SYNC_TIME_S;
    } while (sem_clockwait(&recorder->written, CLOCK_MONOTONIC, &next) != 0);
    return NULL;
}

static void *write_all(void *context) {
    Recorder *recorder = context;
    int64_t flushed = clock_now(), last_busy = flushed;
    for (bool closing = false; !closing;) {
        closing = recorder->closing;
        Record record;
        int written = 0;
        for (; (closing || written < ROOM) && ring_pop(&recorder->records, &record); written++)
            write_record(recorder, &record);
        int64_t now = clock_now();
        if (now - flushed > flush_time) {
            mcap_flush(recorder->writer);
            flushed = now;
        }
        recorder->error = mcap_error(recorder->writer);
        // Nobody wakes this thread: that would cost the tick a system call.
        last_busy = written > 0 ? now : last_busy;
        bool hurried = !recorder->live && now - last_busy < 20 * MILLISECOND;
        if (written < ROOM / 8 && !closing)
            clock_sleep_until(now + (hurried ? MILLISECOND / 5 : 10 * MILLISECOND));
    }
    mcap_finish(recorder->writer); // first, as the process does not outwait a slow sync
    if (recorder->live) {
        sem_post(&recorder->written);
        pthread_join(recorder->syncer, NULL);
        mcap_sync(recorder->writer);
    }
    recorder->error = mcap_release(recorder->writer);
    msgpack_sbuffer_destroy(&recorder->packed);
    return NULL;
}

Recorder *recorder_open(const char *path, bool live, Problem *problem) {
    signal(SIGXFSZ, SIG_IGN); // at a file size limit the write must fail, not the process
    McapChannel channel[CHANNELS];
    channels_describe(channel);
    McapWriter *writer = mcap_create(path, RECORDING_LIBRARY, channel, CHANNELS, problem);
    channels_free(channel);
    Recorder *recorder = writer ? aligned_alloc(_Alignof(Recorder), sizeof *recorder) : NULL;
    if (!recorder)
        return NULL;
    // This really touches the pages, so that the tick need not.
    explicit_bzero(recorder, sizeof *recorder);
    recorder->path = path;
    recorder->live = live;
    recorder->writer = writer;
    sem_init(&recorder->written, 0, 0);
    if (live)
        recorder->syncer = thread_start("recorder-sync", keep_syncing, recorder);
    recorder->thread = thread_start("recorder", write_all, recorder);
    return recorder;
}

// Makes sure of room for so many records, and perhaps a snapshot.
static bool reserve(Recorder *recorder, size_t records, bool snapshot) {
    while (ring_used(&recorder->records) + records > ROOM ||
           (snapshot && recorder->snapshots_taken - recorder->snapshots_written == SNAPSHOTS)) {
        if (recorder->live) {
            recorder->gaps += !recorder->behind;
            recorder->behind = true;
            return false;
        }
        clock_sleep_until(clock_now() + MILLISECOND / 5);
    }
    return true;
}

#define PUSH(recorder, ...) \
    ring_push(&(recorder)->records, (&(Record){.step = (recorder)->step, __VA_ARGS__}))

static void push_snapshot(Recorder *recorder, const Session *session) {
    Snapshot *snapshot = &recorder->snapshot[recorder->snapshots_taken++ % SNAPSHOTS];
    snapshot->size = sizeof *session;
    snapshot->session = *session;
    PUSH(recorder, .kind = RECORD_SNAPSHOT);
}

static void push_model(Recorder *recorder, const Setup *setup) {
    recorder->setup = setup;
    PUSH(recorder, .kind = RECORD_MODEL, .setup = setup_hold(setup));
}

// A live recording that has no room for a scene does without it, as the next tells all.
static void push_scene(Recorder *recorder, const Setup *setup, const State *state) {
    bool has_scene = sim_has_scene(setup->model, state);
    if (!has_scene && !recorder->had_scene)
        return;
    while (recorder->scenes_taken - recorder->scenes_written == SCENES) {
        if (recorder->live)
            return;
        clock_sleep_until(clock_now() + MILLISECOND / 5);
    }
    recorder->had_scene = has_scene;
    sim_scene(setup->model, state, &recorder->scene[recorder->scenes_taken++ % SCENES]);
    PUSH(recorder, .kind = RECORD_SCENE);
}

static void push_incidents(Recorder *recorder, const State *state) {
    for (int i = 0; i < incidents_kept(state); i++)
        PUSH(recorder, .kind = RECORD_INCIDENT, .incident = state->incident[i]);
}

void recorder_start(Recorder *recorder, const Setup *setup, const Session *session) {
    // After a gap it waits for plenty of room, or the next gap would follow at once.
    if (!recorder || !reserve(recorder, ROOM / 2, true))
        return;
    if (recorder->behind)
        PUSH(recorder, .kind = RECORD_NOTE, .note = "gap");
    recorder->behind = false;
    push_model(recorder, setup);
    push_snapshot(recorder, session);
    PUSH(recorder, .kind = RECORD_SHOWN, .signals = *session_published(session));
    push_scene(recorder, setup, &session->state);
}

void recorder_step(Recorder *recorder, const Setup *setup, const Session *session,
                   const Inputs *inputs, const Signals *published) {
    if (!recorder)
        return;
    recorder->step++;
    if (recorder->behind || !reserve(recorder, 3 + MOST_INCIDENTS, false)) {
        recorder_start(recorder, setup, session);
        return;
    }
    PUSH(recorder, .kind = RECORD_STEP, .signals = *published, .inputs = *inputs);
    push_incidents(recorder, &session->state);
    if (recorder->step * setup->rig->scene_rate % setup->rig->rate < setup->rig->scene_rate)
        push_scene(recorder, setup, &session->state);
    if (!published->faults_active)
        return;
    Record record = {RECORD_FAULTS, recorder->step, .faults = 0};
    for (const ActiveFault *fault = session->faults.fault;
         fault < session->faults.fault + session->faults.count; fault++)
        if (fault->acting)
            record.fault[record.faults++] =
                (FaultValue){fault->injection, fault->truth, fault->value};
    ring_push(&recorder->records, &record);
}

void recorder_edit(Recorder *recorder, const Setup *setup, const Session *session,
                   const Edit *edit) {
    if (!recorder || recorder->behind ||
        !reserve(recorder, 4 + MOST_INCIDENTS, edit->kind == EDIT_RESTORE))
        return;
    if (edit->kind == EDIT_ADOPT || setup != recorder->setup)
        push_model(recorder, setup);
    PUSH(recorder, .kind = RECORD_EDIT,
         .edit = {edit->kind, edit->on, edit->car, edit->placement, edit->entry, edit->injection});
    if (edit->kind == EDIT_RESTORE)
        push_snapshot(recorder, session);
    push_incidents(recorder, &session->state);
    push_scene(recorder, setup, &session->state);
}

void recorder_note(Recorder *recorder, const char *command) {
    if (recorder && !recorder->behind && reserve(recorder, 1, false))
        PUSH(recorder, .kind = RECORD_NOTE, .note = command);
}

RecorderHealth recorder_health(const Recorder *recorder) {
    return (RecorderHealth){recorder->path, recorder->error, recorder->gaps};
}

bool recorder_close(Recorder *recorder, Problem *problem) {
    if (!recorder)
        return true;
    // The end of a gap that never closed is marked too.
    if (recorder->behind && ring_used(&recorder->records) < ROOM)
        PUSH(recorder, .kind = RECORD_NOTE, .note = "gap");
    recorder->closing = true;
    if (!thread_join_within(recorder->thread, recorder->live ? PATIENCE_S : 3600))
        return problem_set(problem, "%s: the disk does not respond; the recording may lack its end",
                           recorder->path);
    RecorderHealth health = recorder_health(recorder);
    free(recorder);
    return !health.error || problem_set(problem, "%s: %s; the recording ends early", health.path,
                                        strerror(health.error));
}
