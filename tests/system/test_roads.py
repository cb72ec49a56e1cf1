"""Road files, materials, zones and laps, through `road`, `check` and `batch`."""

import csv

import numpy as np
import pytest
from harness import ROOT, batch, refusal, trackrod
from roads import heights, write_circuit, write_crg

ROADS = ROOT / "../shared/data/roads"
shared = pytest.mark.skipif(not ROADS.exists(), reason="the shared roads are absent")
GRAVITY = 9.81


def run(*settings, speed=0, seconds=1, rate=100, inputs=None, more=()):
    options = [part for setting in settings for part in ("--set", setting)]
    options += ["--speed", speed, "--rate", rate, *more]
    columns = batch(*options, *([] if inputs else ["--duration", seconds]), inputs=inputs)
    return {name: np.array(values) for name, values in columns.items()}


def ring(path, radius=80, points=100, **more):
    angle = np.linspace(0, 2 * np.pi, points, endpoint=False)
    place = dict(x_m=radius * np.sin(angle), y_m=radius * -np.cos(angle))
    more = {name: value(angle) if callable(value) else value for name, value in more.items()}
    return write_circuit(path, **{**place, "w_tr_right_m": 5, "w_tr_left_m": 5, **more})


@shared
def test_every_opencrg_reference_height_on_and_beyond_the_road():
    worst, count = 0, 0
    for table in sorted((ROADS / "crg-reference").glob("*.csv")):
        found = trackrod("road", ROADS / f"crg/{table.stem}.crg", "--points", table).stdout
        wanted = list(csv.DictReader(table.open()))
        for ours, theirs in zip(csv.DictReader(found.splitlines()), wanted, strict=True):
            worst, count = max(worst, abs(float(ours["z"]) - float(theirs["z"]))), count + 1
    print(f"{count} points, within {1000 * worst:.4f} mm")
    assert count > 2000 and worst < 1e-4


@shared
@pytest.mark.parametrize("command", [["road"], ["check"], ["batch", "--track"]])
def test_damaged_and_truncated_roads_are_refused_with_the_cause(tmp_path, command):
    assert "line-ending" in refusal(*command, next((ROADS / "crg-damaged").iterdir()))
    (cut := tmp_path / "cut.crg").write_bytes(
        (ROADS / "crg/belgian_block.crg").read_bytes()[:700000]
    )
    assert "cut short" in refusal(*command, cut)
    lines = (ROADS / "circuits/Monza.csv").read_text().splitlines(True)
    (cut := tmp_path / "cut.csv").write_text("".join(lines[:700]))
    assert "cut short" in refusal(*command, cut)
    cut.write_text("".join(lines[:700])[:-9])
    assert "cut.csv:700: w_tr_left_m is empty" in refusal(*command, cut)


def test_a_circuit_as_a_spreadsheet_saves_it_is_the_same_track(tmp_path):
    clean = ring(tmp_path / "clean.csv", z_m=lambda a: 2 * np.sin(a), banking_rad=-0.1)
    head, *rows = clean.read_text().splitlines()
    german = [row.replace(",", ";").replace(".", ",") for row in rows]
    saved = {
        "database.csv": [f"# {head}", *rows],
        "german.CSV": ["\ufeffRundkurs;;;", ";;;", head.upper().replace(",", ";"), *german, ";;;"],
        "tabs.txt": [line.replace(",", "\t") + "\tremark" for line in [head, *rows]],
        "quoted.csv": ['"' + line.replace(",", '","') + '"' for line in [head, *rows, rows[0]]],
    }
    lap = ["batch", "--autopilot", "--duration", 5, "--rate", 100, "--csv", "-", "--track"]
    wanted = trackrod(*lap, clean).stdout
    assert wanted.count("\n") == 502
    for name, lines in saved.items():
        (file := tmp_path / name).write_bytes("\r\n".join(lines).encode())
        assert trackrod(*lap, file).stdout == wanted, name
        assert "track, ok: a lap of 503 m" in trackrod("check", file).stdout


