"""What `cmake --install` gives systemd. These need no guest."""

import os
import re
import shutil
import subprocess

import pytest
from harness import BUILD

UNIT = "lib/systemd/system/trackrod.service"


def install(prefix, destdir=""):
    # Naming the only component spares the manifest of a real installation, which root may own.
    command = ["cmake", "--install", BUILD, "--prefix", prefix, "--component", "Unspecified"]
    settings = {**os.environ, "DESTDIR": destdir}
    subprocess.run(command, env=settings, stdout=subprocess.DEVNULL, check=True)


def test_the_unit_names_the_prefix_and_not_the_staging_folder(tmp_path):
    install("/opt/rig", tmp_path)
    unit = (tmp_path / "opt/rig" / UNIT).read_text()
    assert re.findall(r'^Exec\w+=-?"(.*)"', unit, re.M) == ["/opt/rig/bin/trackrod"] * 2
    assert (tmp_path / "opt/rig/bin/trackrod").exists()


@pytest.mark.skipif(not shutil.which("qemu-system-x86_64"), reason="QEMU is not installed")
def test_systemd_finds_the_unit_valid_and_hardened(tmp_path):
    install(tmp_path)
    verify = ["systemd-analyze", "verify", "--man=no", tmp_path / UNIT]
    result = subprocess.run(verify, capture_output=True, text=True)
    assert result.returncode == 0 and "trackrod" not in result.stderr, result.stderr
    security = ["systemd-analyze", "security", "--offline=true", "--threshold=25", tmp_path / UNIT]
    subprocess.run(security, check=True)
