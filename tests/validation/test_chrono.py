import pytest
from chrono import DATA, ramp_error, replay, steady_error, stopping_distance

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the reference runs are absent")


@pytest.mark.parametrize("name", ["step80_small", "step80_mid"])
def test_steady_cornering(name):
    theirs, ours = replay(name)
    for key, margin in (("yaw_rate", 0.05), ("ay", 0.05), ("roll", 0.1)):
        assert abs(steady_error(theirs, ours, key)) < margin, key


def test_slowly_increasing_steer():
    theirs, ours = replay("sis80")
    for key in ("yaw_rate", "ay"):
        assert abs(ramp_error(theirs, ours, key)) < 0.05, key


def test_stopping_distance():
    theirs, ours = replay("brake100_55")
    assert stopping_distance(ours) == pytest.approx(stopping_distance(theirs), rel=0.03)
