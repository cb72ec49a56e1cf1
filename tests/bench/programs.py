"""Times the offline commands as users call them, on a usual input and on ten times that.

Arguments, if any, choose among the groups at the end of this file.
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from pathlib import Path

import numpy as np
from harness import BUILD, ENVIRONMENT, ROOT, TRACKROD
from roads import write_circuit, write_crg

SCALES = (1, 10)
DRIVE = 60  # s, at 1,000 ticks a second
MOST_TRIES, TIME_FOR_TRIES = 20, 0.3  # s
MANOEUVRES = sorted(path.stem for path in (ROOT / "config/scenarios").glob("*.yaml"))
SOCKETS = ("state", "events", "scene", "control")
UNITS = {"s": 1, "ms": 1e-3, "µs": 1e-6}
LINE = "{:31}{:>15}{:>10}{:>10}{:>10}{:>8}  {:25}{:>9}{:>8}"

Cost = namedtuple("Cost", "seconds processor megabytes")
Floor = namedtuple("Floor", "name seconds")


def processor_time():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(*command):
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    return subprocess.run(list(map(str, command)), env=ENVIRONMENT, text=True, **streams)


def cost(*command):
    """The best of some tries. What a try writes is named out.*, and stays until the next."""
    # A child of Python would count Python's memory as its own, so GNU time starts the first.
    starter, tries = ["/usr/bin/time", "-f", "%M", "-o", "peak"], []
    while len(tries) < MOST_TRIES and sum(seconds for seconds, _ in tries) < TIME_FOR_TRIES:
        for path in Path().glob("out.*"):
            path.unlink()
        began, used = time.perf_counter(), processor_time()
        result = run(*starter, *command)
        assert result.returncode == 0, result.stderr
        tries.append((time.perf_counter() - began, processor_time() - used))
        starter = []
    return Cost(*map(min, zip(*tries)), int(Path("peak").read_text()) * 1024 / 1e6)


def reading(path):
    return Floor("reading the file", cost("cat", path).seconds)


def duration(seconds):
    unit, scale = next(((unit, at) for unit, at in UNITS.items() if seconds >= at), ("ns", 1e-9))
    return f"{seconds / scale:.{2 if seconds < 10 * scale else 1}f} {unit}"


def row(name, count, unit, arguments, floor=None):
    """Returns the time. A floor may be a function, if it needs what the command wrote."""
    got = cost(TRACKROD, *arguments)
    floor = floor() if callable(floor) else floor
    print(
        LINE.format(
            name,
            f"{count:,} {unit}",
            *map(duration, (got.seconds, got.processor, got.seconds / count)),
            f"{got.megabytes:.0f} MB",
            floor.name if floor else "",
            duration(floor.seconds) if floor else "",
            f"{got.seconds / floor.seconds:.2f}" if floor else "",
        ).rstrip(),
        flush=True,
    )
    return got.seconds


def write_table(path, **columns):
    """A long table repeats its first rows, as formatting all would take longer than the command."""
    rows = len(next(iter(columns.values())))
    block = write_circuit(Path(path), **{name: at[:1000] for name, at in columns.items()})
    header, body = block.read_text().split("\n", 1)
    block.write_text(f"{header}\n{body * (rows // 1000)}")
    return path


def start_up():
    empty = Floor("an empty process", cost("true").seconds)
    loaded = Floor("--version", row("--version", 1, "run", ["--version"], empty))
    row("batch, start to exit", 1, "run", ["batch", "--duration", 0], loaded)
    row("  on highland", 1, "run", ["batch", "--duration", 0, "--track", "highland"], loaded)
    for scale in SCALES:
        files = sorted((ROOT / "config/vehicles").glob("*.yaml")) * scale
        row("check, vehicles", len(files), "files", ["check", *files], loaded)


SCENARIO = """
faults: [{kind: noise, signal: wheel_speed, value: 0.5}]
metrics:
  - {name: most_roll, max: abs(roll)}
  - {name: braking, mean: acceleration.x, when: brake > 0.1}
  - {name: rim, rms: steer_torque}
expect:
  - always: abs(roll) < 0.3 and on_track == true
  - {never: speed < 1, from: 10}
  - eventually: gear == 3
