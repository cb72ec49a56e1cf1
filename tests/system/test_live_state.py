"""The state and event sockets, and the daemon's life."""

import signal
import socket
import stat
import subprocess
import sys
import time
from pathlib import Path

import msgpack
import pytest
import zmq
from harness import BUILD, SANITIZED, Daemon, receive, refusal, trackrod, until

PROMISED = {
    1: "version tick time stamp_ns epoch roll pitch yaw speed engine_rpm gear steer throttle brake"
    " clutch handbrake steer_torque lap on_track",
    3: "position velocity angular_velocity acceleration specific_force",
    4: "orientation wheel_angle wheel_speed tyre_fz",
}


def test_a_subscriber_reads_consecutive_ticks(tmp_path):
    with Daemon(tmp_path, "--autopilot") as daemon:
        states = daemon.subscribe("state")
        run = [receive(states) for _ in range(2000)]
    assert [state["tick"] - run[0]["tick"] for state in run] == list(range(2000))
    assert all(a["stamp_ns"] < b["stamp_ns"] for a, b in zip(run, run[1:]))
    assert run[-1]["stamp_ns"] < time.monotonic_ns()
    assert run[-1]["time"] == run[-1]["tick"] / 1000
    assert run[-1]["speed"] > 1


def test_a_parked_car_has_the_promised_keys_and_the_schema_lists_them_all(tmp_path):
    with Daemon(tmp_path) as daemon:
        state, schema = daemon.state(), daemon.must("schema")
    sizes = {key: len(value) if isinstance(value, list) else 1 for key, value in state.items()}
    assert sizes == {entry["name"]: entry["count"] for entry in schema["signals"]}
    assert all(sizes[key] == size for size, keys in PROMISED.items() for key in keys.split())
    assert state["specific_force"] == pytest.approx([0, 0, 9.81], abs=0.05)
    assert state["acceleration"] == pytest.approx([0, 0, 0], abs=0.05)


def test_conflate_gives_the_newest(tmp_path):
    with Daemon(tmp_path) as daemon:
        states = daemon.subscribe("state", conflate=1)
        first = receive(states)["tick"]
        until(lambda: daemon.state()["tick"] > first + 1000)
        assert receive(states)["tick"] > first + 900


def test_a_stalled_subscriber_costs_the_others_nothing(tmp_path):
    with Daemon(tmp_path, "--state", f"ipc://{tmp_path}/state") as daemon:
        stalled = daemon.subscribe("state", rcvhwm=1)
        receive(stalled)
        states = daemon.subscribe("state")
        ticks = [receive(states)["tick"] for _ in range(4000)]
        assert ticks == list(range(ticks[0], ticks[0] + 4000))
        assert daemon.must("status")["unpublished_states"] == 0
        late = [receive(stalled)["tick"] for _ in range(2000)]
        assert late[-1] - late[0] > 2000, "its queue never filled, so it did not stall"


def test_a_stalled_subscriber_of_the_scene_holds_little(tmp_path):
    with Daemon(tmp_path, "--lockstep", "--scene", f"ipc://{tmp_path}/scene") as daemon:
        for car in range(40):
            daemon.must("spawn", vehicle="hatch", distance=20 + 10 * car)
        stalled = daemon.subscribe("scene", rcvhwm=1)
        until(lambda: daemon.must("step", ticks=10) and stalled.poll(10))
        for _ in range(400):
            end = daemon.must("step", ticks=10)["state"]["tick"]
        held = 0
        while receive(stalled)["tick"] <= end:
            held += 1
            daemon.must("step", ticks=10)
        assert 100 <= held < 200  # the queue, and what the connection holds


def test_a_client_that_reads_no_replies_holds_few(tmp_path):
    with Daemon(tmp_path, "--track", "flat") as daemon:
        deaf = daemon.connect(zmq.DEALER, daemon.control, rcvhwm=1)

        def send(**body):
            deaf.send_multipart([b"", msgpack.packb(body)])

        for _ in range(800):
            send(cmd="state", id="x" * 10_000)
        send(cmd="pause")
        until(lambda: daemon.must("status")["paused"])
        held = 0
        while msgpack.unpackb(deaf.recv_multipart()[1]).get("id") != "later":
            held += 1
            send(cmd="state", id="later")
        assert 256 <= held < 400


SUBSCRIBE_FOR_EVER = """
import sys, zmq
peers = [zmq.Context.instance().socket(zmq.XSUB) for _ in range(4)]
for peer in peers:
    peer.connect(sys.argv[1])
for count in range(10**9):
    for peer in peers:
        peer.send(bytes([count % 2]) + 4000 * b"x")
    if count == 1000:
        print(flush=True)
"""


@pytest.mark.parametrize("stream", ["state", "scene"])
def test_a_flood_of_subscriptions_shuts_out_neither_the_stop_nor_the_end(tmp_path, stream):
    file = tmp_path / "run.mcap"
    daemon = Daemon(tmp_path, "--set", "traffic=[{distance: 30}]", "--record", file)
    command = [sys.executable, "-c", SUBSCRIBE_FOR_EVER, daemon.endpoints[stream]]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as flood:
        try:
            assert flood.stdout.readline()
            for _ in range(100):
                daemon.must("estop")
            assert daemon.stop() == int("floods a socket" in daemon.log.read_text())
        finally:
            flood.kill()
            daemon.process.kill()
            daemon.context.destroy()
    assert file.read_bytes().endswith(b"\x89MCAP0\r\n")


def test_a_faster_loop_still_publishes_1000_a_second(tmp_path):
    with Daemon(tmp_path, "--rate", 4000) as daemon:
        states = daemon.subscribe("state")
        ticks = [receive(states)["tick"] for _ in range(200)]
    assert {b - a for a, b in zip(ticks, ticks[1:])} == {4}


