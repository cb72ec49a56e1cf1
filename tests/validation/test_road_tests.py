import pytest
from road_tests import COASTED, DATA, ROAD_TESTED, coast_down, published, simulated

pytestmark = pytest.mark.skipif(not DATA.exists(), reason="the road tests are absent")
JUDGED = {"0-60 mph", "quarter mile", "quarter mile speed", "60-0 mph", "skidpad"}


@pytest.mark.parametrize("vehicle", ROAD_TESTED)
def test_road_test(vehicle):
    theirs, ours = published(vehicle), simulated(vehicle)
    assert len(JUDGED & theirs.keys()) >= 3
    for quantity in JUDGED & theirs.keys():
        assert ours[quantity] == pytest.approx(theirs[quantity], rel=0.05), quantity


@pytest.mark.parametrize("vehicle", COASTED)
def test_coast_down(vehicle):
    _, ours, theirs = coast_down(vehicle)
    assert ours == pytest.approx(theirs, rel=0.1)
