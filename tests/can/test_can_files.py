"""DBC files and maps as `check` and `run` take them, and a daemon whose interface is missing."""

import random
import re
from pathlib import Path

import pytest
from harness import ROOT, Daemon, refusal, trackrod

HERE = Path(__file__).resolve().parent
DBC, MAP = (HERE / "ecu.dbc").read_text("utf-8"), (HERE / "ecu.yaml").read_text()
OWN = (ROOT / "config/can/trackrod.dbc").read_text()


def lay_out(folder, dbc=DBC, mapping=MAP, encoding="utf-8"):
    (folder / "ecu.dbc").write_bytes(dbc.encode(encoding))
    (folder / "ecu.yaml").write_text(mapping)
    return folder / "ecu.yaml"


def spoil(text, old, new):
    """The changed text, and the line of the change."""
    return text.replace(old, new, 1), text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    "encoding, ending", [("utf-8", "\n"), ("latin-1", "\r\n"), ("utf-8-sig", " \r\n")]
)
def test_the_summary(encoding, ending, tmp_path):
    mapping = lay_out(tmp_path, DBC.replace("\n", ending), encoding=encoding)
    summary = trackrod("check", mapping).stdout
    assert "6 messages (2 FD, 2 extended), 27 signals; 5 messages mapped" in summary
    assert "0x1A0 Vehicle, every 20 ms, counter, checksum: speed×3.6" in summary
    assert "angular_velocity.z×57.2958" in summary
    assert "Inertial, FD, every 10 ms" in summary and "Paged, FD, every 25 ms" in summary
    assert "TooLong needs 3 bytes" in trackrod("check", tmp_path / "ecu.dbc").stdout


@pytest.mark.parametrize(
    "old, new, says",
    [
        ("23|16@0+", "23|16@2+", "byte order"),
        ("23|16@0+", "23|16@0", "'+' or '-'"),
        ("(0.01,0) [0|300]", "(0,01,0) [0|300]", "expected ')'"),
        (' [0|300] "km/h"  Esc,Gateway', "", "the line ends before '['"),
        ('[0|300] "km/h"', '[0|300] "km/h', "closing"),
        ("BO_ 512 Paged:", "BO_ 512 Paged", "expected ':'"),
        ("BO_ 512 Paged", "BO_ 416 Paged", "the id of Vehicle"),
        ("BO_ 512 Paged", "BO_ 1073741824 Paged", "29 bits"),
        (" SG_ Quality", " SG Quality", "begins no DBC statement"),
        ("Revs m1", "Revs x1", "multiplexing"),
        ("BO_ 416 20;", "BO_ 416 fast;", "expected a value"),
        ("PosX : 2", "PosX : 7", "the type"),
        ('0 "Invalid"', '0 "Invalid', "never closed"),
    ],
)
def test_a_bad_dbc_names_its_line(old, new, says, tmp_path):
    text, line = spoil(DBC, old, new)
    message = refusal("check", lay_out(tmp_path, dbc=text))
    assert f"ecu.dbc:{line}: " in message and says in message


@pytest.mark.parametrize(
    "old, new, says",
    [
        ("version: 1", "version: 2", "update Trackrod"),
        ("ecu.dbc", "gone.dbc", "No such file"),
        ("  Vehicle:", "  Vehicel:", "did you mean 'Vehicle'"),
        ("VehSpd: speed", "VehSped: speed", "did you mean 'VehSpd'"),
        ("VehSpd: speed", "VehSpd: sped", "did you mean 'speed'"),
        ("VehSpd: speed", "VehSpd: wheel_speed.fl", "does not convert to rad/s"),
        ("Odometer: 42", "Odometer: 256", "cannot hold"),
        ("Odometer: 42", "Alive: 1", "mapped twice"),
        ("P: Park", "P: Parked", "value table"),
        ("P: Park", "Q: Park", "P|R|N|D"),
        ("crc8_j1850_zero", "crc9", "xor|sum"),
        ("signal: Crc", "signal: Quality", "whole byte"),
        ("0x1234", "0x12345", "data id"),
        ("cycle_ms: 25", "cycle: 25", "cycle_ms"),
        ("cycle_ms: 25", "cycle_ms: 0", "at least 1"),
        ("Gear: gear", "Page: gear", "multiplexer"),
        ("Park: handbrake", "Park: throttle", "received twice"),
        ("Park: handbrake", "Park: handbreak", "did you mean 'handbrake'"),
        ("  Switches:", "  Vehicle:", "mapped twice"),
        ("  Inertial:", "  Diagnostics:\n  Inertial:", "nothing is mapped to Diagnostics"),
        ("  Inertial:", "  Diagnostics: {signals: {TooLong: 1}}\n  Inertial:", "needs 3 bytes"),
    ],
)
def test_a_bad_map_names_its_line(old, new, says, tmp_path):
    text, line = spoil(MAP, old, new)
    message = refusal("run", "--duration", 1, "--set", f"can.map={lay_out(tmp_path, mapping=text)}")
    assert f"ecu.yaml:{line}: " in message and says in message


