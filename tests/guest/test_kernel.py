"""Boots a real kernel twice, with and without systemd, and runs the checks in inside/ there.

TRACKROD_GUEST_ARGS goes to the guest's pytest: `-k soft_lock` picks checks, for example.
"""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from harness import BUILD
from test_install import install

HERE = Path(__file__).resolve().parent
WITHOUT_UDEV = ["check_calibrate.py", "check_rigs.py", "check_sdl.py"]

pytestmark = pytest.mark.skipif(
    not shutil.which("qemu-system-x86_64"), reason="QEMU is not installed"
)


def boot(checks, stage, capfd, **settings):
    command = [HERE / "in-guest", "env", f"TRACKROD_BUILD={BUILD}", f"TRACKROD_STAGE={stage}"]
    command += ["PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", sys.executable, "-B", "-m", "pytest", "-v"]
    command += ["-p", "no:cacheprovider", "-o", "python_files=check_*.py", "--tb=short"]
    command += ["--basetemp=/run/checks", "--maxfail=3"]
    command += [*shlex.split(os.environ.get("TRACKROD_GUEST_ARGS", "")), *checks]
    settings = {**os.environ, "IN_GUEST_TIMEOUT": "570", **settings}
    with capfd.disabled():
        status = subprocess.run(command, cwd=HERE / "inside", env=settings).returncode
    if status == pytest.ExitCode.NO_TESTS_COLLECTED and "TRACKROD_GUEST_ARGS" in os.environ:
        pytest.skip("no check of this boot was picked")
    assert status == 0, "see the guest's report above"


def test_with_systemd(tmp_path, capfd):
    install("/usr/local", tmp_path)
    others = [f"--ignore={name}" for name in WITHOUT_UDEV]
    boot([*others, "."], tmp_path, capfd, IN_GUEST_SYSTEMD="1")


def test_without_systemd_or_udev(tmp_path, capfd):
    boot(WITHOUT_UDEV, tmp_path, capfd)
