"""`trackrod devices` and `doctor`, and whether the fixes that they print really work."""

import grp
import re
import subprocess
from pathlib import Path

import pytest
from machine import NOBODY, shell

pytestmark = pytest.mark.usefixtures("installed")


def trackrod(command, limits=(), groups=None):
    """As root, or with `groups` as an ordinary user."""
    line = ["prlimit", *limits, "--"]
    if groups is not None:
        line += ["setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}"]
        line += [f"--groups={','.join(map(str, [NOBODY, *groups]))}"]
    line += ["/usr/local/bin/trackrod", command]
    result = subprocess.run(line, capture_output=True, text=True, env={"PATH": "/usr/bin"})
    print(result.stdout, result.stderr)
    return result


def complaints(result):
    """All but the timer's latency, which means nothing under emulation."""
    assert "latency" in result.stdout
    return [line for line in re.findall("^FIX +(.*)", result.stdout, re.M) if "latency" not in line]


@pytest.fixture
def rules():
    yield
    Path("/etc/udev/rules.d/71-trackrod-rig.rules").unlink(missing_ok=True)
    shell("udevadm control --reload")


def test_root_sees_every_controller_and_what_it_still_needs(wheel, plug):
    for name in "buttonless-pedals", "keyboard", "motion-sensor":
        plug(name)
    listed = trackrod("devices")
    assert listed.returncode == 0
    first, second, rest = listed.stdout.split("\n\n")
    assert all(word in first for word in ("046d:c24f", "logitech-g29", "force feedback"))
    assert "0483:a3be" in second and "trackrod calibrate" in second
    assert "Desk keyboard" in rest and "Motion sensor" not in listed.stdout
    (only,) = complaints(trackrod("doctor"))
    assert "Pedals" in only


def test_a_running_daemon_gives_the_fix_and_then_takes_the_device(wheel, client, rules):
    shell("udevadm settle")
    user = {"user": NOBODY, "group": NOBODY, "extra_groups": [], "env": {}}
    command = ["/usr/local/bin/trackrod", "run", "--track", "flat", "--set", "state_rate=50"]
    control = "ipc:///dev/shm/control"
    client.requests.disconnect("ipc:///run/trackrod/control")
    client.requests.connect(control)
    daemon = subprocess.Popen([*command, "--control", control], **user)
    try:
        fix = client.device("cannot use", "Permission denied").partition("run: ")[2]
        shell(fix.replace("sudo ", ""))
        client.status(wheel_connected=True, force_ready=True)
    finally:
        daemon.kill()
        daemon.wait()


def test_the_fixes_for_an_ordinary_user_work(wheel, plug, rules):
    pedals = plug("buttonless-pedals")
    plug("motion-sensor")
    shell("udevadm settle")
    doctor = trackrod("doctor", ["--rtprio=0", "--memlock=8388608"], groups=[])
    assert doctor.returncode == 1
    for topic in "group trackrod", "G29", "Pedals", "real-time priority", "memory":
        assert any(topic in line for line in complaints(doctor)), topic
    denied = trackrod("devices", groups=[])
    assert denied.returncode == 1 and denied.stdout.count("Permission denied") == 2

    fixes = re.findall("echo 'KERNEL.*", denied.stdout)
    assert fixes == re.findall("echo 'KERNEL.*", doctor.stdout)
    for fix in fixes:
        shell(fix.replace("sudo ", ""))
    shell("udevadm settle")
    assert trackrod("devices", groups=[]).returncode == 0
    assert wheel.node.owner() == pedals.node.owner() == "trackrod"  # the service keeps them

    limits = re.findall(r"nobody - (\w+) (\w+)", doctor.stdout)
    group = grp.getgrnam(re.search(r"usermod -aG (\w+) nobody", doctor.stdout)[1]).gr_gid
    (only,) = complaints(trackrod("doctor", [f"--{key}={value}" for key, value in limits], [group]))
    assert "Pedals" in only and "not set up" in only
