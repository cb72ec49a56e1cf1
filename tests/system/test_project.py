"""Promises about the project itself."""

import re
import subprocess

import pytest
from harness import BUILD, ROOT, SANITIZED, trackrod


@pytest.mark.parametrize("page", ["signals", "parameters"])
def test_the_reference_pages_are_current(page):
    assert (ROOT / f"docs/{page}.md").read_text() == trackrod(
        "reference", page
    ).stdout, "./dev docs"


def test_links_in_the_docs_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


@pytest.mark.skipif(SANITIZED, reason="sanitizers add calls of their own")
def test_the_simulation_has_no_globals_and_calls_only_mathematics():
    table = subprocess.check_output(["readelf", "-sSW", BUILD / "libsim.a"], text=True)
    symbols = re.findall(r"(?:GLOBAL|WEAK) +\w+ +(\w+) (\S+)", table)
    own = {name for place, name in symbols if place != "UND"}
    outside = {name for place, name in symbols if place == "UND"} - own
    # The constant tables of sim/types, and the plain functions over them.
    outside -= {
        "control_table",
        "controls_force",
        "event_happened",
        "event_table",
        "signal_get",
        "signal_set",
        "signal_table",
    }
    allowed = r"Sleef_cinz_\w+|mem(cpy|set|move)|sqrt|_GLOBAL_OFFSET_TABLE_|__stack_chk_\w+"
    allowed += "|__cpu_model"  # libgcc's constant record of whether there is AVX2
    assert "sim_step_hooked" in own and outside
    assert [name for name in outside if not re.fullmatch(allowed, name)] == []
    writable = re.findall(r"\] \.t?(?:data|bss) +\w+ +\w+ \w+ (\w+)", table)
    assert writable and all(int(size, 16) == 0 for size in writable)
