"""Rigs of several devices, which come and go."""

import math
import os
import signal

from driving import MOZA, PEDALS, corner, force_ends, strong_force
from machine import shell
from pytest import approx
from virtual import describe
from waiting import PATIENCE, until, watch_opens


def test_a_g920_gets_no_more_commands_than_it_can_take(plug, start, figure):
    wheel = plug("logitech-g920")
    wheel.wake()
    car = start()
    corner(car, wheel, -45)
    before = wheel.until(lambda now: now.torque > 0.3 and now.drag > 0)
    car.throughout(3, lambda now: now.speed > 5)
    after = wheel.state()
    rate = (after.commands - before.commands) / (after.now - before.now)
    figure(f"G920: {rate:.0f} commands a second; its damper gives {before.drag:.3f} N·m·s/rad")
    assert 0 < rate <= wheel.description["most_commands"]
    car.process.send_signal(signal.SIGSTOP)
    assert wheel.until(lambda now: now.playing == 0).loaded == 2


def test_a_moza_has_neither_throttle_nor_force_until_they_are_confirmed(plug, start):
    base, pedals = plug("moza-r5"), plug("buttonless-pedals")
    base.wake()
    car = start()
    car.device("Moza R5", "unconfirmed", "throttle", "no force until")
    car.device(pedals.description["name"], "not used", "trackrod calibrate")
    car.must("arm")
    for device in base, pedals:
        for name, axis in device.description["axes"].items():
            if "rest" in axis:
                device.pedal(name, 1)
    base.hold(-449)  # in the soft lock
    car.until(lambda now: now.steer < -7.8)
    car.throughout(1, lambda now: now.throttle == 0 and now.feedback_torque == 0)
    assert base.state().most_torque == 0


def small_reversal(car, base):
    """Returns the degrees by which the car's rim follows a reversal of 0.1° at the centre."""
    seen = []
    for degrees in 0.1, 0:
        base.hold(degrees)
        seen.append(car.until(steer=approx(math.radians(degrees), abs=math.radians(0.02))).steer)
    return math.degrees(seen[0] - seen[1])


def test_a_base_comes_back_on_another_node_with_its_other_product_id(plug, start, figure):
    base, pedals = plug("moza-r5"), plug("buttonless-pedals")
    base.wake()
    car = start(rig=f"devices:\n{MOZA}\n{PEDALS}")
    car.uses(pedals)
    first = small_reversal(car, base)
    base.pedal("throttle", 1)
    torque = strong_force(car, base, pedals)
    assert car.state().throttle == 0
    pedals.pedal("brake", 0)
    pedals.pedal("throttle", 0.5)
    car.until(throttle=approx(0.5, abs=0.01), brake=0)

    base.unplug()
    car.device("devices.wheel is not attached")
    car.until(throttle=0)
    car.throughout(0.3, lambda now: now.throttle == 0 and now.feedback_torque == 0)
    plug("mouse")  # takes the old node
    model = describe("moza-r5")
    model["id"][2] = model["other_product"]
    # It is found already deep in the soft lock, where the full force is wanted at once.
    car.process.send_signal(signal.SIGSTOP)
    again = plug(model)
    again.hold(-449)
    car.process.send_signal(signal.SIGCONT)
    assert again.node != base.node
    assert again.until(lambda now: now.torque > torque).most_torque <= 5
    levels = [upload.level / 32767 * model["base"]["peak_torque"] for upload in again.uploads()]
    assert 0 < next(filter(None, levels)) < 0.1  # the slew limit alone would allow 0.5 N·m
    second = small_reversal(car, again)
    assert car.state().throttle == 0  # the foot has not lifted
    pedals.pedal("throttle", 0)
    pedals.pedal("clutch", 1)
    car.until(clutch=1)
    pedals.pedal("throttle", 1)
    car.until(throttle=1)
    figure(f"Moza: {torque:.2f} N·m; 0.1° shows as {first:.3f}°, and {second:.3f}° once replugged")


def test_pedals_that_come_back_under_a_foot_leave_the_throttle_shut(plug, start):
    base, pedals = plug("moza-r5"), plug("buttonless-pedals")
    car = start(rig=f"devices:\n{MOZA}\n{PEDALS}")
    car.uses(pedals)
    pedals.pedal("throttle", 1)
    car.until(throttle=1)
    pedals.unplug()
    car.until(throttle=0)
    base.hold(30)
    car.until(steer=approx(math.radians(30), abs=0.001))
    plug("mouse")
    again = plug("buttonless-pedals")
    assert again.node != pedals.node
    car.uses(again)
    car.throughout(0.1, lambda now: now.throttle == 0)
    again.pedal("throttle", 1)  # its first report
    again.pedal("brake", 1)
    car.until(brake=1)
    car.throughout(0.3, lambda now: now.throttle == 0)
    again.pedal("throttle", 0)
    again.pedal("throttle", 0.5)
    car.until(throttle=approx(0.5, abs=0.01))


