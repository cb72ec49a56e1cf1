"""Half an hour of abuse, or so many minutes as the argument says. It fails if the daemon suffers.

A bare loop that outranks the tick on its processor bears witness to the machine's own stalls.
"""

import multiprocessing
import os
import random
import subprocess
import sys
import time

import msgpack
import numpy as np
import zmq
from full_rig import bare_loop, full_rig, megabytes, round_trip, scratch
from harness import TRACKROD

SUBSCRIBERS, FLOODERS, IN_FLIGHT = 50, 4, 32
MOST_GROWTH, SLOWEST_STOP = 2, 0.05  # MB, s

# With their weights.
REQUESTS = [
    (400, {"cmd": "input", "throttle": 0.2}),
    (200, {"cmd": "status"}),
    (200, {"cmd": "state"}),
    (100, {"cmd": "get", "key": "vehicle.body"}),
    (50, {"cmd": "autopilot"}),
    (50, {"cmd": "scene"}),
    (50, {"cmd": "no such thing"}),
    (20, {"cmd": "set", "key": "vehicle.body.mass", "value": "heavy"}),
    (10, {"cmd": "input", "steer": "x" * 50_000}),
    (5, {"cmd": "schema"}),
    (2, {"cmd": "track"}),
    (1, {"cmd": "snapshot", "name": "soak"}),
    (0.1, {"cmd": "set", "key": "vehicle.body.mass", "value": 1200}),
    (0.02, {"cmd": "restore", "name": "soak"}),
    (0.02, {"cmd": "spawn", "vehicle": "hatch"}),
    (0.01, {"cmd": "reset"}),
]


def connect(kind, endpoint, **options):
    socket = zmq.Context.instance().socket(kind)
    for name, value in {"linger": 0, **options}.items():
        setattr(socket, name, value)
    socket.connect(endpoint)
    return socket


def drain(socket):
    count = 0
    while socket.events & zmq.POLLIN:
        socket.recv()
        count += 1
    return count


def subscribe(endpoints, counter):
    """Each stays for up to 20 s. One in three never reads, and one in five conflates."""
    seats = [(0, None, False)] * SUBSCRIBERS
    while True:
        for seat, (leaves, socket, reads) in enumerate(seats):
            if time.monotonic() > leaves:
                if socket:
                    socket.close()
                stream = random.choices(["state", "scene", "events"], [8, 1, 1])[0]
                options = {"conflate": random.random() < 0.2, "rcvbuf": 1 << 16, "rcvhwm": 100}
                socket = connect(zmq.SUB, endpoints[stream], **options, subscribe=b"")
                seats[seat] = time.monotonic() + 20 * random.random(), socket, seat % 3
                counter.value += 1
            elif reads:
                drain(socket)
        time.sleep(0.02)


def flood(control, counter):
    """As fast as the replies come, junk among them. One more client never reads its replies."""
    weights = [50, *(weight for weight, _ in REQUESTS)]
    messages = [b"\xc1 junk", *(msgpack.packb(body) for _, body in REQUESTS)]
    room = {connect(zmq.DEALER, control): IN_FLIGHT for _ in range(FLOODERS)}
    deaf = connect(zmq.DEALER, control, rcvhwm=1)
    while True:
        deaf.send_multipart([b"", random.choices(messages, weights)[0]])
        for socket, free in room.items():
            for message in random.choices(messages, weights, k=free):
                socket.send_multipart([b"", message])
            counter.value += free
        zmq.select(list(room), [], [])
        for socket in room:
            room[socket] = drain(socket) // 2


def spin():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    while True:
        pass


def watch(daemon, minutes):
    """Each second: the memory, and the time that an emergency stop takes to be in effect."""
    memory, stops = [], []
    for second in range(round(60 * minutes)):
        time.sleep(1)
        memory.append(megabytes(daemon.process, "VmRSS"))
        stops.append(round_trip(daemon.requests, "estop"))
        assert daemon.must("status")["fault"] != 0
        daemon.ask("arm")
        daemon.ask("arm", target="platform")
        if second % 60 == 59:
            print(f"{memory[-1]:.1f} MB, slowest stop {max(stops[-60:]) * 1e3:.1f} ms", flush=True)
    return np.array(memory), np.array(stops)


def abuse(daemon, minutes):
    spawn = multiprocessing.get_context("spawn")
    visits, requests = spawn.Value("q"), spawn.Value("q")
    jobs = [(subscribe, daemon.endpoints, visits), (flood, daemon.control, requests), (spin,)]
    processes = [spawn.Process(target=job, args=rest, daemon=True) for job, *rest in jobs]
    for process in processes:
        process.start()
    watched = watch(daemon, minutes)
    for process in processes:
        assert process.is_alive()
        process.kill()
    print(f"{visits.value:,} subscribers came, and {requests.value:,} requests")
    return watched


def main(minutes):
    with scratch() as folder:
        with bare_loop(1000) as witness, full_rig(
            folder, "--set", "realtime.priority=60"
        ) as daemon:
            memory, stops = abuse(daemon, minutes)
            status = daemon.must("status")
        verdict = subprocess.run([TRACKROD, "replay", folder / "run.mcap", "--verify"])
        size = (folder / "run.mcap").stat().st_size
    _, early, late = (np.median(third) for third in np.array_split(memory, 3))
    stalled = witness.lateness["max"] / 1e9
    print(f"{status['tick']:,} ticks: {status['skipped_ticks']} skipped,", end=" ")
    print(f"{status['overruns']} overruns, {status['unpublished_states']} unpublished")
    print(f"lateness in ns {status['lateness_ns']}; the witness's {witness.lateness}")
    print(f"memory, median of the second third {early:.1f} MB, of the last {late:.1f};", end=" ")
    print(f"at most {max(memory):.1f}")
    p50, p99, slowest = np.percentile(stops * 1e3, [50, 99, 100])
    print(f"emergency stop p50 {p50:.1f} ms, p99 {p99:.1f}, slowest {slowest:.1f}")
    print(f"recording of {size / 1e6:.0f} MB with {status['recording']['gaps']} gaps")
    failures = {
        "no real-time rights": not status["realtime"]["fifo"],
        "ticks were skipped": status["skipped_ticks"] > witness.lateness["excusable"],
        "states were lost": status["unpublished_states"],
        "memory grew": late - early > MOST_GROWTH,
        "a stop was slow": max(stops) > SLOWEST_STOP + stalled,
        "the recording is not whole": verdict.returncode or status["recording"]["gaps"],
    }
    return "; ".join(what for what, happened in failures.items() if happened) or 0


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]) if sys.argv[1:] else 30))
