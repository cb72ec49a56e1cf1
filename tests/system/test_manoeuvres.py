"""The standard tests. Their metrics are worked out again here, from the signals or from physics."""

import json
import math

import numpy as np
import pytest
from harness import batch, refusal, trackrod

GRAVITY = 9.81
OVERSTEERING = ["vehicle.body.front_share=0.5", "vehicle.rear.anti_roll=40000"]


def perform(name, *settings, vehicle="sedan"):
    options = [word for setting in settings for word in ("--set", setting)]
    result = trackrod("batch", name, "--vehicle", vehicle, "--json", "-", *options)
    run = json.loads(result.stdout)["runs"][0]
    assert result.returncode == (0 if run["verdict"] == "pass" else 1)
    return run


def signals(name, *arguments):
    columns = batch(name, "--vehicle", "sedan", *arguments)
    return {column: np.array(values) for column, values in columns.items()}


def test_the_sedan_passes_sine_with_dwell():
    run = perform("sine-with-dwell")
    print(run["metrics"])
    assert run["verdict"] == "pass"
    # From 1.5 A in steps of 0.5 A, ending at 270°, to each side.
    assert run["metrics"]["runs"] == 2 * (math.ceil(270 / run["metrics"]["angle_a"] * 2) - 2)


def test_an_oversteering_sedan_needs_its_stability_control():
    without = perform("sine-with-dwell", *OVERSTEERING, "vehicle.assists.stability.enabled=false")
    aided = perform("sine-with-dwell", *OVERSTEERING)
    print(without["metrics"], aided["metrics"])
    assert [check["passed"] for check in without["checks"]] == [False, False, True]
    assert aided["verdict"] == "pass"


def test_sine_with_dwell_steers_as_the_regulation_says():
    unit = perform("sine-with-dwell", "rate=100")["metrics"]["angle_a"]
    options = ["--vehicle", "sedan", "--rate", 100, "--duration", 4.5, "--csv", "-"]
    lines = trackrod("batch", "sine-with-dwell", *options).stdout.splitlines()
    run = np.genfromtxt(lines, delimiter=",", names=True)[100:]
    time, steer = run["time"] - 1, np.degrees(run["steer"]) / (1.5 * unit)
    assert run["speed"][0] == pytest.approx(80 / 3.6, abs=2 / 3.6) and not run["throttle"][1:].any()
    assert steer[time < 1.07] == pytest.approx(np.sin(1.4 * np.pi * time[time < 1.07]), abs=1e-5)
    assert steer[(time > 1.072) & (time < 1.571)] == pytest.approx(-1)
    assert steer[time < 1.928][-1] < 0 and not steer[time > 1.929].any()


@pytest.mark.parametrize("direction", ["left", "right"])
def test_the_circle_and_the_step_agree_with_the_steady_state_formula(direction):
    """Gillespie 6-16: the road-wheel angle is L/R + K ay."""
    gradient = perform("steady-circle", f"manoeuvre.direction={direction}")["metrics"]
    step = perform("step-steer", f"manoeuvre.direction={direction}", "manoeuvre.speed=16")[
        "metrics"
    ]
    angle = math.degrees(2.8 * 4 / 16**2) + gradient["understeer_gradient"] * 4 / GRAVITY
    assert step["steer_angle"] / 15 == pytest.approx(angle, rel=0.03)
    assert step["yaw_rate_gain"] == pytest.approx(
        4 / 16 / math.radians(step["steer_angle"]), rel=0.01
    )


def test_the_limit_on_the_circle_follows_the_grip():
    dry, icy = (perform("steady-circle", f"track.grip={grip}")["metrics"] for grip in (1, 0.1))
    assert 0.1 <= icy["max_lateral_acceleration"] / dry["max_lateral_acceleration"] < 0.12


def test_the_step_response_is_timed_from_half_the_step():
    run, metrics = signals("step-steer"), perform("step-steer")["metrics"]
    yaw, time = run["angular_velocity.z"], run["time"]
    half = time[np.argmax(run["steer"] >= run["steer"][-1] / 2)]
    assert run["acceleration.y"][-1] == pytest.approx(4, abs=0.02)
    rise = time[np.argmax(yaw >= 0.9 * yaw[-1])] - half
    assert metrics["yaw_response_time"] == pytest.approx(rise, abs=0.002)
    assert metrics["yaw_peak_time"] == pytest.approx(time[yaw.argmax()] - half, abs=0.002)
    assert metrics["yaw_overshoot"] == pytest.approx(100 * (yaw.max() / yaw[-1] - 1), abs=0.1)


def test_the_lane_change_stays_within_the_cones_of_iso_3888():
    run, width = signals("lane-change", "--set", "manoeuvre.car_width=1.8"), 1.8
    x, y = run["position.x"] - 40, run["position.y"] + (1.1 * width + 0.25) / 2
    for start, end, right, share in ((0, 15, 0, 1.1), (45, 70, 3.5, 1.2), (95, 125, 0, 1.3)):
        within = y[(x >= start) & (x <= end)]
        assert within.min() - width / 2 > right
        assert within.max() + width / 2 < right + share * width + 0.25
    assert perform("lane-change", "track.grip=0.2")["verdict"] == "fail"


def test_braking_on_a_light_pedal_gives_the_deceleration_of_its_torque():
    free = ["vehicle.aero.drag_area=0", "vehicle.assists.abs.enabled=false"]
    light, double = (
        perform("braking", f"manoeuvre.pedal={pedal}", *free)["metrics"] for pedal in (0.2, 0.4)
    )
    radius = 0.33  # 235/45 R18, rolling
    added = 0.2 * 2 * (2500 + 900) / radius / (1600 + 2 * (1.5 + 1.4) / radius**2)
    assert double["mean_deceleration"] - light["mean_deceleration"] == pytest.approx(
        added, rel=0.03
    )
    steady = 27.78**2 / (2 * double["mean_deceleration"])
    assert double["stopping_distance"] == pytest.approx(steady + 27.78 * 0.075, rel=0.02)


def test_acceleration_times_are_those_of_the_signals():
    run, metrics = (
        signals("acceleration", "--rate", 100),
        perform("acceleration", "rate=100")["metrics"],
    )
    time = run["time"] - run["time"][np.argmax(run["throttle"] == 1) - 1]
    assert metrics["time_to_100_kmh"] == pytest.approx(
        np.interp(100 / 3.6, np.maximum.accumulate(run["speed"]), time), abs=0.011
    )
    assert metrics["quarter_mile_time"] == pytest.approx(
        np.interp(402.336, run["position.x"], time), abs=0.011
    )


def test_coast_down_finds_the_drag_that_was_added():
    base, more = (
        perform("coast-down", f"vehicle.aero.drag_area={area}")["metrics"] for area in (0.6, 1.6)
    )
    assert more["f2"] - base["f2"] == pytest.approx(1.204 / 2, rel=0.02)
    assert more["f0"] == pytest.approx(base["f0"], rel=0.02)
    uphill = perform("coast-down", "vehicle.aero.drag_area=0.6", "track.grade=0.02")["metrics"]
    assert uphill["f0"] == pytest.approx(base["f0"], rel=0.03)


@pytest.mark.parametrize("vehicle", ["roadster", "hatch", "ev", "racer"])
def test_every_car_completes_the_short_tests(vehicle):
    names = ["steady-circle", "step-steer", "lane-change", "acceleration", "braking"]
    assert "5 of 5 runs passed" in trackrod("batch", *names, "--vehicle", vehicle).stdout


def test_a_manoeuvre_refuses_a_circuit():
    assert "club is a circuit" in refusal("batch", "braking", "--track", "club")
