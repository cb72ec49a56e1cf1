// The real tick, driven by a simulated wheel, records; the recording is then run again.
#include "virtual_rig.h"

#include "record/playback.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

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
    tick->recorder = recorder_open(take->path, live, &(Problem){0});
    assert_non_null(tick->recorder);
    recorder_start(tick->recorder, tick->setup, &tick->session);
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
    rig_free(take->rig);
    unlink(take->path);
    rmdir(take->folder);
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

RUN_TESTS(T(a_wheel_a_parameter_change_a_fault_and_a_reset_replay_bit_for_bit),
          T(a_wheel_run_resumed_from_a_snapshot_replays_bit_for_bit),
          T(a_live_recording_that_falls_behind_marks_the_gap_and_resumes))
