"""The README's two commands in a bare Debian, on a clone of the last commit. In order."""

import pytest
from harness import ROOT
from trees import OWN_PORTS, Tree, as_root


@pytest.fixture(scope="module")
def tree():
    tree = Tree("source")
    clone = ["clone", "--quiet", ROOT.as_uri(), tree.path / "root/trackrod"]
    as_root("git", *clone)
    return tree


def test_the_demo(tree):
    shown = tree.run(f"trackrod/dev demo --duration 5 --set discover=false {OWN_PORTS} 2>&1")
    assert "km/h" in shown


def test_installed_it_needs_no_checkout(tree):
    tree.run("cmake --install trackrod/build; mv trackrod away")
    try:
        tree.does_the_main_job()
    finally:
        tree.run("mv away trackrod; xargs rm <trackrod/build/install_manifest.txt")


def test_the_whole_suite(tree):
    tree.run("trackrod/dev test")
