"""The control socket, and trackrodctl."""

import json
import random

import msgpack
import pytest
import zmq
from harness import CTL, Daemon, receive, run, until


@pytest.fixture
def daemon(tmp_path):
    with Daemon(tmp_path, "--track", "flat") as running:
        yield running


def drive_until(daemon, reached, **controls):
    return until(lambda: daemon.must("input", **controls) and reached(daemon.state()))


def test_input_holds_the_controls_only_while_it_keeps_arriving(daemon):
    drive_until(daemon, lambda state: state["speed"] > 1 and state["throttle"] == 0.5, throttle=0.5)
    drive_until(daemon, lambda state: state["steer"] == 0.25, input={"steer": 0.25, "throttle": 1})
    until(lambda: daemon.must("status")["owner"] == "nobody")
    assert daemon.state()["throttle"] == 0


def test_pause_stops_time_but_not_the_messages(daemon):
    daemon.must("pause")
    tick = daemon.must("status")["tick"]
    assert [daemon.state()["tick"] for _ in range(3)] == 3 * [tick]
    daemon.must("resume")
    until(lambda: daemon.state()["tick"] > tick)


def test_reset_returns_to_the_start_in_a_new_epoch(daemon):
    drive_until(daemon, lambda state: state["position"][0] > 1, throttle=1)
    daemon.must("pause")
    daemon.must("reset")
    state = daemon.state()
    assert (state["epoch"], state["position"][0], state["speed"]) == (1, 0, 0)


def test_set_changes_the_running_car_and_not_the_file(tmp_path):
    car = tmp_path / "car.yaml"
    car.write_text(text := "extends: roadster\nbody: {mass: 1200}\n")
    with Daemon(tmp_path, "--vehicle", car) as daemon:
        assert daemon.must("get", key="vehicle.body.mass")["value"] == 1200
        daemon.must("set", key="vehicle.body.mass", value=1500)
        assert daemon.must("get", key="vehicle.body")["value"]["mass"] == 1500
        until(lambda: sum(daemon.state()["tyre_fz"]) == pytest.approx(1500 * 9.81, rel=1e-3))
        assert daemon.state()["epoch"] == 0
        daemon.must("set", key="track", value="slope")
        assert daemon.must("status")["track"] == "slope" and daemon.state()["epoch"] == 1
    assert car.read_text() == text


def test_whatever_get_gives_set_takes(daemon):
    before = daemon.must("get", key="vehicle")["value"]
    daemon.must("set", key="vehicle", value=before)
    assert daemon.must("get", key="vehicle")["value"] == before


def test_fewer_gears_while_in_top_gear(daemon):
    drive_until(daemon, lambda state: state["gear"] == 6, gear=6)
    daemon.must("set", key="vehicle.gearbox.ratios", value=[3, 2])
    assert daemon.state()["gear"] <= 2


MALFORMED = [
    (b"", "one MessagePack map"),
    (b'{"cmd": "pause"}', "one MessagePack map"),
    (msgpack.packb(["pause"]), "one MessagePack map"),
    (msgpack.packb({"cmd": "pause"}) + b"\0", "one MessagePack map"),
    (b"\x81\xa1a" + 10000 * b"\x91", "one MessagePack map"),
    (b"\x81\xa3cmd\xa2\xff\xfe", "UTF-8"),
    (b"\x82\xa3cmd\xa5pause\xa3cmd\xa5reset", "given once"),
    ({1: 2}, "must be strings"),
    ({}, "needs `cmd`"),
    ({"cmd": 7}, "needs `cmd`"),
    ({"cmd": "puase"}, "did you mean 'pause'"),
    ({"cmd": 99 * "é"}, "unknown command"),
    ({"cmd": "pause", "now": True}, "unknown key 'now'"),
    ({"cmd": "input", "throttle": 1, "stear": 1}, "did you mean 'steer'"),
    ({"cmd": "input", "throttle": 1.5}, "outside 0 to 1"),
    ({"cmd": "input", "throttle": float("nan")}, "finite"),
    ({"cmd": "input", "throttle": "1"}, "must be a number"),
    ({"cmd": "input", "gear": 7}, "outside -1 to 6"),
    ({"cmd": "get", "key": "mass"}, "did you mean 'vehicle.body.mass'"),
    ({"cmd": "set", "key": "max_torque_nm"}, "give `key` and `value`"),
    ({"cmd": "set", "key": "max_torque_nm", "value": 400}, "outside 0 to 40"),
    ({"cmd": "set", "key": "rate", "value": 500}, "only at the start"),
    ({"cmd": "set", "key": "vehicle", "value": "/nowhere.yaml"}, "No such file"),
    ({"cmd": "set", "values": {"max_torque_nm": 3, "vehicle.engine.idle_rpm": 5000}}, "twice"),
]


