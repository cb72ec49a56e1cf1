"""Lock-step, snapshots, overrides, faults and plug-ins, as a test bench uses them."""

import json
import math
import statistics
import struct

import pytest
from harness import BUILD, Daemon, batch, receive, refusal, until
from pytest import approx
from recording import exported, json_messages, messages, verified_ticks

ABS = BUILD / "examples/abs.so"
PROBE = BUILD / "tests/libprobe_plugin.so"
NO_ABS = ("--set", "vehicle.assists.abs.enabled=false")
G = 9.81


class Bench(Daemon):
    def __init__(self, folder, *arguments):
        super().__init__(folder, "--lockstep", "--track", "flat", *arguments)

    def step(self, ticks=1, **keys):
        return self.must("step", ticks=ticks, **keys)["state"]

    def stopping_distance(self, speed):
        self.must("reset", x=0, y=0, yaw=0, speed=speed)
        while (state := self.step(50, input={"brake": 1}))["speed"] > 0.2:
            assert state["position"][0] < 500
        return state["position"][0]


@pytest.fixture
def bench(tmp_path):
    with Bench(tmp_path) as daemon:
        yield daemon


def without(state, *names):
    return {name: value for name, value in state.items() if name not in names}


def test_lock_step_gives_the_bits_of_batch(tmp_path):
    drive = [(math.sin(i / 40), i % 100 / 128) for i in range(301)]
    rows = "".join(f"{i / 1000},{steer},{throttle}\n" for i, (steer, throttle) in enumerate(drive))
    files = tmp_path / "batch.mcap", tmp_path / "bench.mcap"
    batch("--speed", 20, "--record", files[0], inputs="time,steer,throttle\n" + rows)
    with Bench(tmp_path, "--record", files[1]) as bench:
        bench.must("reset", speed=20, input={"steer": 0, "throttle": 0})
        for steer, throttle in drive[1:]:
            bench.step(input={"steer": steer, "throttle": throttle})
    epoch = struct.calcsize("<iqdq")  # the reset has raised it
    theirs, ours = (
        [state[:epoch] + state[epoch + 4 :] for _, state in messages(file, "/state")[1:]]
        for file in files
    )
    assert ours == theirs and len(ours) == 300


def test_time_moves_only_by_step_and_an_input_holds(bench):
    assert bench.step(0)["tick"] == 0
    bench.step(input={"throttle": 0.5})
    state = bench.step(999)
    assert (state["tick"], state["time"], state["throttle"]) == (1000, 1, 0.5)
    assert bench.must("state")["state"] == state
    for keys in ({"ticks": -1}, {"ticks": 1.5}, {"ticks": "3"}, {"input": 3}, {"throtle": 1}):
        assert bench.ask("step", **keys)["ok"] is False
    bench.must("pause")
    assert "paused" in bench.ask("step")["error"]
    assert bench.must("status")["tick"] == 1000


def test_subscribers_get_every_tick_of_a_long_step(bench):
    states = bench.subscribe("state")
    until(lambda: bench.step() and states.poll(20))
    last = bench.step(500)["tick"]
    ticks = [receive(states)["tick"]]
    while ticks[-1] < last:
        ticks.append(receive(states)["tick"])
    assert ticks[-500:] == list(range(last - 499, last + 1))


def test_a_real_time_daemon_refuses_step(tmp_path):
    with Daemon(tmp_path) as daemon:
        assert "--lockstep" in daemon.ask("step")["error"]


def test_a_reset_owes_nothing_to_the_run_before(bench):
    ends = []
    for _ in range(2):
        bench.must("reset", x=5, y=-7, yaw=math.pi / 2, speed=15)
        ends.append(without(bench.step(100), "tick", "time", "stamp_ns", "epoch"))
        bench.step(500, input={"steer": 2, "gear": 1}, override={"brake": 0.2})
    assert ends[0] == ends[1]
    assert ends[0]["position"][:2] == approx([5, -7 + 1.5], abs=0.02)


def test_a_teleport_keeps_speed_heading_and_fuel(bench):
    bench.must("reset", speed=20, yaw=1)
    before = bench.step(1000, input={"throttle": 1})
    bench.must("teleport", x=-100, y=40)
    after = bench.must("state")["state"]
    assert after["position"][:2] == approx([-100, 40]) and after["epoch"] == before["epoch"] + 1
    for name in ("speed", "yaw"):
        assert after[name] == approx(before[name], rel=1e-3)
    assert after["fuel_mass"] == before["fuel_mass"] < 33


def test_a_teleport_from_beyond_the_edge_replays(tmp_path):
    file = tmp_path / "run.mcap"
    with Bench(tmp_path, "--record", file) as bench:
        bench.must("reset", x=1e6, speed=20)
        bench.step(10)
        bench.must("teleport", speed=0)
        bench.step(10)
    assert verified_ticks(file) == 20


