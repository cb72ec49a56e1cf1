"""Controller files that are wrong, or do not fit their rig."""

import pytest
from harness import refusal, trackrod


@pytest.mark.parametrize(
    "line, cause",
    [
        ('frame: "<a0:u16be"', "lacks its >"),
        ('frame: "<256><a0:u16be>"', "<256> is neither a byte"),
        ('frame: "<a0:u16>"', "needs one of u8|u16be"),
        ('frame: "<a0:u16be*0>"', "needs one of"),
        ('frame: "<a0:u8>"', "cannot hold 0 to 65535"),
        ('frame: "<a0:u16be><any>"', "a field that it cannot have"),
        ('frame: "hello"', "needs a `frame` with a field"),
        ('enable: "<a0:u16be>"', "a field that it cannot have"),
        ('answer: "<a0:text>"', "a field that it cannot have"),
        ('frame: "\\xff<a0:u16be>"', "such as <255>"),
        ('frame: "\\0<a0:u16be>"', "write <0>"),
        ("high: 65536", "cannot hold 0 to 65536"),
        ("low: 65535", "must differ"),
        ("baud: 0", "baud"),
    ],
)
def test_a_bad_controller_file_is_refused_with_its_line(tmp_path, line, cause):
    file = tmp_path / "box.yaml"
    file.write_text(f"version: 1\nextends: thanos-amc\n{line}\nboot_time: 1\n")
    message = refusal("check", file)
    assert f"{file}:3" in message and cause in message


@pytest.mark.parametrize(
    "platform, controller, cause",
    [
        ("none", "{extends: smc3, port: ./port}", "needs a platform"),
        ("none", "smc3", "needs a platform"),
        ("three-post", "smc3", "needs a `port`"),
        ("three-post", "{extends: smc3, rate: 50}", "needs a `port`"),
        ("stewart", "{extends: smc3, port: ./port}", "6 actuators, but the controller's frame"),
        ("three-post", "{frame: '<roll:f32le>', port: ''}", "needs a `port`"),
        ("three-post", "{extends: smc3, port: COM3}", "such as /dev/ttyACM0"),
        ("three-post", "{extends: smc3, port: './port', baud: 9600}", "lower `rate`"),
        ("three-post", "{port: ./port, frame: '<roll:u16be*1000>'}", "the platform's reach"),
        ("three-post", "{port: ./port, frame: '<heave:text>'}", "would move in jumps"),
    ],
)
def test_a_controller_that_does_not_fit_its_rig_is_refused(tmp_path, platform, controller, cause):
    file = tmp_path / "rig.yaml"
    first = "rate: 1000" if platform == "none" else f"platform: {platform}"
    file.write_text(f"version: 1\n{first}\ncontroller: {controller}\n")
    message = refusal("check", file)
    assert f"{file}:3" in message and cause in message
    file.write_text(f"version: 1\n{first}\n")
    assert trackrod("check", file).returncode == 0
