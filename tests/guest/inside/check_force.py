"""From the car to the wheel's motor. The `plug` fixture checks every effect that is uploaded."""

import math
import signal

import pytest
from driving import corner, force_ends, strong_force
from pytest import approx
from waiting import PATIENCE, until


def test_the_rim_pulls_against_the_turn_and_centres_when_released(car, wheel, model, figure):
    friction = model["base"]["friction"]
    corner(car, wheel, -45)
    turned = car.until(lambda now: now.angular_velocity[2] < -0.1 and now.steer_torque > 0)
    car.until(lambda now: now.time > turned.time + 2)  # the force fades in

    def both():
        return car.state(), wheel.state().torque

    def agree(pair):
        return pair[1] > 3 * friction and pair[1] == approx(pair[0].feedback_torque, rel=0.05)

    state, torque = until(both, agree)
    figure(f"45° right at {state.speed:.1f} m/s: {torque:.2f} N·m to the left")
    assert wheel.state().autocenter == 0

    # Without force the rim stays where it is left, so what centres it is the car.
    car.must("disarm")
    wheel.until(lambda now: now.torque == 0)
    wheel.tell("release")
    car.throughout(0.3, lambda now: wheel.state().angle == approx(math.radians(-45)))
    car.must("arm")

    def centred(now):
        return abs(now.steer) < math.radians(10)

    car.until(lambda now: centred(now) and wheel.state().rate == 0)
    car.throughout(1, lambda now: centred(now) and now.speed > 5)
    figure(f"released at -45°: the rim rests at {math.degrees(wheel.state().angle):.1f}°")

    wheel.hold(45)
    wheel.until(lambda now: now.torque < -3 * friction)
    assert len(wheel.uploads()) > 10


def test_the_soft_lock_comes_before_the_end_stop_and_at_the_cars_lock(car, wheel, model, figure):
    reach, peak = model["base"]["rotation_deg"] / 2, model["base"]["peak_torque"]
    car.must("set", values={"feedback.gain": 0, "vehicle.steering.lock_deg": reach + 30})
    strong_force(car, wheel)
    torque = wheel.until(lambda now: now.torque > 0.9 * peak).torque
    figure(f"soft lock, 1° before the end stop: {torque:.2f} N·m")
    wheel.hold(30 - reach)
    car.until(steer=approx(math.radians(30 - reach), abs=0.001), feedback_torque=0)
    wheel.until(lambda now: now.torque == 0)
    car.throughout(0.3, lambda now: wheel.state().torque == 0)

    car.must("set", key="vehicle.steering.lock_deg", value=180)
    wheel.hold(175)
    car.until(steer=approx(math.radians(175), abs=0.001), feedback_torque=0)
    wheel.hold(200)
    wheel.until(lambda now: now.torque < -0.9 * peak)


def test_estop_cuts_the_force_and_only_arm_restores_it(car, wheel, figure):
    for arm in lambda: wheel.click("arm"), lambda: car.must("arm"):
        torque = strong_force(car, wheel)
        lasted = force_ends(wheel, lambda: car.must("estop"))
        figure(f"estop: {torque:.2f} N·m ended after {lasted:.0f} ms")
        cut = wheel.state().last_forced
        wheel.pedal("brake", 0)
        car.until(brake=0)
        wheel.pedal("brake", 1)
        car.until(brake=1)
        for command in "pause", "resume", "reset", "disarm":
            car.must(command)
        car.throughout(0.5, lambda now: now.feedback_torque == 0)
        car.status(safety="fault", fault="estop")
        assert wheel.state().last_forced == cut
        arm()
        wheel.until(lambda now: now.torque > 0.2)


@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL", "SIGSTOP"])
def test_the_force_ends_after(name, car, wheel, figure):
    torque = strong_force(car, wheel)
    lasted = force_ends(wheel, lambda: car.process.send_signal(signal.Signals[name]))
    figure(f"{name}: {torque:.2f} N·m ended after {lasted:.0f} ms")
    if name == "SIGSTOP":
        # The effect is still there: it has run out.
        assert wheel.until(lambda now: now.playing == 0).loaded == 1
        car.process.send_signal(signal.SIGCONT)
        wheel.until(lambda now: now.torque > 0.2)
        return
    assert car.process.wait(PATIENCE) == (0 if name == "SIGTERM" else -signal.SIGKILL)
    assert wheel.until(lambda now: now.loaded == 0).torque == 0
    if name == "SIGTERM":
        assert wheel.uploads()[-1].level == 0
