"""The Arm build, under qemu-user, runs this machine's recordings again. See `./dev trial arm`."""

import json
import math
import re

import numpy as np
import pytest
from harness import BUILD, ROOT, run, trackrod

ARM = BUILD / "arm64"
LAP = {"autopilot": True, "duration": 6}
CRASH = {
    "track": "highland",
    "collisions.damage": True,
    "start": {"speed": 30},
    "traffic": [
        {"vehicle": "hatch", "driver": "parked", "distance": 60, "offset": 0.8},
        {"vehicle": "racer", "distance": 120, "count": 3},
    ],
    "track.barriers": [{"points": [[85, -20], [100, 20]]}],
    "track.cones": [{"distance": 20, "count": 4, "spacing": 6}],
    "steps": [{"at": 0, "throttle": 1}, {"at": 2, "steer": 0.6, "over": 0.5}],
    "duration": 10,
    "expect": [{"eventually": "damage > 0"}],
}
FAULTS = {
    "vehicle": "sedan",
    "start": {"speed": 25},
    "steps": [{"at": 0.5, "steer": 0.5, "over": 0.5}, {"at": 3, "brake": 1}],
    "faults": [
        {"kind": "noise", "signal": "wheel_speed", "value": 0.5, "at": 0.1},
        {"kind": "delay", "input": "steer", "value": 0.05, "at": 0.2},
        {"kind": "dropout", "input": "brake", "value": 0.3, "at": 3},
        {"kind": "gain", "signal": "gear", "value": -1e6, "at": 1},
        {"kind": "gain", "signal": "gear", "value": 1e6, "at": 2},  # beyond 32 bits
        {"kind": "bias", "signal": "lap", "value": -2.5, "at": 1},
        {"kind": "puncture", "wheel": "fl", "at": 1},
        {"kind": "grip", "wheel": "rr", "value": 0.3, "at": 2},
        {"kind": "brake_loss", "wheel": "rl", "at": 2},
    ],
    "duration": 8,
}


def shipped(kind):
    return sorted(path.stem for path in (ROOT / "config" / kind).glob("*.yaml"))


def on_arm(*arguments):
    result = run("qemu-aarch64", "-L", ARM / "sysroot", ARM / "bin/trackrod", *arguments)
    assert result.returncode == 0, result.stderr
    return result.stdout


@pytest.fixture
def verify(tmp_path):
    def record_and_verify(scenario, *options):
        file, recording = tmp_path / "scenario.yaml", tmp_path / "run.mcap"
        file.write_text(json.dumps({"version": 1, **scenario}))
        made = trackrod("batch", file, "--record", recording, *options)
        assert made.returncode == 0, made.stdout + made.stderr
        verdict = on_arm("replay", recording, "--verify")
        assert re.search(r": \d{3,} ticks, all the same bit for bit", verdict), verdict
        print(verdict)

    return record_and_verify


@pytest.mark.parametrize("vehicle", shipped("vehicles"))
def test_each_vehicle(verify, vehicle):
    verify({**LAP, "track": "highland", "vehicle": vehicle, "start": {"distance": 330}})


@pytest.mark.parametrize("track", shipped("tracks"))
def test_each_track_with_its_decks(verify, track):
    steps = [{"at": 1, "throttle": 0.2, "steer": 1}, {"at": 2, "throttle": 0, "brake": 0.5}]
    verify({"track": track, "steps": steps, "duration": 12 if track == "ferry" else 3})


@pytest.mark.parametrize("name", ["braking", "lane-change", "sine-with-dwell", "step-steer"])
def test_manoeuvres(verify, name):
    verify({"extends": name})


@pytest.mark.parametrize("lane", [-28, -60, -100, 85])
def test_zones_and_relief(verify, lane):
    start = {"x": 145, "y": lane, "speed": 25, "hold_speed": True}
    verify({"track": "proving-ground", "start": start, "duration": 11})


@pytest.mark.parametrize("rate", [100, 3000])
def test_roughness_at_other_rates(verify, rate):
    verify({**LAP, "track": "club", "track.roughness": "C", "rate": rate})


def test_traffic_and_a_crash(verify):
    verify(CRASH)


def test_faults(verify):
    verify(FAULTS)


def test_a_winding_opencrg_road(verify, tmp_path):
    heights = np.random.default_rng(1).normal(0, 0.004, (1500, 9))
    lines = [[0.6 * math.sin(i / 150), 0.03 * math.sin(i / 70), 0.02] for i in range(len(heights))]
    channels = ["reference line phi,rad", "reference line slope,m/m", "reference line banking,m/m"]
    channels += [f"long section {i + 1},m" for i in range(heights.shape[1])]
    header = ["$ROAD_CRG", "REFERENCE_LINE_INCREMENT = 0.1", "LONG_SECTION_V_RIGHT = -4"]
    header += ["LONG_SECTION_V_LEFT = 4", "$", "$ROAD_CRG_MODS", "REFLINE_OFFSET_PHI = 0.7", "$"]
    header += ["$KD_DEFINITION", "#:KDBI", *(f"D:{name}" for name in channels), "$", "$" * 72, ""]
    rows = np.hstack([lines, heights]).astype(">f8").tobytes()
    (tmp_path / "road.crg").write_bytes("\n".join(header).encode() + rows)
    verify({**LAP, "track": "road.crg"})


@pytest.mark.parametrize("platform", shipped("platforms"))
def test_each_platform_moves_alike(verify, tmp_path, platform):
    # --verify leaves a platform's signals out, so Arm runs the scenario too.
    here, there = tmp_path / "here.csv", tmp_path / "there.csv"
    verify({**LAP, "track": "club", "platform": platform, "duration": 5}, "--csv", here)
    on_arm("batch", tmp_path / "scenario.yaml", "--csv", there)
    assert "actuator.0" in here.read_text()
    assert here.read_text().splitlines() == there.read_text().splitlines()
