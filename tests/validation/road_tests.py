"""A magazine's tests, driven as a user would: one pedal to the floor, every default left alone."""

import csv

import numpy as np
from harness import ROOT, batch

DATA = ROOT.parent / "shared/data/vehicles"
MPH, FOOT, LBF, G = 0.44704, 0.3048, 4.44822, 9.81
QUARTER_MILE = 402.336

ROAD_TESTED = {
    "roadster": "2016 Mazda MX-5",
    "hatch": "2015 VW Golf GTI",
    "ev": "Tesla Model 3 Long Range",
}
COASTED = {
    "roadster": ("MX-5", "Manual"),
    "hatch": ("Golf GTI", "Automated"),
    "ev": ("Model 3 Long Range", "Automatic"),
}
# The Model 3's tester starts the clock after a foot of travel, as at a drag strip.
ROLLOUT = {"ev": FOOT}


def drive(vehicle, inputs, *arguments):
    run = batch("--vehicle", vehicle, "--rate", 200, *arguments, inputs=inputs)
    return {name: np.array(column) for name, column in run.items()}


def published(vehicle):
    """The measured figures of the table, in its units."""
    with (DATA / "road_tests.tsv").open() as table:
        return {
            row["quantity"].split(",")[0].split(" (")[0]: float(row["value"])
            for row in csv.DictReader(table, delimiter="\t")
            if row["car"].startswith(ROAD_TESTED[vehicle]) and row["kind"].startswith("measured")
        }


def acceleration(vehicle):
    """Time, speed and distance of a full-throttle start."""
    run = drive(vehicle, "time,throttle\n0,1\n17,1\n")
    distance = run["position.x"]
    began = run["time"][np.argmax(distance >= ROLLOUT[vehicle])] if vehicle in ROLLOUT else 0
    return run["time"] - began, run["speed"], distance


def stopping_distance(vehicle, speed):
    # A quick foot takes a tenth of a second to the floor.
    run = drive(vehicle, "time,brake\n0,0\n0.1,1\n5,1\n", "--speed", speed)
    return run["position.x"].max()


def skidpad(vehicle):
    """The greatest lateral acceleration held for a second, near the test's radius of 30 m."""
    run = drive(vehicle, "time,steer\n0,0\n25,3.2\n", "--speed", 16.5, "--hold-speed")
    centripetal = run["speed"] * run["angular_velocity.z"]
    return np.convolve(centripetal, np.ones(200) / 200, "valid").max() / G


def simulated(vehicle):
    time, speed, distance = acceleration(vehicle)
    figures = {f"0-{mph} mph": time[np.argmax(speed >= mph * MPH)] for mph in (30, 45, 60, 75)}
    finish = np.argmax(distance >= QUARTER_MILE)
    return figures | {
        "quarter mile": time[finish],
        "quarter mile speed": speed[finish] / MPH,
        "30-0 mph": stopping_distance(vehicle, 30 * MPH) / FOOT,
        "60-0 mph": stopping_distance(vehicle, 60 * MPH) / FOOT,
        "skidpad": skidpad(vehicle),
    }


def coast_down(vehicle):
    """Speeds from 70 down to 10 mph, with our road load and the EPA's, in newtons."""
    run = drive(vehicle, "time,gear\n0,0\n200,0\n", "--speed", 75 * MPH, "--rate", 100)
    mph = np.arange(10, 71, 5)
    rolling = (run["time"] > 1) & (run["speed"] > 1)
    slowing = np.interp(
        mph * MPH,
        run["speed"][rolling][::-1],
        -np.gradient(run["speed"], run["time"])[rolling][::-1],
    )
    # SAE J2263 counts the wheels' inertia as a further 3% of mass.
    mass = (
        1.03 * sum(run[f"tyre_fz.{wheel}"][rolling][-1] for wheel in ("fl", "fr", "rl", "rr")) / G
    )
    model, gearbox = COASTED[vehicle]
    with (DATA / "epa_2022_road_load.csv").open() as table:
        row = next(
            row
            for row in csv.reader(table)
            if row[2].startswith(model) and row[3].startswith(gearbox)
        )
    a, b, c = map(float, row[-3:])
    return mph, mass * slowing, (a + b * mph + c * mph**2) * LBF
