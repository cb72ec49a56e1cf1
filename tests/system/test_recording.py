"""Recordings as files: what survives in them, and what is done with a bad one."""

import math
import random
import resource
import shutil
import struct

import pytest
import test_tyre_files
from harness import BUILD, ROOT, batch, refusal, run, trackrod
from pytest import approx
from recording import chunks, exported, messages, verified_ticks, with_replaced

ABS = BUILD / "examples/abs.so"
DEBUG = BUILD / "tests/trackrod-debug"
WEAVE = "time,steer,throttle,brake\n0,0,1,0\n0.4,1.5,1,0\n0.8,-1.5,0,0\n1,0,0,1\n"


def record(folder, *arguments, inputs=WEAVE):
    file = folder / "run.mcap"
    return file, batch("--speed", 20, "--record", file, *arguments, inputs=inputs)


@pytest.fixture(scope="module")
def long_run(tmp_path_factory):
    """Five seconds in several chunks."""
    file = tmp_path_factory.mktemp("long") / "run.mcap"
    lap = ["--track", "club", "--autopilot", "--duration", 5]
    assert trackrod("batch", *lap, "--record", file).returncode == 0
    assert len(list(chunks(file))) >= 4
    return file


def ticks_in(chunk):
    return [time // 10**6 for topic, time, _ in chunk[2] if topic == "/state"]


@pytest.mark.parametrize("vehicle", ["roadster", "hatch", "ev", "sedan", "racer"])
def test_every_vehicle_survives_the_trip_into_a_debug_build(tmp_path, vehicle):
    file, _ = record(tmp_path, "--vehicle", vehicle, "--track", "club")
    assert verified_ticks(file) == 1000
    assert "1000 ticks, all the same" in run(DEBUG, "replay", file, "--verify").stdout


def test_a_debug_build_drives_the_same_lap(long_run):
    assert "5000 ticks, all the same" in run(DEBUG, "replay", long_run, "--verify").stdout


def test_a_tir_tyre_survives_the_trip_without_its_file(tmp_path):
    tyre = tmp_path / "tyre.tir"
    tyre.write_text(test_tyre_files.text(PKY1=-20 - 1 / 7, **test_tyre_files.LOPSIDED))
    file, _ = record(tmp_path, *(f"--set=vehicle.{end}.tyre={tyre}" for end in ("front", "rear")))
    tyre.unlink()
    assert verified_ticks(file) == 1000


def test_parameters_keep_their_last_digit(tmp_path):
    awkward = {
        "vehicle.body.mass": 1000 + 1000 / 7,
        "vehicle.steering.ratio": 5 * math.pi,
        "vehicle.steering.caster_deg": 22 / 3,
        "vehicle.rear.toe_deg": 0.1 + 0.2,
        "track.grade": 1 / 70,
    }
    file, _ = record(tmp_path, *(f"--set={key}={value!r}" for key, value in awkward.items()))
    assert verified_ticks(file) == 1000


@pytest.mark.parametrize("rate", [100, 333, 4000])
def test_any_rate_verifies(tmp_path, rate):
    file, _ = record(tmp_path, "--rate", rate, "--hold-speed")
    assert verified_ticks(file) == rate
    assert messages(file, "/state")[-1][0] == 10**9


def test_the_export_is_what_the_run_wrote(tmp_path):
    file, columns = record(tmp_path)
    result, rows = exported(file)
    assert result.returncode == 0 and result.stderr == ""
    assert {name: [float(row[name]) for row in rows] for name in rows[0]} == columns


@pytest.mark.parametrize(
    "tick, byte, name", [(0, 0, "position.x"), (7, 23, "position.z"), (7, 60, "pitch")]
)
def test_one_changed_bit_of_a_state_is_found(tmp_path, tick, byte, name):
    file, _ = record(tmp_path)
    state = messages(file, "/state")[tick][1]
    x = struct.calcsize("<iqdqi") + byte  # version, tick, time, stamp_ns and epoch come first
    file.write_bytes(with_replaced(file, state, state[:x] + bytes([state[x] ^ 1]) + state[x + 1 :]))
    result = trackrod("replay", file, "--verify")
    assert result.returncode == 1 and f"differs at tick {tick}: {name} was" in result.stderr
    file.write_bytes(file.read_bytes().replace(b"-recording-1 0.", b"-recording-1 9.", 1))
    assert "another release of Trackrod recorded it" in refusal("replay", file, "--verify")


def test_a_plug_in_is_loaded_only_when_the_user_names_it(tmp_path):
    file, _ = record(tmp_path, "--plugin", ABS)
    assert "name it with --plugin" in refusal("replay", file, "--verify")
    assert verified_ticks(file, "--plugin", ABS) == 1000


def test_a_refused_run_leaves_no_recording(tmp_path):
    refusal("batch", "--record", tmp_path / "a.mcap", "--csv", tmp_path / "absent/a.csv")
    assert not (tmp_path / "a.mcap").exists()


def test_a_recording_is_never_overwritten(tmp_path):
    file, _ = record(tmp_path)
    before, other = file.read_bytes(), shutil.copy(file, tmp_path / "other.mcap")
    assert "never overwritten" in refusal("batch", "--record", file)
    assert "never overwritten" in refusal("batch", "--csv", file)
    assert "never overwritten" in refusal("replay", other, "--csv", file)
    assert "is an input" in refusal("replay", file, "--csv", file)
    assert file.read_bytes() == before


@pytest.mark.parametrize("tail", [b"", bytes(5000)], ids=["cut", "zeros"])
def test_a_file_cut_short_gives_its_whole_chunks(long_run, tmp_path, tail):
    second, third = list(chunks(long_run))[1:3]
    file = tmp_path / "cut.mcap"
    file.write_bytes(long_run.read_bytes()[: third[0] + (0 if tail else 1000)] + tail)
    result, rows = exported(file)
    assert result.returncode == 0
    assert [int(row["tick"]) for row in rows] == list(range(ticks_in(second)[-1] + 1))
    assert f"cut short; it ends at {second[2][-1][1] / 1e9:g} s" in result.stderr
    assert verified_ticks(file) == approx(len(rows) - 1, abs=1)


@pytest.mark.parametrize("place", [0, 2, 8, 60], ids=["opcode", "length", "huge", "contents"])
def test_damage_costs_only_its_own_chunk(long_run, tmp_path, place):
    parts = list(chunks(long_run))
    data = bytearray(long_run.read_bytes())
    data[parts[1][0] + place] ^= 0x11
    file = tmp_path / "damaged.mcap"
    file.write_bytes(data)
    where = f"after {parts[0][2][-1][1] / 1e9:g} s, damaged from byte {parts[1][0]}"
    result, rows = exported(file)
    assert result.returncode == 2 and where in result.stderr
    del parts[1]
    assert [int(row["tick"]) for row in rows] == [tick for part in parts for tick in ticks_in(part)]
    assert where in refusal("replay", file, "--verify")


def test_no_damage_crashes_the_reader(tmp_path):
    file, _ = record(tmp_path, "--duration", 0.02)
    whole, chance = file.read_bytes(), random.Random(1)
    for _ in range(25):
        data = bytearray(whole[: chance.choice([len(whole), chance.randrange(1, len(whole))])])
        data[chance.randrange(len(data))] = chance.randrange(256)
        file.write_bytes(data)
        result = trackrod("replay", file, "--csv", "/dev/null", "--verify")
        lines = result.stderr.splitlines()
        assert result.returncode in (0, 1, 2) and all(x.startswith("trackrod: ") for x in lines)


def test_what_is_no_recording_of_ours_is_refused(tmp_path):
    file, _ = record(tmp_path, "--duration", 0)
    whole = file.read_bytes()
    for contents, cause in [
        (b"time,steer\n", "no MCAP file"),
        (whole.replace(b"trackrod-recording-1", b"trackrod-recording-2"), "a later Trackrod"),
        (whole.replace(b"trackrod-recording-1", b"somebody-elses-tool1"), "did not record it"),
    ]:
        file.write_bytes(contents)
        assert cause in refusal("replay", file, "--verify")


def test_a_full_disk_fails_a_batch_run_but_keeps_what_fitted(tmp_path):
    file, limit = tmp_path / "run.mcap", 600_000
    result = trackrod(
        *("batch", "--track", "club", "--autopilot", "--record", file),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert result.returncode == 1 and "File too large" in result.stderr
    assert 0 < verified_ticks(file) < 10000


def test_format_1_still_plays():
    """batch --rate 100 --speed 20 --duration 0.5, by release 0.1.0. Never record it again."""
    result, rows = exported(ROOT / "tests/system/format-1.mcap")
    assert result.returncode == 0 and result.stderr == ""
    assert [float(row["time"]) for row in rows] == approx([i / 100 for i in range(51)])
    assert float(rows[0]["speed"]) == 20
    assert float(rows[-1]["position.x"]) - float(rows[0]["position.x"]) == approx(10, rel=0.02)
    assert float(rows[-1]["specific_force.z"]) == approx(9.81, rel=0.02)