def test_a_request_may_use_any_type_of_messagepack(daemon):
    numbers = [sign * 2**bits for sign in (1, -1) for bits in (0, 7, 15, 31, 62)]
    texts = ["x" * length for length in (0, 31, 32, 256, 70000)]
    groups = [[[0] * n, {str(i): i for i in range(n)}] for n in (0, 15, 16, 70000)]
    everything = [None, True, False, 0.5, numbers, texts, groups]
    for single in (False, True):
        request = {"cmd": "status", "id": everything}
        daemon.requests.send(msgpack.packb(request, use_single_float=single))
        assert receive(daemon.requests)["id"] == everything


def test_a_malformed_message_gets_its_cause_and_changes_nothing(daemon):
    before = daemon.must("get")
    for message, cause in MALFORMED:
        daemon.requests.send(message if isinstance(message, bytes) else msgpack.packb(message))
        reply = receive(daemon.requests)
        assert reply["ok"] is False and cause in reply["error"], reply
    daemon.requests.send_multipart([b"topic", msgpack.packb({"cmd": "pause"})])
    assert "one frame" in receive(daemon.requests)["error"]
    noise = random.Random(1)
    for _ in range(300):
        daemon.requests.send(b"\x81" + noise.randbytes(noise.randrange(8)))
        assert receive(daemon.requests)["ok"] is False
    status = daemon.must("status")
    assert (status["paused"], status["owner"], status["epoch"]) == (False, "nobody", 0)
    assert daemon.must("get") == before


def test_every_request_of_a_flood_is_answered_and_the_stop_gets_through(daemon):
    dealer = daemon.connect(zmq.DEALER, daemon.control)
    flood = 200 * [{"cmd": "resume"}, {"cmd": "set", "key": "max_torque_nm", "value": 4}]
    for number, request in enumerate([*flood, {"cmd": "estop"}]):
        dealer.send(msgpack.packb({**request, "id": number}))
    replies = {reply["id"]: reply["ok"] for reply in (receive(dealer) for _ in range(401))}
    assert sorted(replies) == list(range(401)) and replies[400]
    until(lambda: daemon.must("status")["fault"] == "estop")


def test_trackrodctl_gives_the_commands_to_the_shell(daemon):
    def ask(*words):
        result = daemon.ctl(*words)
        assert result.returncode == 0, result
        return json.loads(result.stdout)

    ask("set", "vehicle.steering.lock_deg=400", "feedback.gain=.5")
    assert ask("get", "vehicle.steering.lock_deg")["value"] == 400
    ask("input", "throttle=1", "steer=-0.1", "--for", "1")
    assert ask("state")["position"][0] > 0
    ask("autopilot", "on")
    until(lambda: ask("status")["owner"] == "autopilot")
    assert "km/h" in daemon.ctl("watch", "--for", "1.5").stdout
    refused = daemon.ctl("input", "throttle=2")
    assert refused.returncode == 1 and json.loads(refused.stdout)["ok"] is False
    assert daemon.ctl("input", "throttle").returncode == 2
    ask("estop", "platform", "--now", "--for", "ever")
    until(lambda: ask("status")["fault"] == "estop")


def test_daemon_and_client_agree_on_the_default_places(tmp_path):
    env = {"XDG_RUNTIME_DIR": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    (tmp_path / "trackrod").mkdir()
    (tmp_path / "trackrod/rig.yaml").write_text("track: slope\n")
    with Daemon(tmp_path / "trackrod", "--control", "", env=env):
        assert json.loads(run(CTL, "status", env=env).stdout)["track"] == "slope"
    absent = run(CTL, "--control", f"ipc://{tmp_path}/control", "status")
    assert absent.returncode == 1 and "no daemon is there" in absent.stderr


def test_a_set_up_is_changed_live_saved_and_loaded(tmp_path):
    (tmp_path / "wet.yaml").write_text("extends: sport-205-45r17\nlmuy: 0.7\n")
    with Daemon(tmp_path, "--vehicle", "hatch", env={"XDG_CONFIG_HOME": str(tmp_path)}) as daemon:
        changes = {
            "vehicle.front.tyre": str(tmp_path / "wet.yaml"),
            "vehicle.front.tyre.lky": 0.9,
            "vehicle.rear.spring": [[-0.1, -2000], [0.1, 4000]],
            "vehicle.steering.lock_deg": 333,
            "vehicle.assists.abs.enabled": False,
        }
        daemon.must("set", values=changes)
        tuned = daemon.must("get", key="vehicle")["value"]
        saved = tmp_path / "trackrod/vehicles/rain.yaml"
        assert daemon.must("save", file="rain")["path"] == str(saved)
        assert saved.read_text().splitlines()[:2] == ["version: 1", 'extends: "hatch"']
        assert len(saved.read_text().splitlines()) == 2 + len(changes)
        assert "exists" in daemon.ask("save", file="rain")["error"]
        assert daemon.ctl("save", "rain", "overwrite=true").returncode == 0
        assert "would hide" in daemon.ask("save", file="roadster")["error"]

        daemon.must("set", key="vehicle", value="roadster")
        daemon.must("set", key="vehicle", value="rain")
        assert daemon.must("get", key="vehicle")["value"] == tuned
        for source in ("rain", str(tmp_path / "wet.yaml")):
            assert "has read" in daemon.ask("save", file=source, overwrite=True)["error"]