def test_a_reversed_motor_trips_the_runaway_guard(plug, start, figure):
    model = describe("moza-r5")
    model["base"]["reversed"] = True
    base, pedals = plug(model), plug("buttonless-pedals")
    base.wake()
    car = start(rig=f"devices:\n{MOZA}\n{PEDALS}")
    car.uses(pedals)
    pedals.pedal("throttle", 0.7)
    car.until(lambda now: now.speed > 10)
    pedals.pedal("throttle", 0.15)
    base.hold(-20)
    base.until(lambda now: now.torque < -0.5)  # into the turn
    base.tell("release")
    car.status(safety="fault", fault="runaway")
    cut = base.until(lambda now: now.torque == 0)
    figure(
        f"reversed motor: cut by {math.degrees(cut.angle):.0f}°, at most {cut.most_torque:.1f} N·m"
    )
    car.throughout(0.3, lambda now: base.state().last_forced == cut.last_forced)


def test_a_keyboard_is_opened_only_if_the_rig_names_it(plug, start):
    keyboard, mouse, pad = plug("keyboard"), plug("gaming-keyboard"), plug("gamepad")
    opens = watch_opens(keyboard.node, mouse.node)
    car = start()
    car.uses(pad)
    keyboard.button("up", True)
    car.throughout(0.3, lambda now: now.throttle == 0)
    keyboard.button("up", False)
    car.process.terminate()
    assert car.process.wait(PATIENCE) == 0
    assert not opens()

    pad.unplug()
    car = start(rig="devices: {buttons: {extends: keyboard, device_name: Desk}}", ready=False)
    car.uses(keyboard)
    assert opens() == {keyboard.node}
    keyboard.button("up", True)
    keyboard.button("left", True)
    car.until(lambda now: now.speed > 2 and now.angular_velocity[2] > 0.1, throttle=1)
    keyboard.button("up", False)
    keyboard.button("left", False)
    keyboard.button("down", True)
    car.until(throttle=0, brake=1, steer=0)


def test_a_stop_on_its_own_device_and_the_loss_of_that(wheel, plug, start, figure):
    car = start(rig="devices: {buttons: {device_name: Stop box, estop: BTN_0}}")
    assert "not attached" in car.ask("arm")["error"]
    box = plug("stop-button")
    car.uses(box)
    strong_force(car, wheel)
    pressed = force_ends(wheel, lambda: box.button("estop", True))
    car.status(safety="fault", fault="estop")
    assert "pressed" in car.ask("arm")["error"]
    box.button("estop", False)
    until(lambda: car.ask("arm")["ok"])
    strong_force(car, wheel)
    lost = force_ends(wheel, box.unplug)
    car.status(safety="fault", fault="stop_lost")
    assert "not attached" in car.ask("arm")["error"]
    car.uses(plug("stop-button"))
    car.throughout(0.3, lambda now: wheel.state().torque == 0)
    until(lambda: car.ask("arm")["ok"])
    wheel.until(lambda now: now.torque > 0.2)
    figure(f"stop box: force ended {pressed:.0f} ms after a press, {lost:.0f} ms after its loss")


def waits_for_uinput(pid):
    # Threads may end meanwhile, which cat forgives.
    return "uinput" in shell(f"cat /proc/{pid}/task/*/stack 2>/dev/null || true")


def test_a_stalled_device_holds_up_nothing_else(plug, start, figure):
    stalled, other, pedals = plug("logitech-g920"), plug("logitech-g29"), plug("buttonless-pedals")
    car = start(rig=f"devices:\n  wheel: {{extends: logitech-g920}}\n{PEDALS}")
    for device in stalled, other, pedals:
        car.uses(device)
    other.until(lambda now: now.loaded == 1)
    stalled.wake()
    strong_force(car, stalled, pedals)
    os.kill(stalled.process.pid, signal.SIGSTOP)
    try:
        car.must("disarm")  # so that there is something to write
        until(lambda: waits_for_uinput(car.process.pid))
        began = car.state()
        pedals.pedal("brake", 0)
        pedals.pedal("throttle", 1)
        moving = car.until(lambda now: now.speed > 1)
        car.process.terminate()
        other.until(lambda now: now.loaded == 0)
        until(lambda: "a device does not respond" in car.log.read_text())
        # The kernel holds that one thread until the device answers, or for 30 s.
        assert waits_for_uinput(car.process.pid)
    finally:
        os.kill(stalled.process.pid, signal.SIGCONT)
    assert car.process.wait(PATIENCE) == 1
    figure(f"stalled wheel: {moving.tick - began.tick} ticks and a shutdown within one call to it")


def test_release_reaches_every_wheel_beside_a_stalled_one(plug, spawn):
    wheels = [plug(name) for name in ("logitech-g29", "logitech-g920", "logitech-g29")]
    for wheel in wheels:
        wheel.tell("strand", 1)
    os.kill(wheels[1].process.pid, signal.SIGSTOP)
    release = spawn("release")
    until(lambda: waits_for_uinput(release.pid))
    for wheel in wheels[::2]:
        wheel.until(lambda now: now.torque == 0)
    assert waits_for_uinput(release.pid)
    os.kill(wheels[1].process.pid, signal.SIGCONT)
    wheels[1].until(lambda now: now.torque == 0)
