"""Replays the inputs of the multibody car's runs, and sets the results side by side."""

from pathlib import Path

import numpy as np
from harness import ROOT, batch

DATA = ROOT.parent / "shared/data/vehicles/chrono-e90"
VEHICLE = Path(__file__).with_name("chrono-e90.yaml")
RIM_FOR_FULL_INPUT = 8  # rad
LEAD_IN = 3  # s in which the held speed settles


def replay(name):
    """Their run and ours, each with time, speed, yaw_rate, ay and roll in their conventions."""
    theirs = np.genfromtxt(DATA / f"{name}.csv", delimiter=",", names=True)
    braking = theirs["brake"].any()
    lead_in = 0 if braking else LEAD_IN
    rows = [
        f"{row['t'] + lead_in},{RIM_FOR_FULL_INPUT * row['steer_in']},{row['brake']},"
        f"{0 if braking else 4}\n"
        for row in theirs
    ]
    speed = np.interp(1, theirs["t"], theirs["speed"])
    hold = [] if braking else ["--hold-speed"]
    run = batch(
        "--vehicle",
        VEHICLE,
        "--speed",
        speed,
        "--rate",
        200,
        *hold,
        inputs="time,steer,brake,gear\n" + "".join(rows),
    )
    run = {
        key: np.interp(theirs["t"] + lead_in, run["time"], column) for key, column in run.items()
    }
    roll = run["roll"]
    # Their accelerations and yaw rate are in the level frame, ours in the rolled body's.
    ours = {
        "t": theirs["t"],
        "speed": run["speed"],
        "roll": roll,
        "yaw_rate": run["angular_velocity.z"] * np.cos(roll)
        + run["angular_velocity.y"] * np.sin(roll),
        "ay": run["acceleration.y"] * np.cos(roll) - run["acceleration.z"] * np.sin(roll),
    }
    return {key: theirs[key] for key in ours}, ours


def steady_error(theirs, ours, key):
    last_second = theirs["t"] > theirs["t"][-1] - 1
    return ours[key][last_second].mean() / theirs[key][last_second].mean() - 1


def ramp_error(theirs, ours, key):
    """The worst error from 0.05 g, where the ratio begins to mean something, up to 0.7 g."""
    within = (theirs["ay"] > 0.05 * 9.81) & (theirs["ay"] < 0.7 * 9.81)
    errors = ours[key][within] / theirs[key][within] - 1
    return errors[np.argmax(abs(errors))]


def stopping_distance(run):
    """From when the brakes come on."""
    moving = (run["t"] >= 1) & (np.minimum.accumulate(run["speed"]) > 0.2)
    return np.trapz(run["speed"][moving], run["t"][moving])
