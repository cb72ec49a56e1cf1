"""Boots the guest for the unit's checks that are too slow for every run."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "guest"))
from test_kernel import boot, install  # noqa: E402


def test_serial_ports_can_and_the_package(tmp_path, capfd):
    install("/usr/local", tmp_path)
    boot(["trial_unit.py"], tmp_path, capfd, IN_GUEST_SYSTEMD="1")