def test_a_run_resumes_from_a_snapshot_and_replays(tmp_path):
    file = tmp_path / "run.mcap"
    with Bench(tmp_path, "--record", file, "--plugin", ABS, *NO_ABS) as bench:
        bench.must("reset", speed=30)
        bench.must("fault", kind="noise", signal="wheel_speed", value=0.3)
        bench.step(300, input={"brake": 1, "steer": 0.3})  # the plug-in is in mid-cycle
        bench.must("snapshot", name="braking")
        first = bench.step(400)
        bench.must("fault", clear=True)
        bench.must("reset")  # which clears the plug-in's state
        bench.step(100, input={"throttle": 1})
        bench.must("restore", name="braking")
        assert without(bench.step(400), "epoch") == without(first, "epoch")
        assert "no snapshot" in bench.ask("restore", name="other")["error"]
        bench.must("set", key="vehicle", value="hatch")
        assert "drops them all" in bench.ask("restore", name="braking")["error"]
    assert verified_ticks(file, "--plugin", ABS) == 1200


def test_the_example_abs_shortens_a_stop(tmp_path):
    distances = []
    for plugin in ([], ["--plugin", ABS]):
        with Bench(tmp_path, *NO_ABS, *plugin) as bench:
            distances.append(bench.stopping_distance(30))
    locked, controlled = distances
    assert 30**2 / (2 * 1.4 * G) < controlled < 0.95 * locked


def test_a_plug_in_reads_faulty_signals_writes_controls_and_hears_events(tmp_path):
    file = tmp_path / "run.mcap"
    probe = ("--plugin", PROBE, "--set", "plugin.argument=4")
    with Bench(tmp_path, *probe, "--record", file) as bench:
        bench.must("fault", kind="stuck", signal="speed", value=250)
        state = bench.step(2, input={"throttle": 0.125})
        assert (state["throttle"], state["steer"], state["steer_overridden"]) == (0.5, 0.25, True)
        bench.must("reset")
        state = bench.step(input={"throttle": 0.5})
        assert (state["throttle"], state["steer"]) == (1, 1.25)
    assert verified_ticks(file, "--plugin", PROBE) == 3


def test_what_is_no_plug_in_is_refused(tmp_path):
    assert "give the probe a gain" in refusal("batch", "--plugin", PROBE)
    assert "No such file" in refusal("batch", "--plugin", tmp_path / "none.so")
    assert "defines no `trackrod_plugin`" in refusal(
        "batch", "--plugin", BUILD / "lib/trackrod/sdl.so"
    )


def test_an_override_replaces_only_what_it_names(bench):
    state = bench.step(input={"throttle": 0.5, "steer": 0.25}, override={"throttle": 0.125})
    assert (state["throttle"], state["steer"], state["steer_overridden"]) == (0.125, 0.25, False)
    assert bench.step(override={})["throttle"] == 0.5
    bench.must("reset", speed=20)
    assert bench.step(300, override={"wheel_brake": [400, 0, 400, 0]})["yaw"] > 0.001


def noisy(truths, values):
    errors = [value - truth for truth, value in zip(truths, values)]
    margin = 4 / math.sqrt(len(errors))  # four standard errors
    deviation = statistics.stdev(errors)
    return abs(statistics.mean(errors)) < 0.1 * margin and deviation == approx(0.1, rel=margin)


def dropping(truths, values):
    lost = [value for truth, value in zip(truths, values) if value != truth]
    return set(lost) == {0} and len(lost) / len(values) == approx(0.3, abs=0.13)


DISTORTIONS = {
    "stuck": ({}, lambda truths, values: values == [truths[0]] * len(truths)),
    "stuck at": ({"value": 0.5}, lambda truths, values: set(values) == {0.5}),
    "bias": ({"value": 0.25}, lambda truths, values: values == approx([x + 0.25 for x in truths])),
    "gain": ({"value": -2}, lambda truths, values: values == approx([-2 * x for x in truths])),
    "noise": ({"value": 0.1}, noisy),
    "delay": ({"value": 0.005}, lambda truths, values: values == [x - 5 / 512 for x in truths]),
    "dropout": ({"value": 0.3}, dropping),
}


@pytest.mark.parametrize("target", ["signal", "input"])
@pytest.mark.parametrize("case", DISTORTIONS)
def test_a_fault_does_what_it_says_and_is_recorded_beside_the_truth(tmp_path, case, target):
    file, (keys, holds) = tmp_path / "run.mcap", DISTORTIONS[case]
    truths = [tick / 512 for tick in range(1, 221)]
    with Bench(tmp_path, "--record", file) as bench:
        bench.must("fault", kind=case.split()[0], tick=11, ticks=200, **{target: "steer"}, **keys)
        states = [bench.step(input={"steer": steer}) for steer in truths]
    values = [state["steer"] for state in states]
    assert values[:10] == truths[:10] and values[210:] == truths[210:]
    assert holds(truths[10:210], values[10:210])
    assert [state["faults_active"] for state in states] == [0] * 10 + [1] * 200 + [0] * 10
    name = "steer" if target == "signal" else "input.steer"
    pairs = [{name: {"true": t, "value": v}} for t, v in zip(truths, values)]
    assert json_messages(file, "/faults") == pairs[10:210]
    assert verified_ticks(file) == 220


