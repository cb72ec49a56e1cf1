"""Trackrod's tyre against MFeval's tables, which are in the shared data."""

import csv
import io
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "system"))

from harness import ROOT, trackrod  # noqa: E402

TYRES = ROOT.parent / "shared/data/tyres"
TABLES = ["pac2002_185_80R14", "mf52_mfeval_example", "mf61_225_50R17", "mf61_mfeval_example"]
LIMITS = {"fx": 0.005, "fy": 0.005, "mz": 0.02, "mx": 0.02, "my": 0.02}  # of the peak


def columns(text):
    return {name: list(map(float, cells)) for name, *cells in zip(*csv.reader(io.StringIO(text)))}


def compare(name):
    """Our columns and the reference's, by name, at the reference's points."""
    table = TYRES / f"reference/{name}.csv"
    result = trackrod("tyre", TYRES / f"{name}.tir", "--points", table)
    assert result.returncode == 0, result.stderr
    return columns(result.stdout), columns(table.read_text())


def worst_errors(ours, reference):
    """Each quantity's greatest error over its peak; in N·m if the reference is zero throughout."""
    return {
        name: max(abs(a - b) for a, b in zip(ours[name], reference[name], strict=True))
        / (max(map(abs, reference[name])) or 1)
        for name in LIMITS
    }


if __name__ == "__main__":
    for table in TABLES:
        errors = worst_errors(*compare(table))
        print(f"{table:22}", *(f"{name} {error:.4%}" for name, error in errors.items()), sep="  ")
