"""--help, the manual pages as man renders them, and completion in real shells."""

import os
import pty
import re
import select
import shutil
import subprocess
import termios

import pytest
from harness import BUILD, ENVIRONMENT, PATIENCE, ROOT, SANITIZED, run, until

PROGRAMS = ["trackrod", "trackrodctl", "trackrod-view", "trackrod-dash"]
SHELLS = ROOT / "drivers/usage/shells"
# What is typed before Tab, and what it becomes.
LINES = {
    "trackrod ba": "trackrod batch ",
    "trackrod batch lane": "trackrod batch lane-change ",
    "trackrod batch --hol": "trackrod batch --hold-speed ",
    "trackrod run --vehicle my": "trackrod run --vehicle my-kart ",
    "trackrod run --track=hi": "trackrod run --track=highland ",
    "trackrod run --state tcp://a:1 --motion se": "trackrod run --state tcp://a:1 --motion "
    "seat-mover ",
    "trackrod run --track ./Sp": "trackrod run --track ./Spa.csv ",
    "trackrod batch --inputs=Sp": "trackrod batch --inputs=Spa.csv ",
    "trackrod run --rate Sp": "trackrod run --rate Sp",
    "trackrodctl --for 3 input thr": "trackrodctl --for 3 input throttle=",
    "trackrod-dash --la": "trackrod-dash --lan ",
}
# Each shell reads its script as it would an installed one, and Ctrl-T appends the line to a file.
STARTS = {
    "bash": (
        "trackrod",
        ["bash", "--norc", "-i"],
        ". /usr/share/bash-completion/bash_completion; . ./trackrod; "
        """bind -x '"\\C-t": echo "$READLINE_LINE" >>lines'""",
    ),
    "zsh": (
        "_trackrod",
        ["zsh", "-f", "-i"],
        "fpath=($PWD $fpath); autoload compinit; compinit -u -D; bindkey -e; "
        'keep() { print -r -- "$BUFFER" >>lines }; zle -N keep; bindkey ^T keep',
    ),
}


def program(name):
    if not (BUILD / "bin" / name).exists():
        pytest.skip(f"{name} is not built")
    return BUILD / "bin" / name


def offers(name, *words):
    lines = run(program(name), "--complete", *words).stdout.splitlines()
    return [line.split("\t")[0] for line in lines]


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_manual_page_renders_cleanly_with_every_word_of_help(name):
    commands = offers(name, "") if name == "trackrod" else []
    helps = [run(program(name), *word, "--help").stdout for word in [[], *zip(commands)]]
    assert max(len(line) for text in helps for line in text.splitlines()) <= 80
    file = BUILD / f"share/man/man1/{name}.1.gz"
    page = run("man", "--warnings", "-l", file, env={"MANWIDTH": "80", "LC_ALL": "C.UTF-8"})
    assert (page.returncode, page.stderr) == (0, "")
    words = set(" ".join(helps).replace("`", "").split()) - {"Usage:"}
    assert words - set(page.stdout.split()) == set()


def test_trackrodctl_lists_every_command_of_the_manual():
    table = (ROOT / "docs/zeromq.md").read_text().split("| `status` |")[1].split("\n\n")[0]
    documented = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.M)))
    assert len(documented) > 20 and set(documented) <= set(offers("trackrodctl", ""))


@pytest.fixture
def home(tmp_path):
    if SANITIZED:
        pytest.skip("the scripts are the same in every build")
    (tmp_path / "trackrod/vehicles").mkdir(parents=True)
    (tmp_path / "trackrod/vehicles/my-kart.yaml").touch()
    (tmp_path / "work").mkdir()
    (tmp_path / "work/Spa.csv").touch()
    path = f"{BUILD}/bin:{os.environ['PATH']}"
    own = {"HOME": tmp_path, "XDG_CONFIG_HOME": tmp_path, "XDG_DATA_HOME": tmp_path, "PATH": path}
    return {"cwd": tmp_path / "work", "env": {**ENVIRONMENT, **own, "TERM": "dumb"}}


@pytest.mark.parametrize("shell", STARTS)
def test_tab_at_a_terminal(shell, home):
    name, command, start = STARTS[shell]
    shutil.copy(SHELLS / f"completion.{shell}", home["cwd"] / name)
    keyboard, terminal = pty.openpty()
    streams = {"stdin": terminal, "stdout": terminal, "stderr": terminal}
    process = subprocess.Popen(["setsid", "--ctty", *command], **streams, **home)

    def type_until(keys, word):
        os.write(keyboard, f"{keys}echo {word}$((1 + 1))\n".encode())
        screen = b""
        while f"{word}2".encode() not in screen:
            assert select.select([keyboard], [], [], PATIENCE)[0], screen
            screen += os.read(keyboard, 4096)

    try:
        type_until(f"{start}; ", "ready")
        # Until the line editor has the terminal again, the kernel would act on the keys.
        until(lambda: not termios.tcgetattr(terminal)[3] & termios.ICANON)
        type_until("".join(f"{typed}\t\x14\x15" for typed in LINES), "done")
    finally:
        process.kill()
        process.wait()
        os.close(keyboard)
        os.close(terminal)
    assert (home["cwd"] / "lines").read_text().splitlines() == list(LINES.values())


def test_fish(home):
    folder = home["cwd"].parent / "fish/completions"
    folder.mkdir(parents=True)
    for name in PROGRAMS:
        shutil.copy(SHELLS / "completion.fish", folder / f"{name}.fish")
    script = "for line in $argv; echo (complete -C $line | string split -f1 \\t); end"
    found = subprocess.check_output(["fish", "-c", script, *LINES], text=True, **home)
    wanted = [whole.split()[-1] if whole != typed else "" for typed, whole in LINES.items()]
    assert found.splitlines() == wanted