def test_a_faulty_signal_leaves_the_car_alone_and_follows_its_seed(bench):
    bench.must("reset", speed=20)
    bench.must("snapshot")
    ends = [bench.step(100)]
    for seed in (1, 1, 2):
        bench.must("restore")
        bench.must("fault", kind="noise", signal="speed", value=1, seed=seed)
        ends.append(bench.step(100))
    assert all(end["position"] == ends[0]["position"] for end in ends)
    assert ends[0]["speed"] != ends[1]["speed"] == ends[2]["speed"] != ends[3]["speed"]


def test_a_reset_does_not_show_the_truth_behind_a_fault(bench):
    bench.must("fault", kind="stuck", signal="speed", value=7)
    bench.must("fault", kind="bias", signal="position.y", value=2)
    bench.step()
    bench.must("reset", y=10)
    state = bench.must("state")["state"]
    assert (state["speed"], state["faults_active"]) == (7, 2)
    assert state["position"][1] == approx(12)


def test_faults_of_the_car(tmp_path):
    file = tmp_path / "run.mcap"
    with Bench(tmp_path, "--record", file) as bench:
        dry = bench.stopping_distance(15)
        bench.must("fault", kind="grip", value=0.5)
        assert bench.stopping_distance(15) == approx(2 * dry, rel=0.15)  # v² / 2µg

        bench.must("fault", clear=True)
        bench.must("reset")
        bench.must("fault", kind="brake_loss", wheel="fl", value=0.75)
        left, right, *_ = bench.step(300, input={"brake": 0.3})["brake_torque"]
        assert left == approx(right / 4) and right > 0

        bench.must("fault", kind="puncture", wheel="rr")
        state = bench.step(2000)
        assert state["roll"] > 0.002 and state["pitch"] < -0.001  # down at the right rear
    recorded = json_messages(file, "/faults")
    assert recorded[0] == {"grip": {"true": 1, "value": 0.5}}
    assert recorded[-1] == {
        "brake_loss.fl": {"true": 0, "value": 0.75},
        "puncture.rr": {"true": 0, "value": 1},
    }
    assert verified_ticks(file) > 2300


def test_a_fault_may_ask_for_a_gear_that_the_car_lacks(tmp_path):
    file = tmp_path / "run.mcap"
    with Bench(tmp_path, "--record", file) as bench:
        bench.must("fault", kind="stuck", input="gear", value=10)
        assert bench.step(500, input={"throttle": 1})["gear"] <= 6
    assert verified_ticks(file) == 500


def test_a_bad_fault_is_refused(bench):
    bench.step(10)
    for keys, cause in [
        (dict(kind="wobble"), "must be one of"),
        (dict(kind="bias", signal="speed"), "needs a `value`"),
        (dict(kind="stuck", signal="sped"), "speed"),
        (dict(kind="stuck", input="stear"), "steer"),
        (dict(kind="stuck", signal="tick"), "tells the truth"),
        (dict(kind="delay", signal="speed", value=5), "from 0 to 1.023"),
        (dict(kind="puncture"), "give `wheel`"),
        (dict(kind="stuck", signal="speed", tick=10), "has passed"),
    ]:
        assert cause in bench.ask("fault", **keys)["error"]
    for _ in range(4):
        bench.must("fault", kind="stuck", signal="wheel_speed")
    assert "no room" in bench.ask("fault", kind="stuck", signal="speed")["error"]
    assert bench.step()["faults_active"] == 16


def test_a_long_step_publishes_its_states_as_it_goes(tmp_path):
    with Daemon(tmp_path, "--lockstep", "--track", "flat") as daemon:
        daemon.must("step", ticks=5000)
        assert daemon.must("status")["unpublished_states"] == 0


def test_trackrodctl_works_in_lock_step(bench):
    assert bench.ctl("step", "ticks=250", "throttle=1").returncode == 0
    assert json.loads(bench.ctl("state").stdout)["tick"] == 250
    assert "km/h" in bench.ctl("watch", "--for", 0.5).stdout
    for number in ("-0.1", "-.2", "-1"):
        assert bench.ctl("set", "vehicle.rear.toe_deg", number).returncode == 0
        assert bench.must("get", key="vehicle.rear.toe_deg")["value"] == approx(float(number))
    for command in ("snapshot", "restore"):
        assert bench.ctl(command, "name=1").returncode == 0
    for command in ("state", "watch", "events"):
        assert bench.ctl(command, "speed").returncode == 2
    assert bench.ctl("set", "vehicle.body.mass=1300", "vehicle=hatch").returncode == 0
    assert bench.must("get", key="vehicle.body.mass")["value"] == 1300


def test_trackrodctl_keeps_an_override_up_and_then_it_lapses(tmp_path):
    file = tmp_path / "run.mcap"
    with Daemon(tmp_path, "--record", file, "--set", "remote_timeout=0.2") as daemon:
        assert daemon.ctl("override", "handbrake=0.5", "--for", 1.5).returncode == 0
        until(lambda: daemon.state()["handbrake"] == 0)
    assert sum(row["handbrake"] == "0.5" for row in exported(file)[1]) > 300
