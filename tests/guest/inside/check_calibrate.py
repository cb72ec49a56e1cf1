"""`trackrod calibrate`, answered as a person would."""

import math
import os
import select
import signal

import pytest
from driving import strong_force
from pytest import approx
from virtual import describe
from waiting import PATIENCE

OLD = """# The lab's rig.
version: 1
max_torque_nm: 4.5  # for visitors
devices:
  buttons: {device_name: Old stop, estop: BTN_0}
# Softer than the default.
feedback: {gain: 0.8}
"""


class Interview:
    def __init__(self, process):
        self.process = process

    def asks(self, *words):
        """Reads up to the next prompt, which must have these words, and returns what was said."""
        said = b""
        while not said.endswith(b"> "):
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], said
            assert (more := os.read(self.process.stdout.fileno(), 4096)), said
            said += more
        print(said.decode())
        assert all(word in said.decode() for word in words)
        return said.decode()

    def types(self, line=""):
        os.write(self.process.stdin.fileno(), f"{line}\n".encode())

    def steering(self, wheel, rotation, peak):
        for side, degrees in ("left", 100), ("right", -100):
            self.asks(side)
            wheel.hold(degrees)
            self.types()
        for word, answer in ("degrees", rotation), ("N·m", peak):
            self.asks(word)
            self.types(answer)
        self.asks("HANDS OFF")
        wheel.hold(0)
        wheel.tell("release")
        self.types()

    def pedal(self, pedals, name):
        self.asks(name)
        pedals.sweep(name, 0, 1)
        pedals.sweep(name, 1, 0)
        self.types()

    def skip_the_rest(self):
        said = self.process.communicate(b"\n" * 20, PATIENCE)[0].decode()
        print(said)
        assert self.process.returncode == 0
        return said


@pytest.fixture
def rig(tmp_path):
    path = tmp_path / "lab/rig.yaml"
    path.parent.mkdir()
    path.write_text(OLD)
    path.chmod(0o640)
    return path


def test_an_unknown_rig_is_calibrated_and_then_drives(plug, spawn, start, rig, figure):
    wheel, pedals = plug("unknown-wheel"), plug("buttonless-pedals")
    talk = Interview(spawn("calibrate", rig))
    talk.steering(wheel, 1080, 8)
    talk.asks("reversed", "throttle")
    gentle = wheel.state().most_torque
    assert 0 < gentle <= 1
    # Twice the pedal is still down at Enter. Saved so, it would be wide open at rest.
    for _ in range(2):
        pedals.sweep("throttle", 0, 1)
        talk.types()
        talk.asks("Take your feet off")
        pedals.sweep("throttle", 1, 0)
        talk.types()
        talk.asks("throttle")
    pedals.sweep("throttle", 0, 1)
    pedals.sweep("throttle", 1, 0)
    talk.types()
    talk.pedal(pedals, "brake")
    for lacking in "clutch", "handbrake":
        talk.asks(lacking)
        talk.types()
    for words, name in ("shifting up", "shift_up"), ("shifting down", "shift_down"):
        talk.asks(words)
        wheel.click(name)
        talk.types()
    talk.asks("H-shifter")
    talk.types()
    talk.asks("emergency stop")
    wheel.click("estop")
    talk.types()
    assert "devices.buttons" in talk.skip_the_rest()  # is gone, and the user must know

    assert rig.with_name("rig.yaml.1").read_text() == OLD
    assert sorted(os.listdir(rig.parent)) == ["rig.yaml", "rig.yaml.1"]
    assert rig.stat().st_mode & 0o777 == 0o640
    lost = [line for line in OLD.splitlines() if line not in rig.read_text().splitlines()]
    assert lost == ["  buttons: {device_name: Old stop, estop: BTN_0}"]

    wheel.hold(0)
    car = start(rig)
    car.uses(pedals)
    car.throughout(0.2, lambda now: now.throttle == now.brake == 0)
    pedals.pedal("throttle", 1)
    car.until(lambda now: now.speed > 10, throttle=1)
    pedals.pedal("throttle", 0.15)
    wheel.hold(-45)
    car.until(steer=approx(math.radians(-45), abs=0.001))
    torque = wheel.until(lambda now: now.torque > 0.5).torque
    wheel.click("estop")
    car.status(fault="estop")
    figure(f"calibrate: the sign took {gentle:.2f} N·m; then {torque:.2f} N·m against a turn")


def test_a_calibrated_base_is_known_under_its_other_product_id(plug, spawn, start, rig):
    model = describe("moza-r5")
    base = plug(model)
    base.wake()
    talk = Interview(spawn("calibrate", rig))
    talk.steering(base, "", "5,5")
    talk.pedal(base, "throttle")
    talk.pedal(base, "brake")
    talk.skip_the_rest()
    base.unplug()
    model["id"][2] = model["other_product"]
    again = plug(model)
    again.wake()
    strong_force(start(rig), again)


@pytest.mark.parametrize("how", ["Ctrl-C", "end of input", "unplugging"])
def test_an_interrupted_run_changes_nothing(how, plug, spawn, rig):
    wheel = plug("unknown-wheel")
    talk = Interview(spawn("calibrate", rig))
    talk.steering(wheel, 1080, 8)
    wheel.until(lambda now: now.most_torque > 0)
    if how == "Ctrl-C":
        talk.process.send_signal(signal.SIGINT)
    elif how == "end of input":
        talk.process.stdin.close()
    else:
        wheel.unplug()
    assert talk.process.wait(PATIENCE) == (-signal.SIGINT if how == "Ctrl-C" else 1)
    assert how == "unplugging" or wheel.until(lambda now: now.loaded == 0).torque == 0
    assert os.listdir(rig.parent) == ["rig.yaml"] and rig.read_text() == OLD
