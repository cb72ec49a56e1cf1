// The real tick, driven by a simulated wheel, records; the recording is then run again.
#include "virtual_rig.h"

#include "record/playback.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static struct {
    atomic_bool stalls;
    atomic_int error, syncs;
    atomic_long safe; // bytes that would survive a power cut
} disk;

// Stands in for the C library's.
int fdatasync(int fildes) {
    struct stat file;
    fstat(fildes, &file);
    disk.syncs++;
    while (disk.stalls)
        usleep(1000);
    disk.safe = file.st_size;
    errno = disk.error;
    return disk.error ? -1 : 0;
}

#define WAIT_UNTIL(condition) \
    for (int left = 20000; !(condition); left--, usleep(1000)) \
    assert_true(left > 0)

typedef struct {
    char folder[32], path[48];
    VirtualRig *rig;
} Take;

static void take_start(Take *take, bool live) {
    *take =
        (Take){.folder = "/tmp/trackrod-test-XXXXXX", .rig = RIG(&bases[BASE_LG4FF], "track=club")};
    assert_non_null(mkdtemp(take->folder));
    snprintf(take->path, sizeof take->path, "%s/run.mcap", take->folder);
    Tick *tick = &take->rig->tick;
    disk.syncs = 0;
    tick->recorder = recorder_open(take->path, live, &(Problem){0});
    assert_non_null(tick->recorder);
    recorder_start(tick->recorder, tick->setup, &tick->session);
}

static long take_size(const Take *take) {
    struct stat file;
    assert_int_equal(stat(take->path, &file), 0);
    return file.st_size;
}

static void take_discard(Take *take) {
    rig_free(take->rig);
    unlink(take->path);
    rmdir(take->folder);
}

static Verdict take_verify(Take *take) {
    Playback playback;
    Verdict verdict = {0};
    Problem problem;
    if (!recorder_close(take->rig->tick.recorder, &problem) ||
        !playback_open(&playback, take->path, &problem) ||
        !playback_verify(&playback, NULL, &verdict, &problem))
        fail_msg("%s", problem.text);
    assert_memory_equal(playback.signals.position, rig_signals(take->rig)->position,
                        sizeof playback.signals.position);
    playback_close(&playback);
    take_discard(take);
    return verdict;
}

// Takes one tick.
static void give(VirtualRig *rig, Command command) {
    assert_true(ring_push(&rig->links.commands, &command));
    rig_run(rig, 1);
    assert_true(ring_pop(&rig->links.done, &command));
    assert_null(command.refusal);
}

static void drive_off(VirtualRig *rig) {
    rig_turn(rig, 0);
    rig_pedal(rig, ACTION_THROTTLE, 0.8);
    rig_run(rig, 2000);
    rig_turn(rig, 40);
    rig->held = false; // from here the car's own torque turns the rim, and the rim the car
    rig_run(rig, 500);
    assert_int_equal(rig_signals(rig)->owner, OWNER_WHEEL);
    assert_between(rig_signals(rig)->speed, 3, 20);
    assert_between(rig->most_torque, 0.05, 5);
}

TEST(a_wheel_a_parameter_change_a_fault_and_a_reset_replay_bit_for_bit) {
    Take take;
    take_start(&take, false);
    VirtualRig *rig = take.rig;
    Setup *heavier = SETUP("track=club", "vehicle.body.mass=1400");
    Edit fault = {
        EDIT_FAULT,
        .injection = {
            INJECT_NOISE, TARGET_CONTROL, {CONTROL_THROTTLE, 0}, 0.1, .end = INT64_MAX, .seed = 3}};
    drive_off(rig);
    give(rig, (Command){COMMAND_SWAP, .setup = heavier});
    rig_run(rig, 200);
    give(rig, (Command){COMMAND_EDIT, .edit = &fault});
    rig_run(rig, 200);
    assert_int_equal(rig_signals(rig)->faults_active, 1);
    assert_null(rig_command(rig, COMMAND_PAUSE));
    rig_run(rig, 50);
    assert_null(rig_command(rig, COMMAND_RESET));
    assert_null(rig_command(rig, COMMAND_RESUME));
    drive_off(rig);

    int64_t ticks = rig_signals(rig)->tick;
    Verdict verdict = take_verify(&take);
    assert_int_equal(verdict.ticks, ticks);
    assert_int_equal(verdict.gaps, 0);
    assert_int_equal(disk.syncs, 0);
    setup_free(heavier);
}

TEST(a_wheel_run_resumed_from_a_snapshot_replays_bit_for_bit) {
    static Session snapshot;
    Take take;
    take_start(&take, false);
    VirtualRig *rig = take.rig;
    drive_off(rig);
    give(rig, (Command){COMMAND_SNAPSHOT, .snapshot = &snapshot});
    rig_run(rig, 299);
    give(rig, (Command){COMMAND_EDIT, .edit = &(Edit){EDIT_RESTORE, .snapshot = &snapshot}});
    rig_run(rig, 499);
    assert_int_equal(rig_signals(rig)->tick, snapshot.state.tick + 500);
    assert_int_equal(take_verify(&take).ticks, snapshot.state.tick + 300 + 500);
}

// A flood of notes does to the ring what a stalled disk would.
TEST(a_live_recording_that_falls_behind_marks_the_gap_and_resumes) {
    Take take;
    take_start(&take, true);
    VirtualRig *rig = take.rig;
    Recorder *recorder = rig->tick.recorder;
    rig_pedal(rig, ACTION_THROTTLE, 0.8);
    rig_run(rig, 100);
    for (int i = 0; i < 10000000 && recorder_health(recorder).gaps == 0; i++)
        recorder_note(recorder, "arm");
    assert_int_equal(recorder_health(recorder).gaps, 1);
    assert_null(rig_command(rig, COMMAND_RESET)); // lost with the gap, but not its effect
    for (int i = 0; i < 100; i++) {
        rig_run(rig, 1);
        usleep(10000);
    }
    Verdict verdict = take_verify(&take);
    assert_int_equal(verdict.gaps, 1);
    assert_between((double)verdict.ticks, 101, 200);
}

TEST(a_live_recording_is_synced_as_it_goes_and_a_slow_sync_holds_nothing_up) {
    Take take;
    disk.stalls = true;
    take_start(&take, true);
    WAIT_UNTIL(disk.syncs == 1);
    long before = take_size(&take);
    rig_run(take.rig, 1500);
    WAIT_UNTIL(take_size(&take) > before);
    disk.stalls = false;
    WAIT_UNTIL(disk.safe > before);

    assert_true(recorder_close(take.rig->tick.recorder, &(Problem){0}));
    assert_int_equal(disk.safe, take_size(&take));
    take_discard(&take);
}

TEST(a_sync_that_fails_is_reported) {
    Take take;
    Problem problem;
    disk.error = EIO;
    take_start(&take, true);
    WAIT_UNTIL(recorder_health(take.rig->tick.recorder).error == EIO);
    assert_false(recorder_close(take.rig->tick.recorder, &problem));
    assert_non_null(strstr(problem.text, strerror(EIO)));
    disk.error = 0;
    take_discard(&take);
}

RUN_TESTS(T(a_wheel_a_parameter_change_a_fault_and_a_reset_replay_bit_for_bit),
          T(a_wheel_run_resumed_from_a_snapshot_replays_bit_for_bit),
          T(a_live_recording_that_falls_behind_marks_the_gap_and_resumes),
          T(a_live_recording_is_synced_as_it_goes_and_a_slow_sync_holds_nothing_up),
          T(a_sync_that_fails_is_reported))
