"""Follows each guide in docs/guides as a new user would, from an empty home folder.

A comment above a block marks it as one that `fails`, or that `needs` something and is left out.
"""

import csv
import os
import re
import signal
import subprocess
from contextlib import contextmanager

import pytest
from controllers import Serial, ThanosAmc
from harness import BUILD, ENVIRONMENT, PATIENCE, ROOT, until

BLOCK = re.compile(r"(?:<!-- (\w+).* -->\n)?```sh\n((?s:.*?))```")
# The daemon keeps off the developer's ports and wheel, and a command waits as a person would.
PRELUDE = f"""
private="--state tcp://127.0.0.1:0 --events tcp://127.0.0.1:0 --set discover=false"
trackrod() {{
    [[ $1 != run ]] || exec trackrod "$@" $private --set 'realtime={{priority: 0, cpu: -2}}'
    command trackrod "$@"
}}
trackrodctl() {{
    until command trackrodctl "$@"; do ((SECONDS < {PATIENCE})) || return; sleep 0.5; done
}}
"""


class Reader:
    def __init__(self, home):
        self.home, self.daemon, self.said = home, None, ""
        settings = {"HOME": home, "XDG_CONFIG_HOME": home / ".config", "XDG_RUNTIME_DIR": home}
        settings.update(PATH=f"{BUILD}/bin:{os.environ['PATH']}", CPATH=ROOT / "sim/types")
        self.options = {"cwd": home, "env": {**ENVIRONMENT, **settings}, "text": True}

    def start(self, block):
        log = self.home / "log"
        with log.open("w") as file:
            self.daemon = subprocess.Popen(self.shell(block), stderr=file, **self.options)
        until(lambda: "; state " in log.read_text() or self.daemon.poll() is not None)
        assert self.daemon.poll() is None, log.read_text()

    def run(self, block, status):
        result = subprocess.run(self.shell(block), capture_output=True, **self.options)
        assert result.returncode == status, (block, result.stdout, result.stderr)
        self.said += result.stdout

    @staticmethod
    def shell(block):
        return ["bash", "-ec", PRELUDE + block]


@contextmanager
def followed(guide, home, port=""):
    """Yields all that the commands printed. On leaving, Ctrl-C ends the guide's daemon."""
    text = (ROOT / f"docs/guides/{guide}.md").read_text()
    reader = Reader(home)
    try:
        for mark, block in BLOCK.findall(text.replace("/dev/serial/by-id/YOUR-BOARD", str(port))):
            if block.startswith("trackrod run"):
                reader.start(block)
            elif mark != "needs":
                reader.run(block, 1 if mark == "fails" else 0)
        yield reader.said
        reader.daemon.send_signal(signal.SIGINT)
        assert reader.daemon.wait(PATIENCE) == 0
    finally:
        if reader.daemon:
            reader.daemon.kill()


def test_the_rig(tmp_path):
    with followed("rig", tmp_path):
        set_up = (tmp_path / ".config/trackrod/vehicles/loose.yaml").read_text()
    assert "hatch" in set_up and "25000" in set_up


def test_the_platform(tmp_path):
    controller = ThanosAmc([0] * 4)
    with Serial(controller, tmp_path) as port, followed("motion", tmp_path, port.address):
        assert "nothing is sent until it is armed" in (tmp_path / "log").read_text()
    risen = sum(step[0] for step in controller.steps if step[0] > 0)
    assert risen >= controller.high // 2 and controller.junk == 0
    assert controller.shares()[:4] == pytest.approx([0] * 4, abs=1e-3)


def test_the_bench(tmp_path):
    with followed("bench", tmp_path) as said:
        assert "20000 ticks, all the same bit for bit" in said
    with (tmp_path / "results.csv").open() as table:
        verdicts = {(run["faults.1.value"], run["verdict"]) for run in csv.DictReader(table)}
    assert verdicts == {("0", "pass"), ("-1", "pass"), ("-2", "fail")}