"""


def drive(seconds):
    ticks = 1000 * seconds
    lap = ["batch", "--track", "club", "--autopilot", "--duration", seconds]
    plain = Floor("the plain drive", row("batch --autopilot, on club", ticks, "ticks", lap))

    def and_copy(floor, path):
        kept = Path(path).rename(Path(path).with_stem("kept"))
        return Floor(f"{floor.name}, and cp", floor.seconds + cost("cp", kept, "out.copy").seconds)

    Path("scenario.yaml").write_text(SCENARIO)
    for name, more in {
        "  faults, metrics, expectations": ["scenario.yaml"],
        "  --plugin": ["--plugin", BUILD / "examples/abs.so"],
        "  --motion": ["--motion", "stewart"],
        "  --html": ["--html", "out.html"],
    }.items():
        row(name, ticks, "ticks", lap + more, plain)
    for option, path in (("--csv", "out.csv"), ("--record", "out.mcap")):
        row(f"  {option}", ticks, "ticks", [*lap, option, path], lambda: and_copy(plain, path))

    replay = ["replay", "kept.mcap"]
    row("replay --verify", ticks, "ticks", [*replay, "--verify"], plain)
    copy = Floor("cp of the CSV", cost("cp", "kept.csv", "out.copy").seconds)
    row("replay --csv", ticks, "ticks", [*replay, "--csv", "out.csv"], copy)
    sockets = [f"--{name}=ipc://{Path.cwd()}/{name}" for name in SOCKETS]
    waits = Floor("its wait for subscribers", 0.3)
    row("replay --from, the end", ticks, "ticks", [*replay, "--from", seconds, *sockets], waits)


def drives():
    for scale in SCALES:
        drive(DRIVE * scale)


def inputs():
    for scale in SCALES:
        rows = 1000 * DRIVE * scale
        steer = [f"{0.4 * np.sin(2 * np.pi * i / 2000):.6f}" for i in range(2000)]
        lines = (f"{i / 1000},{steer[i % 2000]},0.3\n" for i in range(rows + 1))
        Path("inputs.csv").write_text("time,steer,throttle\n" + "".join(lines))
        Path("few.csv").write_text(f"time,steer,throttle\n0,0.2,0.3\n{rows / 1000},0.2,0.3\n")
        few = Floor("a drive from two rows", cost(TRACKROD, "batch", "--inputs", "few.csv").seconds)
        row("batch --inputs", rows, "rows", ["batch", "--inputs", "inputs.csv"], few)


def manoeuvres():
    for name in MANOEUVRES:
        row(f"batch {name}", 1, "run", ["batch", name])


def sweeps():
    for scale in SCALES:
        runs = 40 * scale
        sweep = ["batch", "braking", "--sweep", f"track.grip={0.8 + 0.2 / runs}:1:{0.2 / runs}"]
        alone = row("sweep of braking, --jobs 1", runs, "runs", [*sweep, "--jobs", 1])
        half = Floor("half of that", alone / 2)
        row("  --jobs 2", runs, "runs", [*sweep, "--jobs", 2], half)
        reports = [f"--{name}=out.{name}" for name in ("table", "json", "junit", "html")]
        none = Floor("without reports", alone)
        row("  --jobs 1, four reports", runs, "runs", [*sweep, "--jobs", 1, *reports], none)


def points():
    random = np.random.default_rng(1)
    for scale in SCALES:
        count = 20_000 * scale
        spans = {"fz": (1000, 8000), "kappa": (-0.3, 0.3), "alpha": (-0.2, 0.2)}
        path = write_table("tyre.csv", **{k: random.uniform(*v, count) for k, v in spans.items()})
        tyre = ["tyre", "sport-205-45r17", "--points", path]
        row("tyre --points", count, "points", tyre, reading(path))
        path = write_table("road.csv", **{name: random.uniform(-400, 400, count) for name in "xy"})
        road = ["road", "highland", "--points", path]
        row("road --points, highland", count, "points", road, reading(path))


def write_dbc(path, messages):
    signals = "".join(f' SG_ S{i} : {8 * i}|8@1+ (0.5,0) [0|127] "m" Ecu\n' for i in range(8))
    frames = (f"BO_ {2**31 + i} M{i}: 8 Ecu\n{signals}\n" for i in range(messages))
    notes = (f'CM_ SG_ {2**31 + i} S7 "The last of eight";\n' for i in range(messages))
    Path(path).write_text('VERSION "1"\n\nBU_: Ecu\n\n' + "".join([*frames, *notes]))
    return path


def loading():
    strip = np.random.default_rng(2).normal(0, 0.003, (1000, 500))
    for scale in SCALES:
        turn = np.linspace(0, 2 * np.pi, 200 * scale, endpoint=False)
        radius = 400 * scale + 30 * np.sin(8 * scale * turn)
        line = {"x_m": radius * np.cos(turn), "y_m": radius * np.sin(turn)}
        path = write_circuit("circuit.csv", **line, w_tr_right_m=6, w_tr_left_m=6)
        row("check, a circuit", len(turn), "points", ["check", path], reading(path))
    for scale in SCALES:
        path = write_crg("road.crg", strip, 0.01, 0.01, repeats=25 * scale)
        row("check, OpenCRG", 50 * scale, "MB", ["check", path], reading(path))
    for scale in SCALES:
        path = write_dbc("bus.dbc", 500 * scale)
        row("check, DBC", 4000 * scale, "signals", ["check", path], reading(path))


GROUPS = (start_up, drives, inputs, manoeuvres, sweeps, points, loading)

with tempfile.TemporaryDirectory() as scratch:
    os.chdir(scratch)
    print(LINE.format("Command", "Input", "Time", "CPU", "Each", "Peak", "Floor", "", "Ratio"))
    for group in GROUPS:
        if group.__name__ in sys.argv[1:] or not sys.argv[1:]:
            group()
