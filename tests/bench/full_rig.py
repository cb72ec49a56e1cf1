"""What the live benchmark and the soak share: the daemon in real time, its floor, and gauges."""

import contextlib
import json
import re
import socket
import subprocess
import tempfile
import time
from pathlib import Path

import msgpack
from harness import BUILD, Daemon, until

REAL_TIME = ["--set", "realtime={priority: 70, cpu: -1}", "--set", "discover=true"]
FORMATS = "outgauge", "outsim", "codemasters", "forza"


def cpu_seconds(process):
    """Of all its threads. This is the id that clock_getcpuclockid(3) gives."""
    return time.clock_gettime(~process.pid << 3 | 2)


def megabytes(process, field):
    status = Path(f"/proc/{process.pid}/status").read_text()
    return int(re.search(rf"^{field}:\s+(\d+) kB", status, re.M)[1]) * 1024 / 1e6


def round_trip(requests, cmd, **keys):
    """The seconds until a command has succeeded, without those of decoding its reply."""
    began = time.perf_counter()
    requests.send(msgpack.packb({"cmd": cmd, **keys}))
    reply = requests.recv()
    taken = time.perf_counter() - began
    assert msgpack.unpackb(reply)["ok"], reply
    return taken


@contextlib.contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextlib.contextmanager
def bare_loop(rate, message=b""):
    command = [BUILD / "tests/bench_bare_loop", str(rate)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as loop:
        loop.stdin.write(message)
        loop.stdin.close()
        try:
            yield loop
        finally:
            loop.terminate()
            loop.lateness = json.loads(loop.stdout.read())


@contextlib.contextmanager
def full_rig(folder, *arguments):
    """The demo's traffic, a recording, four telemetry feeds, a stream, and a live platform."""
    with socket.socket(type=socket.SOCK_DGRAM) as sink:
        sink.bind(("127.0.0.1", 0))
        address = "%s:%d" % sink.getsockname()
        outputs = ["--record", folder / "run.mcap", "--motion", "stewart"]
        outputs += ["--set", f"controller={{extends: motion4sim, port: '{address}', boot_time: 0}}"]
        outputs += ["--set", "streams=[{endpoint: 'tcp://127.0.0.1:*'}]"]
        outputs += [f"--send={name}={address}" for name in FORMATS]
        with Daemon(folder, "demo", *REAL_TIME, *outputs, *arguments) as daemon:
            until(lambda: daemon.ask("arm", target="platform", parked=True)["ok"])
            yield daemon
            daemon.must("estop")  # spares the wait for parking
