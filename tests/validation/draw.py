"""Draws our curves over the references into docs/validation, and writes the page's tables."""

import re

import chrono
import matplotlib.pyplot as plt
import numpy as np
import road_tests
import tyre_tables
from harness import ROOT

FOLDER = ROOT / "docs/validation"
OURS = {"color": "#d9480f", "linewidth": 1.4}
THEIRS = {"color": "#adb5bd", "linewidth": 4.5}
POINTS = {"color": "#343a40", "marker": "o", "markersize": 3.5, "linestyle": "none"}


def sheet(rows, columns, title):
    figure, axes = plt.subplots(
        rows, columns, figsize=(3.4 * columns, 2.5 * rows + 0.4), layout="constrained"
    )
    figure.suptitle(title)
    for each in axes.flat:
        each.grid(alpha=0.3)
    return figure, axes


def save(figure, name):
    figure.savefig(FOLDER / f"{name}.png", dpi=80, metadata={"Software": None})


def table(header, rows):
    return "\n".join(
        "| " + " | ".join(row) + " |" for row in [header, len(header) * ["---"], *rows]
    )


def tyres():
    figure, axes = sheet(4, 3, "Trackrod (lines) over MFeval (points), upright, at three loads")
    rows = []
    for name, row in zip(tyre_tables.TABLES, axes):
        ours, theirs = tyre_tables.compare(name)
        errors = tyre_tables.worst_errors(ours, theirs)
        rows.append([f"`{name}`", *(f"{error:.4%}" for error in errors.values())])
        ours, theirs = (
            {key: np.array(column) for key, column in run.items()} for run in (ours, theirs)
        )
        usual = theirs["gamma"] == 0
        usual &= (theirs["vx"] == theirs["vx"][0]) & (theirs["pressure"] == theirs["pressure"][0])
        for each, (x, other, y) in zip(
            row, [("kappa", "alpha", "fx"), ("alpha", "kappa", "fy"), ("alpha", "kappa", "mz")]
        ):
            for load in np.unique(theirs["fz"]):
                chosen = np.flatnonzero(usual & (theirs[other] == 0) & (theirs["fz"] == load))
                chosen = chosen[np.argsort(theirs[x][chosen])]
                each.plot(theirs[x][chosen], theirs[y][chosen], **POINTS)
                each.plot(ours[x][chosen], ours[y][chosen], **OURS)
            each.set(
                xlabel="slip ratio" if x == "kappa" else "slip angle, rad",
                ylabel=y.title() + (", N·m" if y == "mz" else ", N"),
            )
        row[1].set_title(name, fontsize=10)
    save(figure, "tyres")
    return table(["Table", "Fx", "Fy", "Mz", "Mx", "My"], rows)


def multibody():
    figure, axes = sheet(3, 3, "Trackrod (orange) over Project Chrono's 26-body car (grey)")
    labels = {
        "yaw_rate": "yaw rate, rad/s",
        "ay": "lateral acceleration, m/s²",
        "roll": "roll, rad",
    }
    titles = {
        "step80_small": "Small step at 80 km/h",
        "step80_mid": "Medium step at 80 km/h",
        "sis80": "Slowly increasing steer",
    }
    rows = []
    for name, row in zip(titles, axes):
        theirs, ours = chrono.replay(name)
        error = chrono.ramp_error if name == "sis80" else chrono.steady_error
        what = ", worst up to 0.7 g" if name == "sis80" else ", steady"
        rows.append([titles[name] + what, *(f"{error(theirs, ours, key):+.1%}" for key in labels)])
        for each, key in zip(row, labels):
            each.plot(theirs["t"], theirs[key], **THEIRS)
            each.plot(ours["t"], ours[key], **OURS)
            each.set(xlabel="time, s", ylabel=labels[key])
        row[1].set_title(titles[name], fontsize=10)
    save(figure, "chrono")
    theirs, ours = map(chrono.stopping_distance, chrono.replay("brake100_55"))
    stop = f"Stopping from 100 km/h takes {ours:.1f} m against {theirs:.1f} m"
    stop += f" ({ours / theirs - 1:+.1%})."
    return table(["Run", "Yaw rate", "Lateral acceleration", "Roll"], rows) + "\n\n" + stop


def road():
    figure, axes = sheet(2, 3, "Trackrod (lines) over road tests and the EPA's road load (points)")
    units = {"quarter mile speed": "mph", "30-0 mph": "ft", "60-0 mph": "ft", "skidpad": "g"}
    columns = []
    for vehicle, (start, coast) in zip(road_tests.ROAD_TESTED, axes.T):
        theirs, ours = road_tests.published(vehicle), road_tests.simulated(vehicle)
        time, speed, _ = road_tests.acceleration(vehicle)
        marks = [(theirs[key], int(key[2:4])) for key in theirs if key.startswith("0-")]
        start.plot(*zip(*marks, (theirs["quarter mile"], theirs["quarter mile speed"])), **POINTS)
        start.plot(time, speed / road_tests.MPH, **OURS)
        start.set(xlabel="time, s", ylabel="speed, mph", title=vehicle)
        mph, our_load, their_load = road_tests.coast_down(vehicle)
        coast.plot(mph, their_load, **POINTS)
        coast.plot(mph, our_load, **OURS)
        coast.set(xlabel="speed, mph", ylabel="road load, N", ylim=(0, None))
        cells = [
            f"{value:.4g}"
            + (
                f" against {theirs[key]:g} ({value / theirs[key] - 1:+.1%})"
                if key in theirs
                else ""
            )
            for key, value in ((key, round(value, 2)) for key, value in ours.items())
        ]
        columns.append([*cells, f"{max(our_load / their_load - 1, key=abs):+.1%}"])
    save(figure, "road-tests")
    names = [*(f"{key}, {units.get(key, 's')}" for key in ours), "coast-down, worst"]
    return table(["", *(f"`{name}`" for name in road_tests.ROAD_TESTED)], zip(names, *columns))


def main():
    if not chrono.DATA.exists():
        print("validation: skipped, as the reference data is absent")
        return
    FOLDER.mkdir(exist_ok=True)
    page = FOLDER.with_suffix(".md")
    text = page.read_text()
    for part in (tyres, multibody, road):
        mark = f"<!-- {part.__name__} -->"
        text = re.sub(f"{mark}.*?<!-- end -->", f"{mark}\n{part()}\n<!-- end -->", text, flags=re.S)
    page.write_text(text)


main()
