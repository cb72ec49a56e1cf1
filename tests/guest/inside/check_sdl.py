"""Wheels and gamepads through SDL, where no udevd announces them."""

import math
import os
import signal
from pathlib import Path

from driving import drive_with_gamepad, force_ends, strong_force
from pytest import approx

# SDL numbers a device's axes and buttons without gaps.
SDL_WHEEL = """devices:
  wheel: {backend: sdl, usb_id: "046d:c24f", drive: geared, peak_torque_nm: 2.1, steer: axis0,
    throttle: -axis2, brake: -axis3, handbrake: button2, pause: button9, headlights: hat0y-,
    indicator_left: hat0x-}"""


def test_a_wheel_through_sdl(wheel, plug, model, start, figure):
    car = start(rig=SDL_WHEEL)
    assert "libSDL2" in Path(f"/proc/{car.process.pid}/maps").read_text()
    car.throughout(0.2, lambda now: now.throttle == now.brake == 0)
    seen = []
    for value, travel in (191, 0.25), (128, 0.5), (0, 1), (255, 0):
        wheel.move("throttle", value)
        seen.append(f"{car.until(throttle=approx(travel, abs=0.01)).throttle:.3f}")
    figure(f"SDL: throttle at 191, 128, 0 and 255 is {', '.join(seen)}")
    for degrees in 90, -30:
        wheel.hold(degrees)
        car.until(steer=approx(math.radians(degrees), abs=0.001))
    wheel.button("handbrake", True)
    car.until(handbrake=1)
    for paused in True, False:
        wheel.click("pause")
        car.until(paused=paused)
    wheel.move("hat_y", -1)
    car.until(headlights=1)
    wheel.move("hat_y", 0)
    # A tap that is over before the daemon looks still counts.
    car.process.send_signal(signal.SIGSTOP)
    os.waitpid(car.process.pid, os.WUNTRACED)
    for value in -1, 0:
        wheel.move("hat_y", value)
    car.process.send_signal(signal.SIGCONT)
    car.until(headlights=2)

    strong_force(car, wheel)  # to the left, at the right-hand lock
    car.uses(plug("gamepad"))
    wheel.hold(449)
    wheel.until(lambda now: now.torque < -1)
    wheel.unplug()
    car.until(wheel_connected=False, throttle=0)
    again = plug(model)
    car.uses(again)
    again.wake()
    torque = strong_force(car, again)
    lasted = force_ends(again, lambda: car.process.send_signal(signal.SIGSTOP))
    figure(f"SDL: {torque:.2f} N·m ended {lasted:.0f} ms after SIGSTOP")


def test_a_gamepad_needs_no_configuration(plug, start, figure):
    pad = plug("gamepad")
    car = start()
    car.throughout(0.2, lambda now: now.throttle == now.brake == now.steer == 0)
    pad.pedal("brake", 0.5)
    car.until(brake=approx(0.5, abs=0.03), throttle=0)
    pad.move("left_x", -32768)
    lock = car.must("get", key="vehicle.steering.lock_deg")["value"]
    parked = car.until(steer=approx(math.radians(lock), rel=0.001)).steer
    pad.move("left_x", 0)
    car.until(steer=0)
    assert pad.state().rumble == 0
    pad.pedal("brake", 0)
    pad.pedal("throttle", 1)
    car.until(lambda now: now.speed > 18, throttle=1)
    pad.pedal("throttle", 0.3)
    pad.move("left_x", 32767)
    turned = car.until(lambda now: now.steer < 0)
    fast = car.until(lambda now: now.time > turned.time + 0.5)
    assert 0 < -fast.steer < parked / 2
    pad.button("handbrake", True)  # the rear tyres slide
    rumble = pad.until(lambda now: now.rumble > 0.2).rumble
    car.process.send_signal(signal.SIGSTOP)
    pad.until(lambda now: now.rumble == 0)
    figure(
        f"gamepad: full stick is {math.degrees(parked):.0f}° parked and "
        f"{math.degrees(-fast.steer):.0f}° at {fast.speed:.0f} m/s; rumble {rumble:.2f} in a slide"
    )


def test_gamepads_that_are_plugged_in_later(plug, start):
    assert not Path("/run/udev/control").exists()
    car = start(ready=False)
    first = plug("gamepad")
    drive_with_gamepad(car, first)
    second = plug("gamepad")
    car.uses(second)
    first.pedal("brake", 1)
    car.until(brake=1)
    first.unplug()
    car.until(brake=0, throttle=0)
    drive_with_gamepad(car, second)
