"""The guest's timing depends on the host's load, so checks wait for conditions."""

import time

PATIENCE = 40  # seconds; only a failing check waits this long


def until(probe, holds=bool):
    """Polls until the probe's value meets the condition, and returns that value."""
    deadline = time.monotonic() + PATIENCE
    while not holds(value := probe()):
        assert time.monotonic() < deadline, f"it never happened; last seen: {value}"
        time.sleep(0.02)
    return value
