"""`trackrod batch` and its input files."""

import math

import pytest
from harness import batch, refusal, trackrod

CLEAN = "time,steer,throttle,gear\n0,0,0,1\n0.5,0.25,0.5,1\n1,-0.125,1,2\n"


def test_values_are_linear_gear_is_held_and_the_run_lasts_as_long_as_the_file():
    run = batch(inputs="time,steer,gear,clutch\n0,0,1,1\n1,1,3,1\n2,0,3,1\n")
    assert run["time"] == [tick / 1000 for tick in range(2001)]
    assert run["steer"] == pytest.approx([1 - abs(1 - time) for time in run["time"]], abs=1e-6)
    assert run["gear"] == 1000 * [1] + 1001 * [3]
    assert {"position.x", "orientation.w", "tyre_fz.fl"} <= run.keys()


def test_clutch_and_shifting_are_automatic_until_the_file_has_them():
    assert batch("--rate", 100, inputs="time,throttle\n0,1\n9,1\n")["gear"][-1] == 3
    assert batch("--rate", 100, inputs="time,throttle,gear\n0,1,1\n9,1,1\n")["gear"][-1] == 1
    assert batch("--rate", 100, inputs="time,throttle,clutch\n0,1,1\n2,1,1\n")["speed"][-1] < 1e-3


def test_the_selector_takes_its_letters():
    run = batch("--vehicle", "sedan", inputs="time,selector\n0,P\n1,r\n4,N\n5,N\n")
    assert [run["selector"][tick] for tick in (900, 3900, 4900)] == [0, 1, 2]
    assert run["speed"][900] < 1e-4 and run["velocity.x"][3900] < -0.5


def test_speed_starts_the_car_rolling_and_hold_speed_keeps_it():
    coasting = batch("--speed", 25, "--rate", 100)["speed"]
    held = batch("--speed", 25, "--rate", 100, "--hold-speed")["speed"]
    assert coasting[0] == 25 and coasting[-1] < 22
    assert held == pytest.approx(1001 * [25], abs=0.2) and held[-1] == pytest.approx(25, abs=0.01)


def test_velocity_and_acceleration_agree_with_the_path():
    run = batch("--speed", 20, inputs="time,steer,throttle\n0,0,0.3\n1,1,0.3\n3,1,0.3\n")
    (x0, x1, x2), (y0, y1, y2) = (run[f"position.{axis}"][2400:2601:100] for axis in "xy")
    yaw = run["yaw"][2500]
    assert math.hypot(x2 - x0, y2 - y0) / 0.2 == pytest.approx(run["speed"][2500], rel=1e-3)
    left = (math.cos(yaw) * (y0 - 2 * y1 + y2) - math.sin(yaw) * (x0 - 2 * x1 + x2)) / 0.1**2
    assert run["acceleration.y"][2500] == pytest.approx(left, rel=0.005)


def test_two_runs_give_the_same_bytes():
    arguments = ["batch", "--track", "club", "--autopilot", "--duration", 20, "--csv", "-"]
    first = trackrod(*arguments).stdout
    assert first.count("\n") == 20002 and trackrod(*arguments).stdout == first


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").upper().rstrip(),
        "sep=;\nSlalom, second try\n\n" + CLEAN.replace(",", ";").replace("\n", "\n;;;\n\n"),
        CLEAN.replace("time,steer", '"Time (s)",steer [rad]').replace("0.25", '"0,25"'),
        CLEAN.replace("\n", ",,\n").replace("gear,", "gear,Remarks").replace("2,,", "2,late,"),
    ],
)
def test_files_as_people_save_them_give_the_clean_result(text):
    assert batch(inputs=text) == batch(inputs=CLEAN)


@pytest.mark.parametrize(
    "text, message",
    [
        ("time,throtle\n0,1\n", ":1: unknown column 'throtle'; did you mean 'throttle'?"),
        ("time,throttle\n0,0\n\n1,50\n", ":4: throttle is 50, outside 0 to 1"),
        ("time,steer (deg)\n0,9\n", ":1: steer is in 'deg'; convert it to rad"),
        ("time,brake\n0,0\n1,full\n", ":3: brake is 'full'"),
        ("time,brake\n#N/A,0\n1,0\n", ":2: time is '#N/A'"),
        ("time,brake\n0,nan\n", ":2: brake is 'nan'"),
        ("time,brake\n0,0\n1,\n", ":3: brake is empty"),
        ("time,brake\n0,0\n1,0,5\n", ":3: '5' stands in column 3"),
        ("time\tbrake\n1,000\t0\n2\t0.5\n", ":3: brake is '0.5', so the commas further up"),
        ('time,brake\n0,0\n"1,000",0\n', ":3: time is '1,000', which could be thousands"),
        ("time,gear\n0,1.5\n", ":2: gear is 1.5; it takes whole numbers"),
        ("time,gear\n0,7\n", ":2: gear is 7, outside -1 to 6"),
        ("time,brake\n2,0\n1,0\n", ":3: time goes back"),
        ("time,brake\n1.7e9,0\n", ":2: time is 1.7e+09"),
        ("time,brake,Brake\n0,0,0\n", ":1: there are two columns"),
        ("time,brake\n", ":1: no rows"),
        ("t,brake\n0,0\n", ":1: no header with a column 'time'"),
    ],
)
def test_a_bad_file_is_refused_by_line_and_the_old_output_survives(tmp_path, text, message):
    (inputs := tmp_path / "in.csv").write_text(text)
    (output := tmp_path / "out.csv").write_text("earlier")
    assert f"{inputs}{message}" in refusal("batch", "--inputs", inputs, "--csv", output)
    assert output.read_text() == "earlier"


def test_no_output_overwrites_an_input(tmp_path):
    (inputs := tmp_path / "in.csv").write_text(CLEAN)
    (car := tmp_path / "car.yaml").write_text("extends: roadster\n")
    (tmp_path / "link").symlink_to(inputs)
    for output in (tmp_path / "link", car):
        assert "is an input" in refusal(
            "batch", "--inputs", inputs, "--vehicle", car, "--csv", output
        )
    assert inputs.read_text() == CLEAN and car.read_text() == "extends: roadster\n"


def test_a_full_disk_fails_the_run():
    result = trackrod("batch", "--csv", "/dev/full")
    assert result.returncode == 1 and "No space left" in result.stderr


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("batch --vehcle x", "did you mean --vehicle?"),
        ("batch --vehicle raodster", "did you mean 'roadster'?"),
        ("batch --rate 50", "--rate: rate is 50, outside 100 to 10000 Hz"),
        ("batch --duration soon", "--duration is 'soon'"),
        ("batch --hold-speed", "needs --speed"),
        ("batch --set mass", "KEY=VALUE"),
        ("batch --set mass=1", "did you mean 'vehicle.body.mass'?"),
        ("batch --inputs /nowhere.csv", "/nowhere.csv: No such file"),
        ("run /nowhere.yaml", "/nowhere.yaml: No such file"),
        ("bacth", "did you mean 'batch'?"),
    ],
)
def test_bad_usage(arguments, message):
    assert message in refusal(*arguments.split())


@pytest.mark.parametrize("vehicle", ["roadster", "sedan", "ev"])
@pytest.mark.parametrize("torque", [-1e5, 5000, 1e5])
def test_added_wheel_torque_has_a_top_speed(vehicle, torque):
    inputs = f"time,wheel_torque_rl\n0,{torque}\n15,{torque}\n"
    run = batch("--vehicle", vehicle, "--speed", 20, "--rate", 100, inputs=inputs)
    assert max(map(abs, run["wheel_speed.rl"])) * 0.3 < 1.1 * 150
