"""The daemon beside bare loops, in alternating rounds. It draws build/latency.png."""

import statistics
import subprocess
import sys
import time

import latency_plot
import numpy as np
from full_rig import REAL_TIME, bare_loop, cpu_seconds, full_rig, megabytes, round_trip, scratch
from harness import BUILD, Daemon

ROUNDS, SECONDS, RATES = 5, 2, (1000, 4000, 10000)
misses = []


def judge(name, ours, theirs, unit, most):
    ratio = ours / theirs
    print(f"{name:34} {ours:6.1f} {unit}, bare {theirs:6.1f}: {ratio:.2f} times, at most {most}")
    if ratio > most:
        misses.append(name)


def listen(endpoint):
    """The ages of the states at a subscriber in C, in µs."""
    command = [BUILD / "tests/bench_subscriber", endpoint, str(SECONDS * 1000)]
    return np.array(subprocess.check_output(command).split(), float) / 1e3


def serve(process, endpoint):
    """With one subscriber: the states' ages, and the publisher's CPU time for each, in µs."""
    began, used = time.monotonic(), cpu_seconds(process)
    ages = listen(endpoint)
    return ages, (cpu_seconds(process) - used) / (time.monotonic() - began) * 1e3


def time_publishing():
    ours, theirs = [], []
    for _ in range(ROUNDS):
        with scratch() as folder, Daemon(folder, "--autopilot", *REAL_TIME) as daemon:
            ours.append(serve(daemon.process, daemon.endpoints["state"]))
            message = daemon.subscribe("state").recv()
            status = daemon.must("status")
            locked = megabytes(daemon.process, "VmRSS")
        with bare_loop(1000, message) as loop:
            theirs.append(serve(loop, loop.stdout.readline().strip()))
    print(f"A state has {len(message)} bytes; {status['realtime']}")
    ages = [np.concatenate([ages for ages, _ in rounds]) for rounds in (ours, theirs)]
    judge("tick to subscriber, p50", *map(np.median, ages), "µs", 1.5)
    used = [statistics.median(cpu for _, cpu in rounds) for rounds in (ours, theirs)]
    judge("CPU for a tick, one subscriber", *used, "µs", 1.5)
    print(f"{'the tick itself, p50':34} {status['step_ns']['p50'] / 1e3:6.1f} µs")
    print(f"{'memory, locked':34} {locked:6.1f} MB, under 48")
    if locked >= 48:
        misses.append("memory")
    return ages


def time_lateness(rate):
    """The medians over the rounds of each percentile, in µs: ours, and the bare loop's."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        with scratch() as folder, full_rig(folder, "--rate", rate) as daemon:
            listen(daemon.endpoints["state"])
            ours.append(daemon.must("status")["lateness_ns"])
        with bare_loop(rate) as loop:
            time.sleep(SECONDS)
        theirs.append(loop.lateness)
    both = [
        {key: statistics.median(each[key] for each in rounds) / 1e3 for key in ours[0]}
        for rounds in (ours, theirs)
    ]
    judge(
        f"lateness p99 at {rate // 1000} kHz, all outputs",
        both[0]["p99"],
        both[1]["p99"],
        "µs",
        1.25,
    )
    return both


def time_commands():
    requests = {
        "input": {"throttle": 0.5},
        "state": {},
        "status": {},
        "schema": {},
        "get": {"key": "vehicle.body.mass"},
        "set": {"key": "track.grip", "value": 1},
        "track": {},
        "reset": {},
        "estop": {},
    }
    with scratch() as folder, Daemon(folder, *REAL_TIME) as daemon:
        for command, keys in requests.items():
            trips = [round_trip(daemon.requests, command, **keys) for _ in range(200)]
            print(f"{command + ', round trip from Python':34} {np.median(trips) * 1e3:6.2f} ms")


if __name__ == "__main__":
    ages = time_publishing()
    lateness = {rate: time_lateness(rate) for rate in RATES}
    time_commands()
    latency_plot.draw(ages, lateness, BUILD / "latency.png")
    sys.exit(f"missed: {'; '.join(misses)}" if misses else 0)