@pytest.mark.parametrize(
    "more, cause",
    [
        (dict(banking=12), ":2: a banking of 12 rad"),
        (dict(elevation_ft=3), "unknown column 'elevation_ft'"),
        (dict(w_tr_left_m=0), ":2: a point needs widths"),
        (dict(radius=0.001), "3 different points"),
        (dict(z_m=lambda a: 300.0 * (a > 3)), "height jumps"),
    ],
)
def test_a_doubtful_circuit_names_the_cause(tmp_path, more, cause):
    assert cause in refusal("road", ring(tmp_path / "bad.csv", **more))


def test_heights_and_banking_are_kept_and_their_noise_is_not(tmp_path):
    noise = np.random.default_rng(1).normal(0, 0.03, 400)
    angle, across = np.linspace(0, 2 * np.pi, 8000), 4
    x, y = (320 - across) * np.sin(angle), (320 - across) * -np.cos(angle)
    wanted = 1000 + 10 * np.sin(3 * angle) + across * np.tan(np.radians(-9))
    for added, margin in ((0, 0.001), (noise, 0.07)):
        road = ring(
            tmp_path / "hill.csv",
            320,
            400,
            z=lambda a: 1000 + 10 * np.sin(3 * a) + added,
            banking_deg=-9,
        )
        error = heights(road, x, y) - wanted
        assert abs(error).max() < margin
    # A spline through these points would shake a car at 30 m/s by some 5 m/s².
    assert 30**2 * np.std(np.diff(error[::4], 2)) < 0.7


def test_a_car_keeps_to_its_level_where_the_road_crosses_itself():
    lap = run("track=highland", "autopilot=true", speed=20, seconds=65)
    crossing = np.hypot(lap["position.x"] - 60, lap["position.y"]) < 3
    under, over = (
        lap["position.z"][crossing & ((lap["time"] > 30) == later)] for later in (False, True)
    )
    assert under == pytest.approx(0.46, abs=0.05) and over == pytest.approx(8.46, abs=0.15)
    assert len(under) and len(over) and not lap["contact"].any()


def test_a_tyre_envelops_a_measured_step_and_a_wall_stops_it(tmp_path):
    along = np.arange(2000)[:, None] * 0.01 + np.zeros(40)
    for height, passes in ((0.05, True), (0.6, False)):
        road = write_crg(tmp_path / "step.crg", height * (along > 8), 0.01, 0.1)
        drive = run(f"track={road}", speed=3, seconds=5, rate=1000, more=["--hold-speed"])
        assert (drive["position.x"][-1] > 12) == passes
        assert drive["position.z"][-1] == pytest.approx(0.46 + height * passes, abs=0.02)
        assert not passes or drive["tyre_fz.fl"].max() < 2800 + 0.6 * 230e3 * height


@pytest.mark.parametrize("grade, density, way", [("A", 16e-6, 0), ("D", 1024e-6, 1)])
def test_roughness_has_the_spectrum_of_its_class(tmp_path, grade, density, way):
    (track := tmp_path / "rough.yaml").write_text(f"roughness: {grade}\n")
    along = np.arange(1 << 15) * 0.1
    profile = heights(track, along * np.cos(way), along * np.sin(way))
    cycles = np.fft.rfftfreq(len(along), 0.1)
    window = np.hanning(len(along))
    power = 2 * 0.1 * abs(np.fft.rfft(profile * window)) ** 2 / sum(window**2)
    for low, high in ((0.02, 0.1), (0.1, 0.5), (0.5, 2)):
        band = (cycles > low) & (cycles < high)
        assert np.mean(power[band] * (cycles[band] / 0.1) ** 2) == pytest.approx(density, rel=0.2)
    first = heights(track, along[:9], 0)
    assert first[0] == profile[0]
    track.write_text(f"roughness: {grade}\nroughness_seed: 2\n")
    assert (heights(track, along[:9], 0) != first).all()


def test_each_wheel_has_its_own_material_and_grip():
    zone = "track.zones=[{from: -9, to: 99, offset: 2, width: 4, material: ice}]"
    stop = run(
        zone,
        "vehicle.assists={abs: {enabled: false}, stability: {enabled: false}}",
        speed=20,
        inputs="time,brake\n0,1\n0.2,1\n",
    )
    assert (stop["material.fl"][-1], stop["material.fr"][-1]) == (7, 0)
    left, right = (stop[f"tyre_fx.{w}"][-1] / stop[f"tyre_fz.{w}"][-1] for w in ("fl", "fr"))
    assert 0.07 < left / right < 0.13