@pytest.mark.parametrize(
    "old, new, says",
    [
        ('BA_ "TrackrodVersion" 1', 'BA_ "TrackrodVersion" 2', "update Trackrod"),
        ('Speed "speed"', 'Speed "sped"', "did you mean 'speed'"),
        ('Speed "speed"', 'Sped "speed"', "names no signal"),
        ('BA_ "TrackrodSend"', 'BA_ "TrackrodSent"', "did you mean 'TrackrodSend'"),
        ('"crc8_j1850"', '"crc"', "algorithm"),
    ],
)
def test_a_bad_attribute_names_its_line(old, new, says, tmp_path):
    text, line = spoil(OWN, old, new)
    lay_out(tmp_path, dbc=text)
    message = refusal("check", tmp_path / "ecu.dbc")
    assert f"ecu.dbc:{line}: " in message and says in message


def test_what_cannot_be_used_at_all(tmp_path):
    assert "overlaps" in refusal("check", lay_out(tmp_path, DBC.replace("39|12@0", "39|13@0")))
    packets = DBC.replace("ExtendedCAN_FD", "J1939PG")
    assert "only single frames" in refusal("check", lay_out(tmp_path, packets))
    assert "UTF-16" in refusal("check", lay_out(tmp_path, encoding="utf-16"))
    assert "no message" in refusal("check", lay_out(tmp_path, ""))
    assert "can.map" in refusal("run", "--duration", 1, "--set", f"can.dbc={HERE}/ecu.dbc")


def test_a_name_used_twice_matters_only_if_it_is_mapped(tmp_path):
    twins = DBC.replace("SG_ Unused", "SG_ Gear")
    assert "more than one Gear" in refusal("check", lay_out(tmp_path, twins))
    twins = DBC.replace(" SG_ TooLong", ' SG_ TooLong : 0|8@1+ (1,0) [0|0] "" Esc\n SG_ TooLong')
    assert trackrod("check", lay_out(tmp_path, twins)).returncode == 0


def test_a_damaged_dbc_is_read_or_refused(tmp_path):
    chance, statuses = random.Random(1), set()
    for _ in range(150):
        tokens = re.findall(r"\w+|\W", DBC)
        for _ in range(chance.randint(1, 3)):
            tokens[chance.randrange(len(tokens))] = chance.choice(["", "64", "1e99", *tokens[::40]])
        statuses.add(trackrod("check", lay_out(tmp_path, "".join(tokens))).returncode)
    assert statuses == {0, 2}


def test_paths_start_from_the_rig_file(tmp_path):
    lay_out(tmp_path)
    (tmp_path / "rig.yaml").write_text("can:\n  map: ecu.yaml\n")
    assert trackrod("check", tmp_path / "rig.yaml").returncode == 0
    (tmp_path / "ecu.yaml").unlink()
    assert "rig.yaml:2: " in refusal("check", tmp_path / "rig.yaml")


def test_the_manual_s_map_is_sound(tmp_path):
    example = re.search(r"```yaml\n(version.*?)```", (ROOT / "docs/can.md").read_text(), re.S)
    assert "2 messages mapped" in trackrod("check", lay_out(tmp_path, mapping=example[1])).stdout


def test_a_missing_interface_is_reported_once_and_stops_nothing(tmp_path):
    with Daemon(tmp_path, "--set", "can.interface=nosuchcan") as daemon:
        while daemon.state()["time"] < 0.8:  # several retries
            pass
        status = daemon.must("status")["can"]
        assert status["state"] in ("absent", "failed") and status["sent"] == 0
        assert not daemon.ask("set", key="can.cycle", value=0.5)["ok"]
    assert daemon.log.read_text().count(f"CAN nosuchcan: {status['reason']}") == 1
