"""Works a virtual_wheel process that one of the files in devices/ describes."""

import json
import math
import os
import signal
import subprocess
import tomllib
from collections import namedtuple
from pathlib import Path
from types import SimpleNamespace

from harness import BUILD
from waiting import until

EV_KEY, EV_REL, EV_ABS, EV_FF = 0x01, 0x02, 0x03, 0x15
Upload = namedtuple("Upload", "level direction length")


def describe(name):
    return tomllib.loads((Path(__file__).parents[1] / f"devices/{name}.toml").read_text())


class Device:
    """Plugged in, with every axis at 0 and nothing reported yet."""

    def __init__(self, description, log):
        self.description, self.log, self.gear = description, log, 0
        self.process = subprocess.Popen(
            [BUILD / "tests/virtual_wheel", description["name"], log],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        # Hardware does not wait for the daemon, and uinput keeps only 16 unread requests.
        os.sched_setscheduler(self.process.pid, os.SCHED_FIFO, os.sched_param(90))
        self.declare(**description)
        folder = Path("/sys/class/input", self.tell("plug", *description["id"]).folder)
        self.node = Path("/dev/input", next(folder.glob("event*")).name)

    def declare(self, keys=(), axes=None, relative=(), effects=(), base=None, properties=(), **_):
        keys = [code for first, last in keys for code in range(first, last + 1)]
        for kind, codes in (EV_KEY, keys), (EV_REL, relative), (EV_FF, effects):
            for code in codes:
                self.tell("has", kind, code)
        for code in properties:
            self.tell("is", code)
        for axis in (axes or {}).values():
            self.tell(
                "axis", axis["code"], *axis["range"], axis.get("fuzz", 0), axis.get("flat", 0)
            )
        if base:
            reach = math.radians(base["rotation_deg"] / 2)
            figures = [base[key] for key in ("peak_torque", "inertia", "friction", "damping")]
            figures[0] *= -1 if base.get("reversed") else 1
            self.tell("base", axes["steer"]["code"], reach, *figures)

    def tell(self, *words):
        os.write(self.process.stdin.fileno(), f"{' '.join(map(str, words))}\n".encode())
        return SimpleNamespace(**json.loads(self.process.stdout.readline()))

    def state(self):
        return self.tell("state")

    def until(self, holds):
        return until(self.state, holds)

    def unplug(self):
        self.process.send_signal(signal.SIGCONT)
        self.process.stdin.close()
        assert self.process.wait() == 0

    def uploads(self):
        if self.process.returncode is None:
            self.state()  # flushes the log
        lines = self.log.read_text().split("\n")[:-1]
        return [Upload(*map(int, line.split())) for line in lines]

    def wake(self):
        """The device's first report: rim centred and held, pedals released."""
        if "base" in self.description:
            self.hold(0)
        for name, axis in self.description["axes"].items():
            if "rest" in axis:
                self.pedal(name, 0)

    def hold(self, degrees):
        angle = math.radians(degrees)
        self.tell("hold", angle)
        self.until(lambda now: abs(now.angle - angle) < 1e-5)

    def move(self, name, value):
        self.tell("send", EV_ABS, self.description["axes"][name]["code"], value)

    def pedal(self, name, travel):
        axis = self.description["axes"][name]
        floor = sum(axis["range"]) - axis["rest"]
        self.move(name, round(axis["rest"] + travel * (floor - axis["rest"])))

    def sweep(self, name, start, end):
        """Moves a pedal as a foot does, through the positions between."""
        for step in range(1, 11):
            self.pedal(name, start + (end - start) * step / 10)

    def button(self, name, down):
        self.tell("send", EV_KEY, self.description["buttons"][name], int(down))

    def click(self, name):
        self.button(name, True)
        self.button(name, False)

    def lever(self, gear):
        for position, down in (self.gear, 0), (gear, 1):
            if position:
                self.tell("send", EV_KEY, self.description["lever"][str(position)], down)
        self.gear = gear