def test_geometry_is_announced_only_when_a_setting_changes_it(tmp_path):
    with Daemon(tmp_path, "--lockstep", "--track", "flat") as daemon:
        events = daemon.listen_for_events()
        daemon.must("set", key="vehicle.rear.toe_deg", value=0.1)
        daemon.must("set", key="vehicle.steering.ratio", value=17)
        daemon.must("set", key="track.material", value="gravel")
        names = [receive(events)["event"] for _ in range(5)]
    assert names == ["set", "set", "geometry", "set", "geometry"]


def test_events_come_in_sequence(tmp_path):
    with Daemon(tmp_path) as daemon:
        events = daemon.listen_for_events()
        for command in ("pause", "resume", "reset", "estop"):
            daemon.must(command)
        seen = [receive(events) for _ in range(4)]
    assert [event["event"] for event in seen] == ["pause", "pause", "reset", "safety"]
    assert [event["sequence"] - seen[0]["sequence"] for event in seen] == [0, 1, 2, 3]
    assert seen[0]["paused"] and seen[2]["epoch"] == 1 and seen[3]["fault"] == "estop"


def test_a_stall_is_counted(tmp_path):
    with Daemon(tmp_path) as daemon:
        daemon.process.send_signal(signal.SIGSTOP)
        time.sleep(0.5)
        daemon.process.send_signal(signal.SIGCONT)
        until(lambda: daemon.must("status")["skipped_ticks"] > 300)
        status = daemon.must("status")
    assert status["overruns"] > 0
    for timing in (status["lateness_ns"], status["step_ns"]):
        assert 0 < timing["p50"] <= timing["p99"] <= timing["max"]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(tmp_path, number):
    with Daemon(tmp_path) as daemon:
        assert stat.S_IMODE((tmp_path / "control").stat().st_mode) == 0o660
        assert daemon.stop(number) == 0
    assert not (tmp_path / "control").exists()


def private(folder, **changes):
    endpoints = {name: f"ipc://{folder}/own-{name}" for name in ("state", "events", "control")}
    options = [f"--{name}={endpoint}" for name, endpoint in {**endpoints, **changes}.items()]
    return ["run", "--set", "discover=false", "--set", "realtime.priority=0", *options]


def test_a_second_daemon_refuses_each_endpoint_and_leaves_the_first_alone(tmp_path):
    with Daemon(tmp_path, "--events", f"ipc://{tmp_path}/events") as daemon:
        for name, endpoint in daemon.endpoints.items():
            assert f"{endpoint}: it is in use" in refusal(*private(tmp_path, **{name: endpoint}))
        daemon.requests = daemon.connect(zmq.REQ, daemon.control)
        daemon.listen_for_events()


def test_it_starts_again_after_being_killed(tmp_path):
    killed = Daemon(tmp_path)
    killed.stop(signal.SIGKILL)
    killed.context.destroy()
    with Daemon(tmp_path) as daemon:
        daemon.must("status")


def test_a_port_in_use_names_the_line_of_the_rig_file(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        rig = tmp_path / "rig.yaml"
        rig.write_text(f"sockets:\n  state: tcp://127.0.0.1:{other.getsockname()[1]}\n")
        options = [word for word in private(tmp_path) if not word.startswith("--state")]
        assert f"{rig}:2: cannot listen" in refusal(*options, rig)


def test_control_stays_private_and_no_file_is_replaced(tmp_path):
    assert "anyone who reached it" in refusal(*private(tmp_path, control="tcp://*:*"))
    precious = tmp_path / "notes"
    precious.write_text("keep")
    assert "not a socket" in refusal(*private(tmp_path, control=f"ipc://{precious}"))
    assert precious.read_text() == "keep"


def test_it_says_in_one_line_what_is_not_permitted_and_runs_for_its_duration(tmp_path):
    result = trackrod(*private(tmp_path), "--set", "realtime.cpu=1023", "--duration", 0.2)
    assert result.returncode == 0
    assert result.stderr.count("not permitted") == 1 and "after 200 ticks" in result.stderr


def test_systemd_hears_ready_watchdog_and_stopping(tmp_path):
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(tmp_path / "notify"))
        systemd.settimeout(20)
        env = {"NOTIFY_SOCKET": str(tmp_path / "notify"), "WATCHDOG_USEC": "2000000"}
        with Daemon(tmp_path, env=env) as daemon:
            daemon.must("pause")
            assert [systemd.recv(99) for _ in range(3)] == [b"READY=1", *2 * [b"WATCHDOG=1"]]
        until(lambda: systemd.recv(99) == b"STOPPING=1")


@pytest.mark.skipif(SANITIZED, reason="a sanitizer has its own allocator")
def test_the_tick_never_allocates(tmp_path):
    spy = {"LD_PRELOAD": str(BUILD / "tests/liballocation_spy.so")}
    with Daemon(tmp_path, "--autopilot", env=spy) as daemon:
        tasks = Path(f"/proc/{daemon.process.pid}/task")
        assert "tick\n" in [(task / "comm").read_text() for task in tasks.iterdir()]
        until(lambda: daemon.state()["tick"] > 1000)
        daemon.must("input", throttle=1, gear=2)
        daemon.must("set", key="track", value="slope")
        for command in ("pause", "resume", "reset", "arm", "disarm", "estop", "autopilot"):
            daemon.must(command)
    counts = daemon.log.read_text().splitlines()[-1]
    assert counts.startswith("allocator calls: tick 0, loader ")
    assert int(counts.split()[-1]) > 0, "the spy saw nothing at all"
