"""Sweeps: their table, their shards, and their resumption."""

import csv
import io
import shlex
import subprocess

import pytest
from harness import ENVIRONMENT, ROOT, TRACKROD, refusal, run, trackrod, until

SWEEP = ["batch", "braking", "--sweep", "vehicle=sedan,ev", "--sweep", "track.grip=0.6:1:0.1"]


def rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_each_row_is_the_run_that_its_values_give_alone():
    table = rows(trackrod(*SWEEP, "--table", "-").stdout)
    grips = ["0.6", "0.7", "0.8", "0.9", "1"]
    assert [(row["vehicle"], row["track.grip"]) for row in table] == [
        (vehicle, grip) for vehicle in ("sedan", "ev") for grip in grips
    ]
    alone = trackrod(
        "batch", "braking", "--vehicle", "ev", "--set", "track.grip=0.7", "--table", "-"
    )
    assert rows(alone.stdout)[0]["stopping_distance"] == table[6]["stopping_distance"]


def test_shards_through_gnu_parallel_equal_the_whole():
    whole = trackrod(*SWEEP, "--table", "-").stdout.splitlines()
    command = shlex.join([TRACKROD, *SWEEP, "--table", "-", "--jobs", "1"]) + " --shard {}/3"
    shards = run("parallel", "--keep-order", command, ":::", 1, 2, 3).stdout.splitlines()
    assert shards.count(whole[0]) == 3 and len(whole) == 11
    assert [line for line in shards if line != whole[0]] == whole[1:]


def test_shards_may_count_from_zero_or_be_empty():
    sweep = ["batch", "--duration", 0, "--sweep", "track.grip=0.5,1", "--table", "-"]
    tables = [trackrod(*sweep, "--shard", f"{i}/3") for i in range(3)]
    assert all(table.returncode == 0 for table in tables)
    assert sorted(row["run"] for table in tables for row in rows(table.stdout)) == ["1", "2"]


def test_a_value_within_a_scenario_can_be_swept(tmp_path):
    path = tmp_path / "rim.yaml"
    path.write_text("duration: 1\nsteps: [{at: 0}, {steer: 0}]\nmetrics: [{name: m, last: steer}]")
    table = rows(trackrod("batch", path, "--sweep", "steps.2.steer=-1,0.5", "--table", "-").stdout)
    assert [(row["steps.2.steer"], row["m"]) for row in table] == [("-1", "-1"), ("0.5", "0.5")]


def test_a_killed_sweep_resumes_and_gives_the_same_table(tmp_path):
    sweep = ["batch", "--autopilot", "--duration", "20", "--sweep", "pilot.cruise_speed=1:40:1"]
    table, journal = tmp_path / "table.csv", tmp_path / "table.csv.journal"
    first = subprocess.Popen([TRACKROD, *sweep, "--table", table, "--jobs", "1"], env=ENVIRONMENT)
    until(lambda: journal.exists() and journal.read_text().count("\n") > 3)
    first.kill()
    first.wait()
    assert not table.exists()
    done = journal.read_text().count("\n") - 1
    with journal.open("a") as torn:
        torn.write('{"run":40,"scen')
    assert "delete it" in refusal(*sweep, "--table", table, "--rate", 500)

    resumed = trackrod(*sweep, "--table", table)
    assert f"resuming after {done} of 40" in resumed.stderr and not journal.exists()
    assert table.read_text() == trackrod(*sweep, "--table", "-").stdout


def test_a_run_that_crashes_costs_only_itself(tmp_path):
    source = tmp_path / "crash.c"
    source.write_text(
        """
        #include <stdlib.h>
        #include <trackrod/plugin.h>
        static int crashes;
        static const char *setup(const TrackrodHost *h) { crashes = atoi(h->argument); return 0; }
        static void step(void *state, TrackrodTick *tick) { if (crashes) abort(); }
        const TrackrodPlugin trackrod_plugin = {1, "inputs", 0, setup, step};
        """
    )
    plugin = tmp_path / "crash.so"
    subprocess.check_call(["cc", "-shared", "-fPIC", f"-I{ROOT}/sim/types", source, "-o", plugin])
    result = trackrod(
        *["batch", "--duration", 1, "--plugin", plugin, "--table", "-"],
        *["--sweep", "plugin.argument=0,1,0"],
    )
    assert [row["verdict"] for row in rows(result.stdout)] == ["pass", "error", "pass"]
    assert result.returncode == 1 and "Aborted" in result.stdout


@pytest.mark.parametrize(
    "options, cause",
    [
        ("--sweep vehicle.body.mas=1,2", "did you mean 'vehicle.body.mass'"),
        ("--sweep vehicle=sedan,sedn,ev", "did you mean 'sedan'"),
        ("--sweep track.grip=0.5:3:0.5", "outside"),
        ("--sweep track.grip=1:0.5:0.1", "must lead from"),
        ("--sweep track.grip=1,,2", "empty"),
        ("--sweep track.grip", "expected KEY="),
        ("--sweep track.grip=1,2 --csv -", "--table"),
        ("--sweep steps.1.brake=1", "unknown key"),
        ("--shard 4/3", "I/N"),
    ],
)
def test_a_bad_sweep_is_refused_before_any_run(options, cause):
    assert cause in refusal("batch", *options.split())


@pytest.mark.parametrize("option", ["--set", "--sweep"])
def test_a_change_within_a_list_outlasts_a_swept_track(tmp_path, option):
    (track := tmp_path / "z.yaml").write_text("zones: [{radius: 500, grip: 1}]")
    changes = [option, "track.zones.1.grip=0.2", "--sweep", f"track={track}"]
    (row,) = rows(trackrod("batch", "braking", "--track", track, *changes, "--table", "-").stdout)
    distance = next(value for name, value in row.items() if name.startswith("stopping_distance"))
    assert float(distance) > (100 / 3.6) ** 2 / (2 * 0.3 * 9.81) * 0.9
