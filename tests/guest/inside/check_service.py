"""The unit, udev rules and user that `cmake --install` gives, under systemd."""

import ctypes
import grp
import os
import pwd
import re
import signal
import socket
import subprocess
from pathlib import Path

import pytest
from driving import MOZA, PEDALS, drive_with_gamepad, force_ends, strong_force
from machine import NOBODY, shell
from virtual import describe
from waiting import until

RIG = Path("/etc/trackrod/rig.yaml")
PTRACE_SEIZE, PTRACE_INTERRUPT, WAIT_FOR_THREADS = 0x4206, 0x4207, 0x40000000


pytestmark = pytest.mark.usefixtures("installed")


def unit():
    text = shell("systemctl show -p MainPID,NRestarts,ActiveState,ExecMainStatus trackrod")
    return dict(line.split("=") for line in text.splitlines())


def write_rig(text):
    RIG.parent.mkdir(exist_ok=True)
    RIG.write_text(f"version: 1\n{text}\n")


def tick_thread(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return next(int(task.name) for task in tasks if (task / "comm").read_text() == "tick\n")


def run_as(command, user, groups):
    return subprocess.run(command, user=user, group=user, extra_groups=groups, capture_output=True)


@pytest.fixture
def journal(plug):
    yield
    shell("systemctl stop trackrod")
    print(shell("journalctl -b -u trackrod -n 30 -o short-monotonic"))


@pytest.fixture
def service(wheel, client, journal):
    """The unit's main process. `systemctl start` returns once the daemon has said it is ready."""
    write_rig("track: flat\nstate_rate: 50")
    shell("systemctl start trackrod")
    client.status(track="flat", wheel_connected=True, force_ready=True)
    return int(unit()["MainPID"])


def test_the_service_gets_game_controllers_and_nothing_else(wheel, plug):
    keyboard, mouse = plug(describe("gaming-keyboard")), plug(describe("mouse"))
    shell("udevadm settle")
    assert "ID_INPUT_JOYSTICK=1" in shell(f"udevadm info {keyboard.node}")
    nodes = set(Path("/dev/input").iterdir())
    assert {keyboard.node, mouse.node} < nodes
    assert [node for node in nodes if "trackrod" in (node.owner(), node.group())] == [wheel.node]
    user = pwd.getpwnam("trackrod")
    assert os.getgrouplist("trackrod", user.pw_gid) == [user.pw_gid]
    assert wheel.node.group() == "input" and wheel.node.stat().st_mode & 0o777 == 0o660
    assert re.search("CURRENT_TAGS=.*:uaccess:", shell(f"udevadm info {wheel.node}"))


def test_it_drives_the_wheel_unprivileged_and_in_real_time(service, client, wheel, figure):
    lines = Path(f"/proc/{service}/status").read_text().splitlines()
    process = {line.split()[0]: line.split()[1:] for line in lines}
    assert process["Uid:"] == [str(pwd.getpwnam("trackrod").pw_uid)] * 4
    assert int(process["CapEff:"][0], 16) == 0 and process["Seccomp:"] == ["2"]
    assert int(process["VmLck:"][0]) > 0.9 * int(process["VmRSS:"][0])
    tick = tick_thread(service)
    assert os.sched_getscheduler(tick) == os.SCHED_FIFO
    assert os.sched_getparam(tick).sched_priority == 70
    assert os.getpriority(os.PRIO_PROCESS, service) == -10

    status = ["/usr/local/bin/trackrodctl", "status"]
    assert run_as(status, NOBODY, [grp.getgrnam("trackrod").gr_gid]).returncode == 0
    assert run_as(status, NOBODY, []).returncode != 0

    client.must("set", key="max_torque_nm", value=4)  # reads its files from inside the sandbox
    wheel.pedal("throttle", 1)
    client.until(lambda now: now.speed > 2)
    wheel.pedal("throttle", 0)
    figure(f"service: {strong_force(client, wheel):.2f} N·m at the soft lock")
    assert unit()["NRestarts"] == "0"
    figure(shell("systemd-analyze security trackrod | tail -n 1").strip())


def test_an_ordinary_user_needs_only_the_limits_in_the_manual():
    def complaints(rtprio, memlock):
        limits = f"prlimit --rtprio={rtprio} --memlock={memlock}"
        user = f"setpriv --reuid={NOBODY} --regid={NOBODY} --clear-groups"
        run = "/usr/local/bin/trackrod run --track flat --duration 0.1"
        log = shell(f"{limits} {user} env XDG_RUNTIME_DIR=/dev/shm {run} 2>&1")
        return re.findall("not permitted: (.*); running without", log)

    assert complaints(0, 8 << 20) == ["real-time priority; locked memory"]
    assert complaints(70, "unlimited") == []


def assert_restarted(old, client, wheel):
    now = until(unit, lambda now: now["ActiveState"] == "active" and now["MainPID"] != str(old))
    assert now["NRestarts"] == "1" and not Path(f"/proc/{old}").exists()
    assert "Watchdog timeout" in shell(f"journalctl -b -u trackrod | grep -B 1 'process {old} '")
    client.status(wheel_connected=True, force_ready=True, safety="waiting")
    assert wheel.state().torque == 0
    strong_force(client, wheel)


def test_it_restarts_after_sigstop(service, client, wheel):
    strong_force(client, wheel)
    os.kill(service, signal.SIGSTOP)
    assert_restarted(service, client, wheel)


def test_it_restarts_when_only_the_tick_hangs(service, client, wheel, figure):
    tick = tick_thread(service)

    def hang():
        for request in PTRACE_SEIZE, PTRACE_INTERRUPT:
            assert libc.ptrace(request, tick, None, None) == 0
        assert os.WIFSTOPPED(os.waitpid(tick, WAIT_FOR_THREADS)[1])

    libc = ctypes.CDLL(None)
    torque = strong_force(client, wheel)
    figure(f"tick hung: {torque:.2f} N·m ended after {force_ends(wheel, hang):.0f} ms")
    # The daemon itself sent the zero: it did not take the watchdog's kill to end the force.
    until(lambda: wheel.uploads()[-1].level == 0)
    assert "tracing stop" in Path(f"/proc/{tick}/status").read_text()
    # A traced thread is not gone until its tracer has waited for it.
    until(lambda: os.waitpid(tick, WAIT_FOR_THREADS | os.WNOHANG)[0])
    assert_restarted(service, client, wheel)


def test_a_bad_rig_file_stops_it_for_good_and_the_wheel_is_released(wheel, journal):
    write_rig("no_such_key: 1")
    shell("udevadm settle")
    assert wheel.tell("strand", 1).torque == 1
    assert subprocess.run(["systemctl", "start", "trackrod"]).returncode != 0
    ended = until(unit, lambda now: now["ActiveState"] == "failed")
    assert (ended["ExecMainStatus"], ended["NRestarts"]) == ("2", "0")
    # The daemon never got as far as the wheel, so this is the work of ExecStopPost.
    assert wheel.state().torque == 0


def test_it_stays_disarmed_across_a_watchdog_restart(service, client, wheel):
    strong_force(client, wheel)
    client.must("estop")
    until(Path("/run/trackrod/control.disarmed").exists)
    cut = wheel.until(lambda now: now.torque == 0).last_forced
    os.kill(service, signal.SIGSTOP)
    until(unit, lambda now: now["ActiveState"] == "active" and now["MainPID"] != str(service))
    client.status(wheel_connected=True, force_ready=True, safety="disarmed")
    wheel.pedal("brake", 0.5)
    client.until(lambda now: now.brake > 0.4)
    client.throughout(0.5, lambda now: wheel.state().last_forced == cut)
    client.must("arm")
    wheel.until(lambda now: now.torque > 0.2)


def test_it_uses_buttonless_pedals_and_saves_a_set_up(plug, client, journal):
    write_rig(f"track: flat\nstate_rate: 50\ndevices:\n{MOZA}\n{PEDALS}")
    base = plug("moza-r5")
    shell("systemctl start trackrod")
    pedals = plug("buttonless-pedals")
    client.uses(base)
    client.uses(pedals)
    assert "ID_INPUT_JOYSTICK" not in shell(f"udevadm info {pedals.node}")
    strong_force(client, base, pedals)

    client.must("set", key="vehicle.steering.lock_deg", value=321)
    shell("/usr/local/bin/trackrodctl save short-lock")
    assert "321" in Path("/var/lib/trackrod/vehicles/short-lock.yaml").read_text()
    client.must("set", key="vehicle.steering.lock_deg", value=400)
    client.must("set", key="vehicle", value="short-lock")
    assert client.must("get", key="vehicle.steering.lock_deg")["value"] == pytest.approx(321)


def test_its_sandbox_lets_it_look_a_name_up_and_send_telemetry(journal):
    with socket.socket(type=socket.SOCK_DGRAM) as receiver:
        receiver.bind(("127.0.0.1", 0))
        receiver.settimeout(20)
        to = f"localhost:{receiver.getsockname()[1]}"
        write_rig(f"track: flat\nstate_rate: 50\ntelemetry: [{{format: forza, to: '{to}'}}]")
        shell("systemctl start trackrod")
        assert len(receiver.recv(2048)) == 311


def test_gamepads_work_in_its_sandbox(plug, client, journal):
    write_rig("track: flat\nstate_rate: 50")
    shell("systemctl start trackrod")
    first = plug("gamepad")
    drive_with_gamepad(client, first)
    second = plug("gamepad")
    client.uses(second)
    first.unplug()
    drive_with_gamepad(client, second)
    second.until(lambda now: now.loaded == 1)  # its rumble
    assert unit()["NRestarts"] == "0"
