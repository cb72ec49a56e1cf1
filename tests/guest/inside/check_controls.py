"""From the wheel's controls, through evdev, to the car."""

import math
import os
import signal
import struct

from pytest import approx

EV_SYN, SYN_DROPPED = 0, 3


def test_throttle_moves_the_car_and_the_brake_stops_it(car, wheel, figure):
    car.throughout(0.3, lambda now: now.speed < 0.05 and now.throttle == 0)
    wheel.pedal("throttle", 0.5)
    car.until(throttle=approx(0.5, abs=0.01), brake=0)
    wheel.pedal("throttle", 1)
    pressed = car.until(throttle=1)
    moving = car.until(lambda now: now.velocity[0] > 5)
    figure(f"full throttle: {moving.speed:.1f} m/s after {moving.time - pressed.time:.1f} s")
    wheel.pedal("throttle", 0)
    wheel.pedal("brake", 1)
    car.until(lambda now: now.speed < 0.05, throttle=0, brake=1)
    wheel.button("handbrake", True)
    car.until(handbrake=1)


def test_a_pedal_takes_over_from_the_autopilot(wheel, start):
    car = start("--autopilot", "--track", "club")
    car.until(lambda now: now.speed > 2)
    wheel.hold(30)
    car.throughout(0.3, lambda now: wheel.state().torque == 0)
    car.status(owner="autopilot", safety="waiting")
    wheel.pedal("brake", 1)
    car.status(owner="wheel", safety="armed")
    car.until(lambda now: now.speed < 0.05, steer=approx(math.radians(30), abs=0.001))


def test_axes_that_read_zero_and_never_reported_do_nothing(plug, model, start):
    def untouched(now):
        return now.throttle == now.brake == 0 and now.speed < 0.05

    wheel = plug(model)
    car = start()
    car.throughout(1.2, lambda now: untouched(now) and now.steer == 0)
    wheel.hold(20)
    car.until(lambda now: now.steer > 0.3)
    car.throughout(0.3, untouched)
    car.status(owner="wheel", safety="waiting")
    wheel.pedal("throttle", 0.5)
    car.until(throttle=approx(0.5, abs=0.01), brake=0)


def test_the_car_has_the_angle_of_the_rim(car, wheel, model, figure):
    steer = model["axes"]["steer"]["range"]
    count = math.radians(model["base"]["rotation_deg"]) / (steer[1] - steer[0])
    errors = []
    for degrees in 90, 360, -1, -200:
        wheel.hold(degrees)
        angle = math.radians(degrees)
        errors.append(abs(car.until(steer=approx(angle, abs=count)).steer - angle))
    figure(f"rim angle: at most {math.degrees(max(errors)):.4f}° off")


def test_the_kernel_hides_no_small_movement(plug, model, start):
    model["axes"]["steer"]["fuzz"] = 255  # what a generic HID joystick gets: it hides ±1.7°
    wheel = plug(model)
    wheel.wake()
    car = start()
    for degrees in 0.5, 1:
        wheel.hold(degrees)
        car.until(steer=approx(math.radians(degrees), abs=0.001))


def test_paddles_and_lever_choose_the_gear(car, wheel, model):
    for gear in map(int, model["lever"]):
        wheel.lever(gear)
        car.until(gear=gear)
    wheel.lever(0)
    car.until(gear=0)
    for paddle, gear in ("shift_up", 1), ("shift_up", 2), ("shift_down", 1), ("shift_down", 0):
        wheel.click(paddle)
        car.until(gear=gear)


def test_dropping_the_clutch_stalls_and_the_starter_starts(car, wheel):
    wheel.pedal("brake", 1)
    wheel.pedal("clutch", 1)
    wheel.lever(4)
    car.until(gear=4, clutch=1)
    car.throughout(0.5, lambda now: now.engine_running)
    wheel.pedal("clutch", 0)
    car.until(lambda now: now.engine_rpm < 10, engine_running=False)
    wheel.pedal("clutch", 1)
    car.throughout(0.5, lambda now: not now.engine_running)
    wheel.button("starter", True)
    car.until(engine_running=True)


def test_the_pause_and_reset_buttons(car, wheel):
    home = car.state()
    wheel.pedal("throttle", 1)
    car.until(lambda now: math.dist(now.position, home.position) > 1)
    wheel.pedal("throttle", 0)
    wheel.click("pause")
    paused = car.until(paused=True)
    assert car.state().tick == paused.tick
    wheel.click("pause")
    car.until(lambda now: now.tick > paused.tick, paused=False)
    wheel.click("reset")
    back = car.until(epoch=home.epoch + 1)
    assert math.dist(back.position, home.position) < 0.1


def test_unplugging_lifts_the_throttle_and_plugging_in_again_works(car, wheel, plug, model):
    wheel.pedal("throttle", 1)
    car.until(lambda now: now.speed > 1, throttle=1)
    wheel.unplug()
    assert car.until(wheel_connected=False).throttle == 0
    again = plug(model)
    car.status(wheel_connected=True, force_ready=True)
    car.throughout(0.3, lambda now: now.throttle == 0)
    again.wake()
    again.pedal("throttle", 0.5)
    again.hold(-60)
    car.until(lambda now: now.speed > 5, throttle=approx(0.5, abs=0.01))
    again.until(lambda now: now.torque > 0.2)


def test_what_the_kernel_dropped_is_recovered(car, wheel):
    wheel.pedal("throttle", 1)
    wheel.lever(1)
    car.until(throttle=1, gear=1)
    witness = os.open(wheel.node, os.O_RDONLY | os.O_NONBLOCK)
    car.process.send_signal(signal.SIGSTOP)
    os.waitpid(car.process.pid, os.WUNTRACED)
    wheel.pedal("throttle", 0)
    wheel.lever(2)
    for i in range(300):
        wheel.move("hat_x", i % 2)
    # Another reader, as far behind as the daemon, shows that the changes above are lost.
    first = struct.unpack("llHHi", os.read(witness, struct.calcsize("llHHi")))
    os.close(witness)
    assert first[2:4] == (EV_SYN, SYN_DROPPED)
    car.process.send_signal(signal.SIGCONT)
    car.until(throttle=0, gear=2)
    wheel.pedal("brake", 1)
    car.until(brake=1)
