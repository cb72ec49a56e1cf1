"""Fixtures for the guest. The checks change the whole system, so they run nowhere else."""

import os
import subprocess
from pathlib import Path

import pytest
from driving import Car
from harness import ENVIRONMENT, TRACKROD
from machine import shell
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
        description = describe(description) if isinstance(description, str) else description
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
def start(plug, client, tmp_path):
    """Starts the daemon, by default with no rig file. Fewer states spare the slow processor."""
    started = []

    def start_daemon(*arguments, rig=None, ready=True):
        if rig:
            (tmp_path / "rig.yaml").write_text(f"version: 1\n{rig}\n")
            arguments = tmp_path / "rig.yaml", *arguments
        command = [TRACKROD, "run", "--track", "flat", "--set", "state_rate=50", *arguments]
        client.log = tmp_path / "log"
        with client.log.open("a") as log:
            client.process = subprocess.Popen(command, env=ENVIRONMENT, stderr=log)
        started.append(client.process)
        client.status(**{"wheel_connected": True, "force_ready": True} if ready else {})
        return client

    yield start_daemon
    for process in started:
        process.kill()
        process.wait()
        print(client.log.read_text())
        # Killed while disarmed, it would hand that on to the next check.
        Path("/run/trackrod/control.disarmed").unlink(missing_ok=True)


@pytest.fixture
def car(wheel, start):
    return start()


@pytest.fixture
def spawn(plug):
    """Starts a command of trackrod, with pipes for a conversation."""
    started = []

    def spawn_command(*arguments):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        started.append(subprocess.Popen([TRACKROD, *arguments], env=ENVIRONMENT, **pipes))
        return started[-1]

    yield spawn_command
    for process in started:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def installed():
    """Trackrod as the manual installs it, with udevd running from then on."""
    # The rest of a normal boot would take half a minute here.
    shell("mount -t tmpfs none /lib/systemd/system/sysinit.target.wants")
    shell('cp -r "$TRACKROD_STAGE/usr/local" /usr')
    # Unless the host runs this as root, the guest can replace these but not read them.
    shell("rm -f /etc/shadow* /etc/gshadow* /etc/.pwd.lock")
    shell("systemd-sysusers trackrod.conf")
    shell("systemctl daemon-reload && systemctl start systemd-udevd")
    shell("udevadm trigger --settle --subsystem-match=input")
