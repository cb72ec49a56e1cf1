"""The unit with a serial port, with CAN, and from the package. See `./dev trial service`."""

import os
import socket
import tty
from pathlib import Path

import pytest
from check_service import journal, unit, write_rig  # noqa: F401
from harness import BUILD
from machine import shell
from waiting import PATIENCE, until

pytestmark = pytest.mark.usefixtures("installed", "journal")


def test_it_reaches_a_serial_controller_that_is_plugged_in_later():
    shell("mkdir -p /lib/modules && mount --bind /run/modules /lib/modules")
    shell("usermod -aG dialout trackrod")
    controller = "{extends: smc3, port: /dev/ttyACM0, boot_time: 0}"
    write_rig(f"track: flat\nstate_rate: 50\nplatform: seat-mover\ncontroller: {controller}")
    assert "ttyACM" not in Path("/proc/devices").read_text()
    shell("systemctl start trackrod")
    assert "ttyUSB" in Path("/proc/devices").read_text()
    # A USB host and a serial gadget, joined in the kernel.
    shell("modprobe -a dummy_hcd g_serial")
    until(Path("/dev/ttyACM0").exists)
    board = os.open("/dev/ttyGS0", os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    tty.setraw(board)
    with open(board, "rb", buffering=0) as wire:
        until(lambda: b"[rdA]" in (wire.read(4096) or b""))


def test_it_sends_on_can():
    shell("ip link add vcan0 up type vcan")
    with socket.socket(socket.AF_CAN, socket.SOCK_RAW, socket.CAN_RAW) as bus:
        bus.bind(("vcan0",))
        bus.settimeout(PATIENCE)
        write_rig("track: flat\nrate: 100\nstate_rate: 50\ncan.interface: vcan0")
        shell("systemctl start trackrod")
        assert len(bus.recv(72)) == 16


def test_without_the_sdl_module_a_gamepad_says_what_to_install(plug, client):
    Path("/usr/local/lib/trackrod/sdl.so").unlink()
    write_rig("track: flat\nstate_rate: 50")
    shell("systemctl start trackrod")
    client.device(plug("gamepad").node, "install the package trackrod-sdl")


def test_the_package_starts_nothing_and_restarts_nothing_but_stops_it_at_removal(tmp_path):
    # A database of its own, as reading the host's would take minutes here.
    dpkg = f"dpkg --admindir={tmp_path} --force-depends"
    install = f"{dpkg} -i {BUILD}/packages/trackrod_*_amd64.deb"
    shell("cd /usr/local/lib && rm systemd/system/trackrod.service sysusers.d/trackrod.conf")
    write_rig("track: flat\nstate_rate: 50")
    shell(install)
    assert unit()["MainPID"] == "0"
    assert shell("systemctl show -P UnitFileState trackrod") == "disabled\n"
    shell("systemctl enable --now trackrod")
    process = Path("/proc", unit()["MainPID"])
    assert os.readlink(process / "exe") == "/usr/bin/trackrod"
    assert "systemctl restart trackrod" in shell(install) and process.exists()
    shell(f"{dpkg} --remove trackrod")
    assert not process.exists()
    assert not list(Path("/etc/systemd/system").glob("*/trackrod.service"))
    shell(install)  # for the fixture, which stops the unit
