"""Bare Debian systems under build/trees, which are left there for a look afterwards."""

import os
import subprocess
from pathlib import Path

from harness import BUILD

AS_ROOT = ["sudo"] if os.geteuid() else []
AS_NOBODY = "setpriv --reuid=nobody --regid=nogroup --clear-groups"
OWN_PORTS = "--state 'tcp://127.0.0.1:*' --events 'tcp://127.0.0.1:*'"
TOOL = Path(__file__).with_name("tree")


def as_root(*command):
    result = subprocess.run([*AS_ROOT, *command], stdout=subprocess.PIPE, text=True)
    assert result.returncode == 0, f"{command}\n{result.stdout}"
    return result.stdout


class Tree:
    def __init__(self, name):
        bare, self.path = BUILD / "trees/bare", BUILD / "trees" / name
        if not bare.exists():
            as_root(TOOL, "make", bare)
        as_root("rm", "-rf", "--one-file-system", self.path)
        as_root("cp", "-a", bare, self.path)

    def run(self, script):
        """The output of a script that must succeed."""
        return as_root(TOOL, "run", self.path, "bash", "-euo", "pipefail", "-c", script)

    def beside_a_daemon(self, script):
        daemon = f"trackrod run demo {OWN_PORTS} --set discover=false --set realtime.priority=0"
        ready = "timeout 60 sh -c 'until trackrodctl status; do sleep 0.2; done' &>/dev/null"
        return self.run(f"cd /; {daemon} & {ready}; {script}; kill %1; wait %1")

    def does_the_main_job(self):
        """With no checkout in sight, and the batch as an ordinary user."""
        lap = "--track highland --autopilot --duration 5 --motion stewart --record lap.mcap"
        report = self.run(
            f"cd /tmp; {AS_NOBODY} trackrod batch lane-change --vehicle sedan; "
            f"{AS_NOBODY} trackrod batch {lap}; trackrod replay lap.mcap --verify; rm lap.mcap"
        )
        assert "pass" in report.lower() and "5000 ticks, all the same" in report
        moving = "until trackrodctl state | grep -E '\"speed\": [1-9]'; do sleep 0.2; done"
        self.beside_a_daemon(f"timeout 60 sh <<'END'\n{moving}\nEND\ntrue")
