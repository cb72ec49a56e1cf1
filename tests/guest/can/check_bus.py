"""Trackrod on vcan, with this process as the ECU. It runs as root, in the guest.

A plain script, because pytest takes long to start on an emulated processor.
"""

import ctypes
import itertools
import json
import math
import os
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import canmatrix.formats
import crcmod
import zmq
from harness import PATIENCE, ROOT, Daemon, receive, until

CRC = crcmod.mkCrcFun(0x11D, initCrc=0, rev=False, xorOut=0xFF)  # SAE J1850
OWN = canmatrix.formats.loadp_flat(str(ROOT / "config/can/trackrod.dbc"))
SO_RCVBUFFORCE = 33
SCALES = {"km/h": 3.6, "deg": 180 / math.pi, "deg/s": 180 / math.pi, "%": 100}
SLOW = ["--rate", 100, "--track", "flat", "--set", "can.interface=vcan0"]
SLOW += ["--set", "realtime={priority: 50, lock_memory: false}"]


def shell(command):
    return subprocess.check_output(command.split(), text=True)


def add_interface(mtu):
    shell(f"ip link add vcan0 mtu {mtu} up type vcan")


def listen():
    bus = socket.socket(socket.AF_CAN, socket.SOCK_RAW, socket.CAN_RAW)
    bus.setsockopt(socket.SOL_CAN_RAW, socket.CAN_RAW_FD_FRAMES, 1)
    bus.setsockopt(socket.SOL_SOCKET, SO_RCVBUFFORCE, 1 << 22)  # loses none, however slow we are
    bus.bind(("vcan0",))
    bus.settimeout(PATIENCE)
    return bus


def hear(bus):
    """The id, whether it is FD, and the data."""
    frame = bus.recv(72)
    identifier, length = struct.unpack_from("=IB", frame)
    return identifier, len(frame) == 72, frame[8:][:length]


def status(daemon):
    return daemon.must("status")["can"]


def becomes(daemon, state):
    until(lambda: status(daemon)["state"] == state)


def checksum(identifier, data):
    return CRC(struct.pack("<H", identifier) + bytes(data[:7]))


def published(state, name):
    name, _, part = name.partition(".")
    parts = ["x", "y", "z"] if len(part) == 1 else ["fl", "fr", "rl", "rr"]
    return state[name][parts.index(part)] if part else state[name]


def error_in_steps(decoded, state):
    """The largest difference between a frame and a state, in steps of the signal concerned."""
    errors = [0]
    for value in decoded.values():
        if name := value.signal.attributes.get("TrackrodSend"):
            ours = published(state, name) * SCALES.get(value.signal.unit, 1)
            errors.append(abs(float(value.phys_value) - ours) / float(value.signal.factor))
    return max(errors)


def drive(daemon, **controls):
    daemon.must("input", **controls)
    return daemon.state()


def check_frames_equal_the_published_state(daemon):
    until(lambda: drive(daemon, throttle=0.7, steer=0.3)["speed"] > 8)
    stream = daemon.subscribe("state")
    states = [receive(stream)]
    with listen() as bus:
        frames = [hear(bus) for _ in range(400)]
    last = daemon.must("status")["tick"]
    while states[-1]["tick"] <= last:
        states.append(receive(stream))
    stream.close()
    worst, counters = 0, {}
    for identifier, fd, data in frames[20:]:  # the first may be older than the first state
        decoded = OWN.frame_by_id(canmatrix.ArbitrationId(identifier)).decode(data)
        assert not fd and decoded["Checksum"].raw_value == checksum(identifier, data)
        counters.setdefault(identifier, []).append(decoded["Counter"].raw_value)
        # The car is moving, so a frame must equal one whole state; they come in order.
        fits = (i for i, state in enumerate(states) if error_in_steps(decoded, state) <= 0.501)
        index = next(fits, None)
        assert index is not None, {name: value.phys_value for name, value in decoded.items()}
        worst = max(worst, error_in_steps(decoded, states[index]))
        if "Speed" in decoded:
            del states[:index]
    assert set(counters) == {f.arbitration_id.id for f in OWN if "Trackrod" in f.transmitters}
    assert all((b - a) % 16 == 1 for run in counters.values() for a, b in itertools.pairwise(run))
    print(f"{len(frames) - 20} frames of {len(counters)} messages: within {worst:.3f} of a step")


class Sender:
    def __init__(self, name, **raws):
        self.frame, self.raws = OWN.frame_by_name(name), raws
        self.bus, self.counter = listen(), 0

    def send(self, step=1, damage=0):
        self.counter = (self.counter + step) % 16
        identifier = self.frame.arbitration_id.id
        data = self.frame.encode({**self.raws, "Counter": self.counter})
        data[7] = checksum(identifier, data) ^ damage
        self.bus.send(struct.pack("=IB3x8s", identifier, 8, bytes(data)))
        return True


def time_the_release(daemon, brake):
    """Milliseconds from the sender's last frame to the first tick without its brake."""
    stream = daemon.subscribe("state")
    receive(stream)
    for _ in range(10):
        time.sleep(0.01)
        brake.send()
    silent = time.monotonic_ns()
    while (state := receive(stream))["stamp_ns"] < silent or state["brake"] > 0:
        assert time.monotonic_ns() - silent < PATIENCE * 1e9
    stream.close()
    return (state["stamp_ns"] - silent) / 1e6


