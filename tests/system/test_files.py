"""YAML files, through `trackrod check`."""

import math
import re

import pytest
from harness import ROOT, batch, refusal, trackrod


def weight(*arguments):
    run = batch("--duration", 0, *arguments)
    return sum(run[f"tyre_fz.{wheel}"][0] for wheel in ("fl", "fr", "rl", "rr")) / 9.81


def test_everything_shipped_is_sound_and_of_its_folders_kind():
    files = sorted((ROOT / "config").glob("*/*.yaml"))
    result = trackrod("check", *files)
    assert result.returncode == 0, result.stderr
    kinds = re.findall(r": (\w+), ok", result.stdout)
    assert kinds == [file.parent.name.removesuffix("s") for file in files]


def test_later_settings_win_along_the_chain(tmp_path):
    (tmp_path / "roadster.yaml").write_text("body: {mass: 1300}\nextends: roadster\n")
    (tmp_path / "cars").mkdir()
    (car := tmp_path / "cars/mine.yaml").write_text("extends: ../roadster.yaml\n")
    assert weight("--vehicle", car) == pytest.approx(1300, rel=1e-4)
    assert weight("--set", "vehicle.body.mass=999", "--vehicle", car) == pytest.approx(999, 1e-4)


def test_a_key_above_the_name_of_its_group_is_kept(tmp_path):
    (file := tmp_path / "a.yaml").write_text("vehicle.body.mass: 1300\nvehicle: sedan\n")
    assert weight(file) == pytest.approx(1300, rel=1e-4)
    lines = ["front.tyre: slick-300-68r18\n", "front: {tyre: {lmux: 0.1}}\n"]
    for order in (lines, lines[::-1]):
        file.write_text("extends: roadster\n" + "".join(order))
        stop = batch("--vehicle", file, "--speed", 20, inputs="time,brake\n0,1\n0.5,1\n")
        assert abs(stop["tyre_fx.fl"][-1]) < 0.3 * stop["tyre_fz.fl"][-1]


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbfextends: roadster\r\n\r\nbody:\r\n    mass: 1250  # kg\r\n",
        b"---\nExtends: Roadster\nBODY:\n  Mass: '1250'\naero:\n  # drag_area: 1\n",
        b"extends: roadster\nbody.mass: 1.25e3\nbody.front-share: 0.5",
        b"extends: roadster\nbody: {mass: 1250}\nfront: &a {spring: 2e4}\nrear: {<<: *a}\n",
        "extends: roadster\nbody: {mass: 1250}\n".encode("utf-16"),
    ],
)
def test_files_as_people_type_them(tmp_path, data):
    (car := tmp_path / "car.yaml").write_bytes(data)
    assert weight("--vehicle", car) == pytest.approx(1250, rel=1e-4)


CAR = "extends: roadster\n"


@pytest.mark.parametrize(
    "text, message",
    [
        (
            CAR + "body:\n  mas: 900\n",
            ":3: unknown key 'mas' in vehicle.body; did you mean 'mass'?",
        ),
        (CAR + "mass: 900\n", ":2: unknown key 'mass' in vehicle; did you mean 'body.mass'?"),
        (CAR + "steering:\n  lock: 400\n", "did you mean 'lock_deg'?"),
        (CAR + "body:\n\n  mass: -5\n", ":4: vehicle.body.mass is -5, outside 100 to 40000 kg"),
        (CAR + "body:\n  mass: 1,2\n", ":3: vehicle.body.mass is '1,2'"),
        (CAR + "body:\n  mass:\n", ":3: vehicle.body.mass needs a number"),
        (CAR + "body: 900\n", ":2: vehicle.body takes keys"),
        (CAR + "body:\n  mass: 900\n  mass: 950\n", ":4: 'vehicle.body.mass' is given twice"),
        (CAR + "body:\n\tmass: 900\n", ":3: not valid YAML"),
        (CAR + "engine:\n  torque_by_rpm:\n  - [2, 9]\n  - [1, 9]\n", ":5: vehicle.engine.torque"),
        (CAR + "engine:\n  idle_rpm: 4000\n", ":3: idle_rpm must be"),
        (CAR + "body:\n  roll_inertia: 50\n", ":3: body.roll_inertia is for the whole car"),
        (CAR + "rear:\n  wheel_inertia: 0.05\n", ":3: rear axle: with this tyre"),
        (CAR + "front:\n  tyre: nowhere.yaml\n", "nowhere.yaml: No such file"),
        (CAR + "version: 2\n", ":2: this Trackrod reads files of version 1"),
        (CAR + "---\nbody: {}\n", ":2: a second YAML document"),
        ("body: {mass: 900}\n", ":1: vehicle.front.tyre"),
        ("rate: 500\nsockets.control: tcp://0.0.0.0:9000\n", ":2: cannot listen on tcp://0.0.0.0"),
        ("rate: 500\nsockets.remote: 9880\n", ":2: write `sockets.remote` like"),
        ("max_torque_nm: 4\nplugin.file: none.so\n", "none.so: No such file"),
        ("", ":1: expected lines of the form"),
        ("centre_line: [[0, 0, 5, 5], [99, 0, 5, 5]]\n", ":1: a circuit needs at least 3"),
        ("centre_line: [[0, 0, 5, 5], [99, 0, 5, 5], [200, 1, 5, 5]]\n", "folds back on itself"),
        (
            "track: flat\nmax_torque: 9\n",
            ":2: unknown key 'max_torque'; did you mean 'max_torque_nm'",
        ),
    ],
)
def test_a_bad_file_gets_one_message_with_file_line_and_cause(tmp_path, text, message):
    (file := tmp_path / "bad.yaml").write_text(text)
    said = refusal("check", file)
    assert said.startswith(f"trackrod: {file}:") and message in said


def test_points_on_a_circle_give_that_circle(tmp_path):
    angles = [2 * math.pi * i / 24 for i in range(25)]
    points = [[100 * math.cos(angle), 100 * math.sin(angle), 4, 4] for angle in angles]
    (track := tmp_path / "ring.yaml").write_text(f"centre_line: {points}\n")
    length, radius = re.search(r"(\d+) m, .* ([\d.]+) m", trackrod("check", track).stdout).groups()
    assert int(length) == 628 and float(radius) == pytest.approx(100, rel=0.01)
    # Driving straight on, the last tyre crosses the outer edge where Pythagoras says.
    run = batch("--track", track, "--speed", 10, "--hold-speed", "--duration", 5)
    left_at = run["position.y"][run["on_track"].index(0)]
    assert left_at == pytest.approx(math.sqrt(104**2 - 99.25**2) + 1.2, abs=0.3)
