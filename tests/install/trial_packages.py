"""The packages in a bare Debian, from installing to purging. The tests run in order."""

import re
import subprocess

import pytest
from harness import BUILD, run
from PIL import Image
from trees import Tree, as_root

ARCH = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
DEBS = sorted((BUILD / "packages").glob(f"*_{ARCH}.deb"))
APT = "apt-get -qq -y"
ENABLED = "etc/systemd/system/multi-user.target.wants/trackrod.service"
OWN_FILES = "/etc/trackrod/rig.yaml /var/lib/trackrod/vehicles/mine.yaml"
ACCEPTED = [
    "malformed-contact",  # only whoever builds them can give an address, in DEBEMAIL
    "bogus-mail-host-in-debian-changelog",  # the same
    "copyright-without-copyright-notice",  # the source has none
    "maintscript-calls-ldconfig",  # CPack writes those scripts
    "pkg-config-unavailable-for-cross-compilation",  # the layout is that of any other prefix
]


@pytest.fixture(scope="module")
def tree():
    tree = Tree("packages")
    as_root("cp", *DEBS, tree.path / "tmp")
    tree.run(f"{APT} update; {APT} install /tmp/trackrod_*.deb")
    return tree


def test_lintian():
    options = ["--fail-on", "error,warning", "--suppress-tags", ",".join(ACCEPTED)]
    result = run("lintian", *options, *DEBS)
    assert len(DEBS) == 6 and result.returncode == 0, result.stdout + result.stderr


def test_the_daemon_brings_no_graphics_even_with_what_apt_recommends(tree):
    names = tree.run("dpkg-query -W -f '${Package}\n'")
    assert "libzmq5" in names
    assert not re.findall(r"^lib(?:e?gl\d|glx|glvnd|gbm|sdl|x11|wayland).*", names, re.M)


def test_it_does_the_main_job(tree):
    tree.does_the_main_job()


def test_the_unit_is_ready_but_not_enabled(tree):
    tree.run("getent passwd trackrod; systemd-analyze verify --man=no trackrod.service")
    assert 'ExecStart="/usr/bin/trackrod" run' in tree.run("cat /lib/systemd/system/trackrod.*")
    assert not (tree.path / ENABLED).is_symlink()


def test_the_dashboard_serves_its_page(tree):
    tree.run(f"{APT} install --no-install-recommends /tmp/trackrod-dash_*.deb")
    page = tree.beside_a_daemon(
        "exec 3< <(trackrod-dash --port 0 2>&1); read -r line <&3; port=${line##*:}; "
        "exec 4<>/dev/tcp/127.0.0.1/${port%/}; "
        r"printf 'GET / HTTP/1.0\r\nHost: localhost\r\n\r\n' >&4; cat <&4"
    )
    assert "200 OK" in page and "<html" in page


def test_the_view_draws(tree):
    tree.run(f"{APT} install --no-install-recommends /tmp/trackrod-view_*.deb")
    options = "--size 320x180 --quality low --screenshot /tmp/view.png"
    tree.beside_a_daemon(f"SDL_VIDEODRIVER=offscreen trackrod-view {options}")
    assert len(set(Image.open(tree.path / "tmp/view.png").getdata())) > 500


def test_the_examples_build_and_the_module_links(tree):
    debs = "/tmp/libtrackrod*.deb /tmp/trackrod-sdl_*.deb"
    tree.run(f"{APT} install --no-install-recommends {debs} gcc libc6-dev pkg-config")
    assert "not found" not in tree.run("ldd /usr/lib/trackrod/sdl.so")
    examples = "/usr/share/doc/trackrod/clients/examples"
    tree.run(f"cc {examples}/follow.c $(pkg-config --cflags --libs trackrod) -lm -o follow")
    assert "libtrackrod.so.0 => /" in tree.run("ldd follow")
    tree.run(f"cc -shared -fPIC {examples}/abs.c -o abs.so")
    tree.run("trackrod batch --duration 1 --plugin ./abs.so")


def test_upgrade_and_purge_keep_the_users_files(tree):
    tree.run(f"for file in {OWN_FILES}; do install -D <(echo mine) $file; done")
    tree.run("systemctl enable trackrod; dpkg -i /tmp/trackrod_*.deb")
    assert (tree.path / ENABLED).is_symlink()
    tree.run(f"{APT} purge trackrod trackrod-view trackrod-dash libtrackrod0")
    assert not (tree.path / ENABLED).is_symlink()
    assert tree.run(f"cat {OWN_FILES}") == "mine\nmine\n"
    assert tree.run("find /usr -iname '*trackrod*'") == ""
