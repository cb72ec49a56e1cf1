"""The guest's timing depends on the host's load, so checks wait for conditions."""

import ctypes
import os
import struct
import time

PATIENCE = 40  # seconds; only a failing check waits this long


def until(probe, holds=bool):
    """Polls until the probe's value meets the condition, and returns that value."""
    deadline = time.monotonic() + PATIENCE
    while not holds(value := probe()):
        assert time.monotonic() < deadline, f"it never happened; last seen: {value}"
        time.sleep(0.02)
    return value


def watch_opens(*paths):
    """Returns a function that tells which of the files were opened since its last call."""
    in_open, libc = 0x20, ctypes.CDLL(None)
    queue = open(libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC), "rb", buffering=0)
    watched = {libc.inotify_add_watch(queue.fileno(), bytes(path), in_open): path for path in paths}
    assert -1 not in watched
    return lambda: {watched[event[0]] for event in struct.iter_unpack("iIII", queue.read() or b"")}
