"""The unit's sandbox and a platform's serial port, and CAN. See `./dev trial service`."""

import os
import socket
import tty
from pathlib import Path

import pytest
from check_service import journal, write_rig  # noqa: F401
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
