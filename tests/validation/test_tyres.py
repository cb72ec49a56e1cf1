"""Other people's tyre property files, and MFeval's results for four of them."""

import math

import pytest
from harness import batch, refusal, trackrod
from pytest import approx
from tyre_tables import LIMITS, TABLES, TYRES, columns, compare, worst_errors

REFUSED = {"mf61_incomplete": "UNLOADED_RADIUS", "mf61_fsae_teasit": "rolling resistance"}
TRUCK = "mf05_335_65R22_5_truck_60psi"
PASSENGER = [
    *TABLES,
    "mf52_tum_passenger",
    "mf61_205_60R15_pacejka_book",
    "mf61_mfeval40_positive_pky1",
    "mf62_mfeval_example",
    "pac2002_245_40R18",
    "pac2002_265_70R18_suv",
]
AXLE = "{track: 2, unsprung_mass: 300, wheel_inertia: 12, spring: 2e5, damper: 15000, "
AXLE += "anti_roll: %d, brake_torque: %d}"
LORRY = [
    "body={mass: 8000, wheelbase: 3.6, centre_height: 0.9, roll_inertia: 6000, "
    "pitch_inertia: 22000, yaw_inertia: 24000}",
    "front=" + AXLE % (2e5, 14000),
    "rear=" + AXLE % (0, 5000),
]


@pytest.fixture(autouse=True)
def shared_data():
    if not TYRES.is_dir():
        pytest.skip("the shared tyre files are absent")


def car(name):
    """The roadster on this tyre, made a lorry for the truck's."""
    settings = [f"{axle}.tyre={TYRES / name}.tir" for axle in ("front", "rear")]
    settings += LORRY if name == TRUCK else []
    return [word for setting in settings for word in ("--set", f"vehicle.{setting}")]


def evaluate(name, points):
    table = "fz,kappa,alpha,gamma\n" + "".join("%g,%g,%g,%g\n" % point for point in points)
    result = trackrod("tyre", TYRES / f"{name}.tir", "--points", "/dev/stdin", input=table)
    assert result.returncode == 0, result.stderr
    return columns(result.stdout)


@pytest.mark.parametrize("table", TABLES)
def test_the_reference_tables(table):
    errors = worst_errors(*compare(table))
    print(errors)
    # The same equations in single precision leave far less than the limits allow.
    assert all(errors[name] < limit / 100 for name, limit in LIMITS.items())


def test_every_file_has_a_verdict():
    assert {file.stem for file in TYRES.glob("*.tir")} == {*PASSENGER, TRUCK, *REFUSED}


@pytest.mark.parametrize("name", REFUSED)
def test_a_file_that_cannot_drive_is_refused_by_its_cause(name):
    assert REFUSED[name] in refusal("check", TYRES / f"{name}.tir")
    assert REFUSED[name] in refusal("batch", "--duration", 1, *car(name))


@pytest.mark.parametrize("name", [*PASSENGER, TRUCK])
def test_it_runs_straight_and_turns_alike_both_ways(name):
    def turn(steer):
        script = f"time,steer\n0,0\n0.5,{steer}\n4,{steer}\n"
        return batch(*car(name), "--speed", 15, "--hold-speed", inputs=script)

    assert abs(turn(0)["position.y"][-1]) < 1e-6
    left, right = turn(0.4), turn(-0.4)
    assert left["position.y"][-1] == approx(-right["position.y"][-1], abs=1e-4)
    neutral = left["speed"][-1] * 0.4 / 15.5 / (3.6 if name == TRUCK else 2.31)
    assert 0.6 * neutral < left["angular_velocity.z"][-1] < 1.05 * neutral
    assert left["steer_torque"][-1] < 0  # it centres itself


@pytest.mark.parametrize("name", [*PASSENGER, TRUCK])
def test_it_brakes_to_rest_holds_a_slope_and_reverses(name):
    stop = batch(*car(name), "--speed", 20, inputs="time,brake\n0,1\n8,1\n")
    assert 0.5 < 20**2 / (2 * 9.81 * stop["position.x"][-1]) < 1.5
    assert max(stop["speed"][-500:]) < 1e-3
    parked = batch(*car(name), "--track", "slope", inputs="time,brake\n0,1\n2,1\n")
    assert parked["position.x"][-1] == approx(parked["position.x"][0], abs=1e-4)
    back = batch(*car(name), "--speed", -4, inputs="time,gear,steer\n0,0,1\n3,0,1\n")
    rolled = back["velocity.x"][-1] * math.tan(1 / 15.5) / (3.6 if name == TRUCK else 2.31)
    assert rolled < 0 and back["angular_velocity.z"][-1] == approx(rolled, rel=0.1)


@pytest.mark.parametrize("name", PASSENGER)
def test_camber_thrust_points_toward_the_lean(name):
    left, upright, right = evaluate(name, [(4000, 0, 0, g) for g in (-0.03, 0, 0.03)])["fy"]
    assert left > upright > right


@pytest.mark.parametrize("name, fz", [("pac2002_245_40R18", 4000), (TRUCK, 20000)])
def test_files_without_combined_slip_obey_the_friction_ellipse(name, fz):
    slips = [step / 100 for step in range(-40, 41)]
    grid = evaluate(name, [(fz, kappa, alpha, 0) for kappa in slips for alpha in slips])
    peak_x = max(abs(fx) for fx, alpha in zip(grid["fx"], grid["alpha"]) if alpha == 0)
    peak_y = max(abs(fy) for fy, kappa in zip(grid["fy"], grid["kappa"]) if kappa == 0)
    assert max(math.hypot(x / peak_x, y / peak_y) for x, y in zip(grid["fx"], grid["fy"])) < 1.02


def test_the_truck_tyre_drives_and_lightens_outside_its_ranges():
    braking, driving, light = evaluate(
        TRUCK, [(10752, -0.1, 0, 0), (10752, 0.1, 0, 0), (107.52, 0.1, 0, 0)]
    )["fx"]
    assert driving == approx(-braking) and driving > 5000
    assert light == approx(driving / 100, rel=1e-4)
