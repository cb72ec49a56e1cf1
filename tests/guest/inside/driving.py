"""A client of the daemon at its default endpoints, and manoeuvres that several checks share."""

import re
import time
from types import SimpleNamespace

import msgpack
import zmq
from harness import receive
from waiting import PATIENCE, until

# Entries for the `devices` of a rig file.
MOZA = "  wheel: {extends: moza-r5, force_sign: normal, peak_torque_nm: 5.5}"
PEDALS = "  pedals: {usb_id: '0483:a3be', throttle: ABS_X, brake: ABS_Y, clutch: ABS_Z}"


class Car:
    def __init__(self):
        self.context = zmq.Context()
        self.context.linger = 0
        self.context.rcvtimeo = 1000 * PATIENCE
        self.requests = self.context.socket(zmq.REQ)
        self.requests.connect("ipc:///run/trackrod/control")
        self.states = self.context.socket(zmq.SUB)
        self.states.conflate = True
        self.states.subscribe(b"")
        self.states.connect("tcp://127.0.0.1:9872")

    def must(self, cmd, **keys):
        reply = self.ask(cmd, **keys)
        assert reply["ok"], reply
        return reply

    def status(self, **wanted):
        """Waits until `status` has these values."""
        return until(lambda: self.must("status"), lambda now: wanted.items() <= now.items())

    def device(self, *words):
        """Waits for a line of the device list that has all these words, and returns it."""

        def fitting(lines):
            return [line for line in lines if all(str(word) in line for word in words)]

        return fitting(until(lambda: self.must("status")["devices"], fitting))[0]

    def uses(self, device):
        """Waits until the daemon reads the device."""
        serving = re.compile(rf"(?!cannot use).* at {device.node}($|[,;])")
        until(lambda: self.must("status")["devices"], lambda now: any(map(serving.match, now)))

    def ask(self, cmd, **keys):
        self.requests.send(msgpack.packb({"cmd": cmd, **keys}))
        return receive(self.requests)

    def state(self):
        """The state of a tick that began after this call."""
        began = time.monotonic_ns()
        while (state := receive(self.states))["stamp_ns"] < began:
            pass
        return SimpleNamespace(**state)

    def until(self, holds=lambda now: True, **wanted):
        return until(self.state, lambda now: wanted.items() <= vars(now).items() and holds(now))

    def throughout(self, seconds, holds):
        """Asserts a condition over a stretch of the car's own time."""
        end = self.state().time + seconds
        last = self.until(lambda now: not holds(now) or now.time > end)
        assert holds(last), last


def corner(car, wheel, degrees):
    """Reaches 50 km/h, turns in, and keeps a little throttle on."""
    wheel.pedal("throttle", 0.7)
    car.until(lambda now: now.speed > 14)
    wheel.pedal("throttle", 0.15)
    wheel.hold(degrees)


def strong_force(car, wheel, pedals=None):
    """Holds the rim against the soft lock, where the force is steady whatever the car."""
    (pedals or wheel).pedal("brake", 0)
    (pedals or wheel).pedal("brake", 1)
    car.status(safety="armed")
    base = wheel.description["base"]
    wheel.hold(1 - base["rotation_deg"] / 2)
    return wheel.until(lambda now: now.torque > base["peak_torque"] / 2).torque


def force_ends(wheel, cause):
    """Returns the milliseconds for which force outlasted the cause: a figure, not a promise."""
    began = time.monotonic()
    cause()
    return 1000 * (wheel.until(lambda now: now.torque == 0).last_forced - began)


def drive_with_gamepad(car, pad):
    car.uses(pad)
    for travel in 1, 0:  # these reports also show that the throttle is lifted
        pad.pedal("brake", travel)
        car.until(brake=travel)
    pad.pedal("throttle", 1)
    car.until(lambda now: now.speed > 1, throttle=1)
    pad.pedal("throttle", 0)
    pad.move("left_x", -32768)
    car.until(lambda now: now.steer > 0.5, throttle=0)
    pad.move("left_x", 0)
    car.until(steer=0)