def check_braking_and_the_time_out(daemon):
    before = until(lambda: (state := drive(daemon, throttle=1))["speed"] > 10 and state)
    brake = Sender("BrakeRequest", BrakePedal=8000)
    after = until(lambda: brake.send() and (state := drive(daemon))["speed"] < 0.1 and state)
    until(lambda: brake.send() and abs(drive(daemon)["brake"] - 0.8) < 1e-6)
    release = time_the_release(daemon, brake)
    until(lambda: status(daemon)["timed_out"] == ["BrakeRequest"])
    print(
        f"braked from {before['speed']:.1f} m/s to rest in {after['time'] - before['time']:.2f} s;"
        f" released {release:.0f} ms after the last frame"
    )
    until(lambda: brake.send(step=0) and status(daemon)["bad_counter"])
    until(lambda: brake.send(step=0) and daemon.state()["brake"] == 0)
    accepted = status(daemon)["accepted"]
    frozen = status(daemon)["bad_counter"]
    until(lambda: brake.send(step=0) and status(daemon)["bad_counter"] >= frozen + 3)
    until(lambda: brake.send(damage=1) and status(daemon)["bad_checksum"] >= 3)
    assert status(daemon)["accepted"] == accepted and daemon.state()["brake"] == 0
    assert daemon.log.read_text().count("BrakeRequest timed out") == 1


def check_a_silent_sender_leaves_no_throttle(daemon):
    throttle = Sender("ThrottleRequest", ThrottlePedal=5000)
    for sender in throttle, Sender("CruiseRequest", SetSpeed=9000):
        until(lambda: sender.send() and drive(daemon)["throttle"] > 0.1)
        until(lambda: sender.frame.name in status(daemon)["timed_out"])
        until(lambda: (state := drive(daemon))["throttle"] == 0 and not state["cruise_active"])


def check_a_hung_tick_silences_the_bus(daemon):
    seize, interrupt, detach, any_thread = 0x4206, 0x4207, 17, 0x40000000
    tasks = Path(f"/proc/{daemon.process.pid}/task").iterdir()
    tick = next(int(task.name) for task in tasks if (task / "comm").read_text() == "tick\n")
    ptrace = ctypes.CDLL(None).ptrace
    assert ptrace(seize, tick, None, None) == 0 and ptrace(interrupt, tick, None, None) == 0
    os.waitpid(tick, any_thread)
    becomes(daemon, "stale")
    with listen() as bus:
        assert zmq.select([bus], [], [], 0.3)[0] == []
        assert ptrace(detach, tick, None, None) == 0
        hear(bus)


def check_a_bus_that_fails(daemon):
    shell("tc qdisc add dev vcan0 root tbf rate 8bit burst 100 limit 1000000")
    becomes(daemon, "blocked")
    tick = daemon.must("status")["tick"]
    until(lambda: daemon.must("status")["tick"] > tick + 30)
    waiting = json.loads(shell("tc -s -j qdisc show dev vcan0"))[0]["qlen"]
    print(f"{waiting} frames wait in the kernel while the bus is blocked")
    assert waiting <= 10
    shell("tc qdisc del dev vcan0 root")
    becomes(daemon, "up")
    shell("ip link set vcan0 down")
    becomes(daemon, "down")
    shell("ip link del vcan0")
    becomes(daemon, "absent")
    add_interface(16)
    with listen() as bus:
        hear(bus)
    # It is left blocked, for the daemon to stop on.
    shell("tc qdisc add dev vcan0 root tbf rate 8bit burst 100 limit 1000000")
    becomes(daemon, "blocked")


def check_a_mapped_dbc_with_fd(daemon):
    assert "fd on" in status(daemon)["reason"]
    shell("ip link del vcan0")
    add_interface(72)
    with listen() as bus:
        frames = [hear(bus) for _ in range(60)]
        kinds = {(identifier, fd, len(data)) for identifier, fd, data in frames}
        assert kinds == {(0x1A0, False, 8), (0x98FF0100, True, 24), (0x200, True, 4)}
        counters = itertools.cycle(range(15))

        def request():
            data = struct.pack("<BBH", 0x10 | next(counters), 255, 0)
            return bus.send(struct.pack("=IB3xB63s", 0x80000301, 5, CRC(data), data))

        until(lambda: request() and daemon.state()["throttle"] == 1)


def check_lockstep_sends_while_it_steps(daemon):
    with listen() as bus:
        until(lambda: daemon.must("step", ticks=1) and zmq.select([bus], [], [], 0.05)[0])
    becomes(daemon, "stale")


def main():
    with Daemon(tempfile.mkdtemp(), *SLOW, "--set", "remote_timeout=2") as daemon:
        assert status(daemon)["state"] == "absent"
        add_interface(16)
        becomes(daemon, "up")
        check_frames_equal_the_published_state(daemon)
        check_braking_and_the_time_out(daemon)
        check_a_silent_sender_leaves_no_throttle(daemon)
        check_a_hung_tick_silences_the_bus(daemon)
        check_a_bus_that_fails(daemon)
    print(daemon.log.read_text(), end="")
    mapping = f"can.map={ROOT}/tests/can/ecu.yaml"
    with Daemon(tempfile.mkdtemp(), *SLOW, "--set", mapping) as daemon:
        check_a_mapped_dbc_with_fd(daemon)
    with Daemon(tempfile.mkdtemp(), *SLOW, "--lockstep") as daemon:
        check_lockstep_sends_while_it_steps(daemon)


if __name__ == "__main__":
    main()
