"""Boots a real kernel, once and without systemd, and runs can/check_bus.py there on vcan."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD

HERE = Path(__file__).resolve().parent


@pytest.mark.skipif(not shutil.which("qemu-system-x86_64"), reason="QEMU is not installed")
def test_on_vcan(capfd):
    command = [HERE / "in-guest", "env", f"TRACKROD_BUILD={BUILD}"]
    command += [f"PYTHONPATH={HERE.parent / 'system'}", sys.executable, "-B", "check_bus.py"]
    settings = {**os.environ, "IN_GUEST_MODULES": "sch_tbf", "IN_GUEST_TIMEOUT": "400"}
    with capfd.disabled():
        status = subprocess.run(command, cwd=HERE / "can", env=settings).returncode
    assert status == 0, "see the guest's report above"