def test_soft_ground_and_water_drag_as_their_numbers_say():
    def slowing(*settings):
        return -run(*settings, speed=20, inputs="time,gear\n0,0\n0.5,0\n")["acceleration.x"][-1]

    soft = "track.materials.asphalt={rolling: 0.1, drag: 0.5}"
    mass = float(trackrod("check", "roadster").stdout.split()[3])
    wanted = 0.1 * GRAVITY + 4 * 0.5 * 19.1**2 / mass
    assert slowing(soft) - slowing() == pytest.approx(wanted, rel=0.07)  # the wheels spin too


def test_a_tyre_aquaplanes_above_its_speed():
    def braking(speed):
        dry = "track.materials.water={drag: 0, rolling: 0}", "track.air_density=0"
        stop = run("track.material=water", *dry, speed=speed, inputs="time,brake\n0,1\n0.6,1\n")
        return -stop["acceleration.x"][30:].mean()

    assert braking(12) > 4 * braking(45) > 0


def test_zones_change_drag_gravity_and_wind():
    coast = dict(speed=20, inputs="time,gear\n0,0\n1,0\n")
    plain, sticky = run(**coast), run("track.zones=[{from: -9, to: 99, drag: 0.5}]", **coast)
    assert sticky["speed"][-1] / plain["speed"][-1] == pytest.approx(np.exp(-0.5), rel=0.03)
    moon = run("track.zones=[{radius: 9, gravity: 1.62}]", inputs="time,brake\n0,1\n1,1\n")
    assert moon["specific_force.z"] == pytest.approx(1.62, abs=0.01)
    assert moon["acceleration.z"] == pytest.approx(0, abs=0.01)
    tail = run("track.zones=[{from: -9, to: 99, wind: [20, 0]}]", **coast)
    assert tail["speed"][-1] == pytest.approx(
        run("track.air_density=0", **coast)["speed"][-1], abs=0.002
    )
    assert run("track.wind_y=15", **coast)["position.y"][-1] > 0.02


def test_a_zone_teleports_a_moving_car_without_a_jolt():
    gate = "track.zones=[{from: 30, to: 31, teleport: {x: 0, y: 50, yaw_deg: 90}}]"
    drive = run(gate, speed=20, seconds=2, rate=1000, more=["--hold-speed"])
    assert drive["epoch"][-1] == 1
    assert (drive["position.x"][-1], drive["position.y"][-1]) == pytest.approx((0, 60), abs=0.1)
    assert abs(np.diff(drive["specific_force.z"][1000:])).max() < 0.01


def test_laps_and_sectors_take_their_length_over_the_speed(tmp_path):
    road = ring(tmp_path / "ring.csv", 50)
    laps = run(
        f"track={road}",
        "autopilot=true",
        "track.sectors=[100, 250]",
        speed=12,
        seconds=55,
        more=["--hold-speed"],
    )
    pace = 12 * 50 / (50 - laps["lap_offset"][-1])
    ends = np.flatnonzero(np.diff(laps["sector"])) + 1
    assert list(laps["sector"][ends]) == [2, 3, 1] * 2 and laps["lap"][-1] == 2
    assert laps["last_sector_time"][ends[3:]] == pytest.approx(
        np.diff([0, 100, 250, 100 * np.pi]) / pace, rel=0.003
    )
    assert laps["last_lap_time"][-1] == pytest.approx(
        sum(laps["last_sector_time"][ends[3:]]), abs=1e-4
    )
    assert laps["best_lap_time"][-1] == laps["last_lap_time"][ends[2:]].min()


def test_an_open_road_is_one_lap_and_the_autopilot_stops_beyond_it(tmp_path):
    road = write_circuit(tmp_path / "stage.csv", x=np.arange(0, 101, 10), y=0, width=6)
    drive = run(f"track={road}", "track.closed=false", "autopilot=true", seconds=20)
    assert drive["lap"][-1] == 1 and drive["speed"][-1] < 0.1 and drive["lap_distance"][-1] > 100


