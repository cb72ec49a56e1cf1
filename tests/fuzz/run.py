"""run.py [SECONDS] [PARSER]...: fuzzes each parser for that much processor time, or to a finding.

Corpus, log and findings stay in the build's folder `fuzz`, so a later run carries on.
"""

import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import seeds
from harness import BUILD, ENVIRONMENT, ROOT

FUZZER = BUILD / "tests/fuzzer"
OPTIONS = ["-close_fd_mask=3", "-print_final_stats=1", "-malloc_limit_mb=256", "-timeout=600"]
NUMBERS = "0 -1 1e-9 1e-300 1e7 -1e7 1e30 1e308 2147483647 4294967296 nan inf".split()


def words(parser):
    """Extreme numbers, and the names that a seed is too short to have."""
    source, pattern = {
        "crg": ("sim/load/crg_header.h", r"X\((\w+),"),
        "tir": ("sim/vehicle/tyre_parameters.h", r"\(REAL, +(\w+),"),
        "csv": ("sim/types/controls.h", r"\((\w+), +[A-Z_]+,"),
    }.get(parser, ("docs/parameters.md", r"(?m)^\| `([\w.]+)`"))
    names = set(re.findall(pattern, (ROOT / source).read_text()))
    form = {"crg": r"\x0a{} = 1\x0a", "tir": r"\x0a{} = 1\x0a", "yaml": "{}: "}.get(parser, "{}")
    named = [] if parser in ("dbc", "template") else [form.format(name) for name in sorted(names)]
    return NUMBERS * (1 + len(named) // 40) + named


def processor_time(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def run_for(seconds, command, **options):
    """libFuzzer's own limit is on the clock. Returns the exit status and the time that it had."""
    with subprocess.Popen(command, **options) as process:
        used = 0
        while process.poll() is None:
            if (used := processor_time(process)) >= seconds:
                process.send_signal(signal.SIGUSR1)  # ends it after this input
            time.sleep(0.5)
    return process.returncode, used


def fuzz(parser, seconds):
    home = BUILD / "fuzz" / parser
    seeds.write(parser, home / "corpus")
    (home / "words").write_text("".join(f'"{word}"\n' for word in words(parser)))
    command = [
        FUZZER,
        *OPTIONS,
        f"-dict={home}/words",
        f"-artifact_prefix={home}/",
        home / "corpus",
    ]
    with tempfile.TemporaryDirectory(dir="/dev/shm") as scratch, open(home / "log", "w") as log:
        env = {**ENVIRONMENT, "FUZZ_PARSER": parser, "XDG_CONFIG_HOME": scratch}
        env["UBSAN_OPTIONS"] = "print_stacktrace=1"
        status, used = run_for(seconds, command, cwd=scratch, env=env, stderr=log)
    said = (home / "log").read_text(errors="replace")
    inputs = ["0", *re.findall(r"executed_units: (\d+)", said)][-1]
    edges = ["0", *re.findall(r" cov: (\d+)", said)][-1]
    verdict = f"A FINDING, see {home}/log" if status else "nothing found"
    print(f"{parser}: {used:.0f} s, {inputs} inputs, {edges} edges: {verdict}", flush=True)
    return status == 0


def main(arguments):
    seconds = int(arguments.pop(0)) if arguments and arguments[0].isdigit() else 300
    if not set(arguments) <= set(seeds.PARSERS):
        sys.exit(f"Usage: ./dev fuzz [SECONDS] [{'|'.join(seeds.PARSERS)}]...")
    sys.exit(not all([fuzz(parser, seconds) for parser in arguments or seeds.PARSERS]))


if __name__ == "__main__":
    main(sys.argv[1:])
