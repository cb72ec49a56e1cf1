"""Fixtures for the guest. The checks change the whole system, so they run nowhere else."""

import os
import subprocess
from pathlib import Path

import pytest
from driving import Car
from harness import ENVIRONMENT, TRACKROD
from virtual import Device, describe

WHEELS = ["logitech-g29"]
figures = []


def pytest_terminal_summary(terminalreporter):
    for line in figures:
        terminalreporter.line(line)


@pytest.fixture
def figure():
    """Takes a measurement for the end of the report."""
    return figures.append


@pytest.fixture(scope="session", autouse=True)
def guest():
    """The guest starts with a copy of the host's files, the developer's own rig among them."""
    if "TRACKROD_STAGE" not in os.environ or not Path("/run/job/run").exists():
        pytest.exit("these checks run only in the guest; run test_kernel.py")
    subprocess.run(["rm", "-rf", "/etc/trackrod"], check=True)


@pytest.fixture(params=WHEELS)
def model(request):
    return describe(request.param)


@pytest.fixture
def plug(tmp_path):
    """Plugs devices in. Afterwards, holds every effect that they were sent to the rules."""
    devices = []

    def plug_in(description):
        devices.append(Device(description, tmp_path / f"uploads-{len(devices)}"))
        return devices[-1]

    yield plug_in
    for device in devices:
        device.unplug()
    for device in devices:
        for upload in set(device.uploads()):
            assert upload.direction == 0x4000 and 1 <= upload.length <= 100, upload


@pytest.fixture
def wheel(plug, model):
    device = plug(model)
    device.wake()
    return device


@pytest.fixture
def client():
    car = Car()
    yield car
    car.context.destroy()


@pytest.fixture
def start(plug, client):
    """Starts the daemon with nothing said about wheels. Fewer states spare the slow processor."""
    started = []

    def start_daemon(*arguments):
        command = [TRACKROD, "run", "--track", "flat", "--set", "state_rate=50", *arguments]
        client.process = subprocess.Popen(command, env=ENVIRONMENT)
        started.append(client.process)
        client.status(wheel_connected=True, force_ready=True)
        return client

    yield start_daemon
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture
def car(wheel, start):
    return start()