@pytest.mark.parametrize(
    "text, cause",
    [
        ("zones:\n- {radius: 5}\n- {radius: 5, materal: ice}", ":3: zone 2: unknown key 'materal'"),
        ("zones:\n- {x: 1, length: 5}", ":2: zone 1: give `length` and `width`"),
        ("zones:\n- {radius: 5, material: lava}", "material must be one of asphalt|"),
        (
            "decks:\n- {radius: 5, move: {x: [[0, 0], [0, 1]]}}",
            ":2: deck 1: x: the time 0 follows 0",
        ),
        ("decks:\n- {radius: 5, belt: {amplitude: 1}}", "`amplitude` and `frequency` go together"),
        ("extends: club\nsectors: [900, 300]", ":2: sectors must rise"),
        ("crg: missing.crg", "missing.crg: No such file"),
    ],
)
def test_a_bad_track_names_file_line_and_cause(tmp_path, text, cause):
    (track := tmp_path / "bad.yaml").write_text(text + "\n")
    message = refusal("road", track)
    assert cause in message and "bad.yaml:" in message


def test_no_output_overwrites_a_road(tmp_path):
    road = write_crg(tmp_path / "road.crg", np.zeros((30, 3)), 1, 2)
    (track := tmp_path / "track.yaml").write_text("crg: road.crg\n")
    assert "is an input" in refusal("batch", "--track", track, "--csv", road)


def test_every_shipped_track_loads():
    for track in (ROOT / "config/tracks").iterdir():
        assert trackrod("road", track.stem).stdout.startswith(f"{track.stem}: a ")


def test_two_gates_that_lead_to_each_other_send_a_car_once():
    gates = (
        "{from: 20, to: 24, teleport: {distance: 42}}, {from: 40, to: 44, teleport: {distance: 22}}"
    )
    drive = run(f"track.zones=[{gates}]", speed=15, seconds=3)
    assert drive["epoch"][-1] == 1 and drive["position.x"][-1] > 60


def straight(length):
    return f"track={{closed: false, centre_line: [[0, 0, 4, 4], [{length}, 0, 4, 4]]}}"


def test_after_a_run_up_the_lap_is_timed_from_the_line():
    log = run(straight(200), "start.distance=-20", speed=20, seconds=11.5, more=["--hold-speed"])
    assert log["last_lap_time"][-1] == log["best_lap_time"][-1] == pytest.approx(10, abs=0.02)


def test_a_car_in_traffic_may_be_faster_than_the_pilots_own_limit():
    traffic = "traffic=[{vehicle: racer, distance: 20, speed: 60, top_speed: 80}]"
    log = run(straight(3000), traffic, "vehicle=racer", speed=60, seconds=8, more=["--hold-speed"])
    assert log["impacts"][-1] == 0


def test_a_start_inside_another_car_is_refused():
    result = trackrod("batch", "--set", "start.distance=15", "--set", "traffic=[{count: 2}]")
    assert result.returncode == 1 and "start inside car 1" in result.stdout + result.stderr


def test_a_stretch_may_end_beyond_the_line(tmp_path):
    zones = "track.zones=[{from: 370, to: 400}]"
    track = f"track={ring(tmp_path / 'ring.csv', 60, asphalt=1)}"  # 377 m round
    assert run(track, zones, "start.distance=15", seconds=0)["zone"][0] == 1
    assert run(track, zones, "start.distance=30", seconds=0)["zone"][0] == 0


def test_a_row_of_cones_follows_the_road_from_its_start(tmp_path):
    cones = "track.cones=[{count: 2, spacing: 100}]"
    track = f"track={ring(tmp_path / 'ring.csv', 60)}"
    log = run(track, cones, "start.distance=95", speed=5, seconds=1.5)
    assert log["contact"].any()


def test_list_items_merge_and_can_be_changed_from_outside(tmp_path):
    zones = "[&a {x: -50, radius: 5, gravity: 5}, {<<: *a, x: 50}]"
    (file := tmp_path / "a.yaml").write_text(f"duration: 0\ntrack.zones: {zones}\n")
    assert batch(file)["zone"][0] == 0
    assert batch(file, "--set", "track.zones.2.x=4")["zone"][0] == 2


def test_another_track_keeps_a_scenarios_own_surface(tmp_path):
    write_crg(tmp_path / "raised.crg", np.full((50, 11), 2.0), 1, 1)
    (file := tmp_path / "a.yaml").write_text("duration: 0\ntrack.crg: raised.crg\n")
    assert batch(file, "--track", "flat")["position.z"] == batch(file)["position.z"] > [2]
