"""Boots a real kernel with systemd, once, and runs the checks in inside/ there.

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


@pytest.mark.skipif(not shutil.which("qemu-system-x86_64"), reason="QEMU is not installed")
def test_under_a_real_kernel(tmp_path, capfd):
    install("/usr/local", tmp_path)
    command = [HERE / "in-guest", "env", f"TRACKROD_BUILD={BUILD}", f"TRACKROD_STAGE={tmp_path}"]
    command += ["PYTEST_DISABLE_PLUGIN_AUTOLOAD=1", sys.executable, "-B", "-m", "pytest", "-v"]
    command += ["-p", "no:cacheprovider", "-o", "python_files=check_*.py", "--tb=short"]
    command += ["--basetemp=/run/checks", "--maxfail=3"]
    command += [*shlex.split(os.environ.get("TRACKROD_GUEST_ARGS", "")), "."]
    settings = {**os.environ, "IN_GUEST_SYSTEMD": "1", "IN_GUEST_TIMEOUT": "570"}
    with capfd.disabled():
        status = subprocess.run(command, cwd=HERE / "inside", env=settings).returncode
    assert status == 0, "see the guest's report above"
