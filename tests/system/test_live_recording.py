"""Recording a running daemon, and publishing a recording again."""

import resource
import signal

import pytest
from harness import BUILD, SANITIZED, Daemon, receive, trackrod, until
from pytest import approx
from recording import exported, json_messages, verified_ticks

ABS = BUILD / "examples/abs.so"


def wait_ticks(daemon, ticks):
    goal = daemon.must("status")["tick"] + ticks
    until(lambda: daemon.must("status")["tick"] >= goal)


def do_everything(daemon):
    """Returns the commands as a recording names them."""
    script = [
        ("reset", dict(x=3, y=-1, yaw=0.1, speed=25, input={"throttle": 0.5})),
        ("fault", dict(kind="noise", signal="wheel_speed", value=0.5, seed=7)),
        ("fault", dict(kind="delay", input="steer", value=0.02)),
        ("snapshot", {}),
        ("set", dict(values={"vehicle.body.mass": 1000 + 1000 / 7})),
        ("fault", dict(kind="puncture", wheel="rl", duration=0.1)),
        ("restore", {}),
        ("teleport", dict(y=2)),
        ("fault", dict(clear=True)),
        ("autopilot", {}),
        ("reset", {}),
    ]
    for i, (command, keys) in enumerate(script):
        daemon.must("input", steer=0.1 * i, brake=i % 2)
        daemon.must("override", wheel_torque=[0, 0, i, -i])
        daemon.must(command, **keys)
        wait_ticks(daemon, 20)
    daemon.must("set", key="vehicle", value="ev")
    wait_ticks(daemon, 20)
    return [command for command, _ in script] + ["set"]


def test_a_live_run_with_every_command_replays_bit_for_bit(tmp_path):
    file = tmp_path / "run.mcap"
    with Daemon(tmp_path, "--record", file, "--plugin", ABS) as daemon:
        commands = do_everything(daemon)
    assert [message["cmd"] for message in json_messages(file, "/commands")] == commands
    assert verified_ticks(file, "--plugin", ABS) > 20 * 12


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own allocator")
def test_recording_faults_and_a_plug_in_make_no_allocation_on_the_tick(tmp_path):
    spy = {"LD_PRELOAD": str(BUILD / "tests/liballocation_spy.so")}
    with Daemon(tmp_path, "--record", tmp_path / "run.mcap", "--plugin", ABS, env=spy) as daemon:
        do_everything(daemon)
    counts = daemon.log.read_text().splitlines()[-1]
    assert counts.startswith("allocator calls: tick 0, loader ") and int(counts.split()[-1]) > 0


def test_a_kill_loses_at_most_the_last_second(tmp_path):
    file = tmp_path / "run.mcap"
    # At 100 Hz no chunk fills up, so only the recorder's own clock can have written these.
    daemon = Daemon(tmp_path, "--autopilot", "--rate", 100, "--record", file)
    try:
        wait_ticks(daemon, 190)
        daemon.must("pause")
        last = daemon.must("status")["tick"]
    finally:
        daemon.stop(signal.SIGKILL)
        daemon.context.destroy()
    assert last - 100 <= verified_ticks(file) <= last
    assert "cut short" in exported(file)[0].stderr


def test_a_full_disk_is_reported_and_the_car_drives_on(tmp_path):
    file = tmp_path / "run.mcap"
    daemon = Daemon(tmp_path, "--autopilot", "--record", file)
    try:
        events = daemon.listen_for_events()
        until(lambda: file.stat().st_size > 50_000)
        limit = file.stat().st_size + 1000
        resource.prlimit(daemon.process.pid, resource.RLIMIT_FSIZE, (limit, limit))
        while (event := receive(events))["event"] != "recording":
            pass
        assert event["error"] == daemon.must("status")["recording"]["error"] == "File too large"
        wait_ticks(daemon, 100)
        assert daemon.state()["speed"] > 0
    finally:
        status = daemon.stop()
        daemon.context.destroy()
    assert status == 1 and "the recording ends early" in daemon.log.read_text()
    assert verified_ticks(file) > 0


@pytest.fixture(scope="module")
def lap(tmp_path_factory):
    file = tmp_path_factory.mktemp("lap") / "lap.mcap"
    arguments = ["--track", "club", "--autopilot", "--rate", 100, "--duration", 60]
    assert trackrod("batch", *arguments, "--record", file).returncode == 0
    return file


def test_a_replay_seeks(tmp_path, lap):
    rows = exported(lap)[1]
    with Daemon(tmp_path, "--from", 10, "--speed", 0.01, replay=lap) as replay:
        replay.must("pause")
        state = replay.must("state")["state"]
        assert state["paused"] and state["time"] == approx(10, abs=0.2)
        for time in (45, 2.5, 60, 0):
            epoch = state["epoch"]
            replay.must("seek", time=time)
            state = replay.state()
            assert state["time"] == time and state["epoch"] > epoch
            assert state["position"][1] == approx(float(rows[int(100 * time)]["position.y"]))
        assert "from 0 to" in replay.ask("seek", time=-1)["error"]


def test_a_seek_finds_the_track_and_the_cars_of_that_time(tmp_path):
    file = tmp_path / "run.mcap"
    with Daemon(tmp_path, "--lockstep", "--track", "flat", "--record", file) as bench:
        bench.must("step", ticks=4000)  # each of these fills several chunks
        bench.must("set", key="track.grade", value=0.05)
        bench.must("step", ticks=4000)
        bench.must("spawn", vehicle="hatch", x=20)
        bench.must("step", ticks=1000)
    with Daemon(tmp_path, "--from", 7.5, "--speed", 0.01, replay=file) as replay:
        replay.must("pause")
        assert replay.must("track")["track"]["grade"] == 0.05
        scenes, events = replay.subscribe("scene"), replay.subscribe("events")
        until(lambda: replay.must("seek", time=8.5) and scenes.poll(50))
        assert receive(scenes)["cars"]["car"] == [1]

        def tells_of_another_track():
            replay.must("seek", time=7.5)
            replay.must("seek", time=3)
            return events.poll(50) and receive(events)["event"] == "geometry"

        until(tells_of_another_track)
        assert replay.must("track")["track"]["grade"] == 0
        assert receive(replay.subscribe("scene"))["cars"]["car"] == []


def test_a_replay_changes_speed_and_publishes_every_state(tmp_path, lap):
    with Daemon(tmp_path, "--speed", 0.01, "--hold", replay=lap) as replay:
        replay.must("pause")
        states = replay.subscribe("state", rcvhwm=0)
        replay.must("seek", time=55)
        until(lambda: receive(states)["tick"] == 5500)
        replay.must("speed", factor=100)  # at the first speed, the rest would take 500 s
        replay.must("resume")
        ticks = set()
        until(lambda: replay.must("status")["paused"])
        while 6000 not in ticks:
            ticks.add(receive(states)["tick"])
        assert ticks >= set(range(5501, 6001))
        assert replay.must("status")["position"] == 60


def test_a_replay_refuses_driving_and_stops_at_its_end(tmp_path, lap):
    with Daemon(tmp_path, "--speed", 0.01, replay=lap) as replay:
        for command in ("input", "override", "step", "reset", "set", "arm", "fault"):
            assert "nobody can drive" in replay.ask(command)["error"]
        assert "km/h" in replay.ctl("watch", "--for", 0.5).stdout
        replay.must("seek", time=60)
        assert replay.process.wait(20) == 0
