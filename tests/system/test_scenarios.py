"""Scenario files: their steps, faults, metrics and expectations, and the reports."""

import json
import math
import xml.etree.ElementTree as xml
from html.parser import HTMLParser

import pytest
from harness import batch, refusal, trackrod


@pytest.fixture
def scenario(tmp_path):
    def write(text, name="test.yaml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return write


def outcome(*arguments):
    result = trackrod("batch", "--json", "-", *arguments)
    report = json.loads(result.stdout)
    assert result.returncode == (0 if report["verdict"] == "pass" else 1)
    return report["runs"][0]


def test_steps_wait_for_their_time_their_condition_and_each_other(scenario):
    run = batch(
        scenario(
            """
            steps:
              - {at: 1, throttle: 0.8, over: 2}
              - {when: speed > 10, throttle: 0, brake: 0.5}
              - {after: 0.5, steer: 0.25}
              - {when: speed < 0.01, end: true}
            """
        )
    )
    assert run["throttle"][1000] == 0
    assert run["throttle"][2000] == pytest.approx(0.4)
    assert run["throttle"][3000] == pytest.approx(0.8)
    fast = next(i for i, speed in enumerate(run["speed"]) if speed > 10)
    assert run["brake"].index(0.5) == fast + 1
    assert run["steer"].index(0.25) == fast + 501
    assert run["speed"][-2] < 0.01 <= run["speed"][-3]


def test_steps_override_the_autopilot_until_released(scenario):
    text = "autopilot: true\nduration: 20\nsteps: [{at: 8, brake: 1}, {at: 12, release: true}]"
    run = batch(scenario(text))
    assert run["speed"][8000] > 10 and run["speed"][12000] < 0.1 and run["speed"][-1] > 10


def test_a_held_speed_takes_the_pedals_back(scenario):
    text = "duration: 15\nsteps: [{brake: 1}, {at: 1, hold_speed: 12}]"
    assert outcome(scenario(text))["metrics"]["end_speed"] == pytest.approx(12, abs=0.1)


def test_a_scenario_as_people_type_it(scenario):
    run = batch(scenario("\ufeffDuration: 1\r\nSteps:\r\n  - At: 0.5\r\n    Handbrake: On\r\n"))
    assert run["handbrake"] == [0] * 500 + [1] * 501


def test_the_car_starts_where_and_as_fast_as_it_is_told(scenario):
    text = "duration: 2\nstart: {x: 5, y: -3, yaw_deg: 30, speed: 10, hold_speed: true}"
    metrics = outcome(scenario(text))["metrics"]
    assert metrics["end_x"] == pytest.approx(5 + 20 * math.cos(math.radians(30)), abs=0.1)
    assert metrics["end_y"] == pytest.approx(-3 + 20 * math.sin(math.radians(30)), abs=0.1)


def test_a_faulted_signal_stands_beside_its_true_value(scenario):
    path = scenario(
        """
        duration: 3
        start: {speed: 20, hold_speed: true}
        faults:
          - {kind: bias, signal: speed, value: 5, at: 1, duration: 1}
        expect:
          - always: true.speed < 21
          - eventually: speed > 24
        """
    )
    run = batch(path)
    errors = [round(told - true, 3) for told, true in zip(run["speed"], run["true.speed"])]
    assert errors == [0] * 1000 + [5] * 1000 + [0] * 1001


def test_metrics_of_a_ramp_are_those_of_the_formulas(scenario):
    path = scenario(
        """
        duration: 4
        steps: [{steer: -2, over: 4}]
        metrics:
          - {name: least, min: steer}
          - {name: most, max: abs(steer)}
          - {name: average, mean: steer}
          - {name: root, rms: steer}
          - {name: half_way, first: time, when: steer <= -1}
          - {name: before, last: steer, when: time <= 1}
          - {name: absent, max: speed, when: time > 9}
        """
    )
    metrics = outcome(path)["metrics"]
    wanted = {"least": -2, "most": 2, "average": -1, "root": 2 / 3**0.5, "half_way": 2}
    assert {name: metrics[name] for name in wanted} == pytest.approx(wanted, abs=2e-3)
    assert metrics["before"] == pytest.approx(-0.5) and metrics["absent"] is None


@pytest.mark.parametrize(
    "text, passes",
    [
        ("expect: [always: brake < 0.5]", False),
        ("expect: [{always: brake < 0.5, to: 0.9}]", True),
        ("expect: [{always: brake == 0.6, when: brake_light == true}]", True),
        ("expect: [never: brake > 0.5]", False),
        ("expect: [never: brake > 0.7]", True),
        ("expect: [eventually: brake > 0.7]", False),
        ("expect: [eventually: brake>0.7 or owner = remote and time>1]", True),
        ("expect: [eventually: brake > 0.5 and time < 0.5]", False),
        ("expect: [finally: end_time == 2]", True),
        ("expect: [finally: brake != 0.6]", False),
        ("expect: [{never: speed > 1, from: 5}]", False),  # it never applied
        ("faults: [{kind: grip, value: 0.5, at: 3}]", False),  # nor did this
        ("metrics: [{name: m, max: speed, when: time > 9}]\nexpect: [finally: m != 1]", False),
    ],
)
def test_expectations(scenario, text, passes):
    run = outcome(scenario(f"duration: 2\nsteps: [{{at: 1, brake: 0.6}}]\n{text}"))
    assert run["verdict"] == ("pass" if passes else "fail")


def test_a_step_that_never_comes_fails_the_run(scenario):
    run = outcome(scenario("duration: 1\nsteps:\n- {at: 0.5, brake: 1}\n- {when: speed > 5}"))
    assert run["verdict"] == "fail" and "test.yaml:4" in run["checks"][0]["detail"]


def test_another_vehicle_keeps_what_the_scenario_says_about_it(scenario):
    path = scenario("vehicle: roadster\nvehicle.body.mass: 2000\nduration: 0.1")
    run = batch(path, "--vehicle", "sedan")
    assert sum(run[f"tyre_fz.{wheel}"][-1] for wheel in ("fl", "fr", "rl", "rr")) == pytest.approx(
        2000 * 9.81, rel=1e-3
    )
    assert outcome(path, "--vehicle", "sedan")["vehicle"] == "sedan"


def test_a_scenario_with_faults_and_restarts_replays_bit_for_bit(scenario, tmp_path):
    path = scenario(
        """
        extends: sine-with-dwell
        duration: 12
        faults: [{kind: noise, input: steer, value: 0.01, seed: 7}]
        steps: [{at: 6, fault: {kind: puncture, wheel: rl}}]
        """
    )
    run = outcome(path, "--record", tmp_path / "run.mcap")
    assert run["checks"][0]["what"] == "the manoeuvre is completed" and run["verdict"] == "fail"
    assert (
        "12000 ticks, all the same" in trackrod("replay", tmp_path / "run.mcap", "--verify").stdout
    )


@pytest.mark.parametrize(
    "text, cause",
    [
        ("steps:\n- {at: 1}\n- {at: 2, throtle: 1}", "did you mean 'throttle'"),
        ("steps:\n- {at: 1}\n- {when: sped > 1}", "did you mean 'speed'"),
        ("steps:\n- {at: 1}\n- {when: speed > 80 km/h}", "without the unit"),
        ("steps:\n- at: 1\n  at: 2", "twice"),
        ("\n\nsteps: {at: 1}", "must be a list"),
        ("expect:\n\n- finally: stopping_distanse < 4", "The metrics are end_time"),
        ("expect:\n\n- {always: speed > 1, never: speed > 2}", "exactly one"),
        ("expect:\n\n- always: speed > 1,5", "decimal point"),
        ("faults:\n\n- {kind: bias, signal: speed}", "needs a `value`"),
        ("metrics:\n\n- {name: speed, max: speed}", "already"),
        ("\n\nplot: [sped]", "did you mean 'speed'"),
        ("extends: braking\n\nstart: {speed: 3}", "manoeuvre.speed"),
    ],
)
def test_a_bad_scenario_names_its_line(scenario, text, cause):
    path = scenario(text)
    message = refusal("batch", path)
    assert f"{path}:3: " in message and cause in message
    assert refusal("check", path) == message


def test_a_report_never_replaces_an_input(scenario, tmp_path):
    inputs = scenario("time,brake\n0,0\n1,1\n", "inputs.csv")
    path = scenario("inputs: inputs.csv")
    assert "is an input" in refusal("batch", path, "--table", inputs)
    assert "does not look like one" in refusal("batch", "--json", path)
    assert "both write" in refusal("batch", "--json", "-", "--csv", "-")
    assert inputs.read_text().startswith("time") and path.read_text().startswith("inputs")


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data


def test_the_reports_agree_and_keep_users_text_as_text(scenario, tmp_path):
    about = "<script>alert('&')</script>"
    bad = scenario(f'about: "{about}"\nduration: 1\nexpect: [always: speed > 1]', "=a<b>.yaml")
    reports = {kind: tmp_path / f"report.{kind}" for kind in ("json", "junit", "html", "table")}
    options = [word for kind, path in reports.items() for word in (f"--{kind}", path)]
    result = trackrod("batch", "braking", bad.name, *options, cwd=tmp_path)
    assert result.returncode == 1 and "1 of 2 runs passed" in result.stdout

    runs = json.loads(reports["json"].read_text())["runs"]
    assert [run["verdict"] for run in runs] == ["pass", "fail"]
    suite = xml.parse(reports["junit"]).find("testsuite")
    assert (suite.get("tests"), suite.get("failures"), suite.get("errors")) == ("2", "1", "0")
    assert suite[1].get("name").startswith(bad.name) and suite[0].find("failure") is None
    assert "always speed > 1: at 0 s" in suite[1].find("failure").get("message")
    assert "\n2,'=a<b>.yaml,fail" in reports["table"].read_text()

    page = Page(reports["html"].read_text())
    assert about in page.text and f"{runs[0]['metrics']['stopping_distance']:.5g}" in page.text
    assert [tag for tag, _ in page.tags].count("svg") == 8
    assert not [tag for tag, keys in page.tags if tag in ("script", "link") or "src" in keys]


def test_a_pedal_ramp_sets_out_from_where_the_other_driver_has_it(scenario):
    file = scenario("steps: [{at: 1, throttle: 0, over: 2}]")
    run = batch(file, inputs="time,throttle\n0,0.8\n3,0.8\n")
    assert run["throttle"][2000] == pytest.approx(0.4, abs=0.01)


def test_a_steps_fault_that_never_comes_fails_the_run(scenario):
    fault = "{kind: stuck, signal: speed, value: 0, at: 5}"
    assert (
        outcome(scenario(f"duration: 2\nsteps: [{{at: 1, fault: {fault}}}]"))["verdict"] == "fail"
    )


def test_a_stop_from_the_wrong_speed_or_sideways_fails(scenario):
    assert outcome("braking", "--track", "rolling-road")["verdict"] == "fail"
    split = "faults: [{kind: grip, wheel: fl, value: 0.2}, {kind: grip, wheel: rl, value: 0.2}]"
    bare = "vehicle.assists: {abs.enabled: false, stability.enabled: false}"
    run = outcome(scenario(f"extends: braking\n{split}\n{bare}"), "--speed", 10)
    assert run["metrics"]["heading_change"] > 90 and run["verdict"] == "fail"
