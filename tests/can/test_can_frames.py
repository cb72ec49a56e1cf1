"""Frames against canmatrix, crcmod and AUTOSAR's check values, through can_probe."""

import math
import random
import struct
from functools import reduce
from operator import xor
from pathlib import Path

import canmatrix.formats
import crcmod
import pytest
from harness import BUILD, run

HERE = Path(__file__).resolve().parent
# crcmod takes the first value with the final inversion already applied.
J1850 = crcmod.mkCrcFun(0x11D, initCrc=0, rev=False, xorOut=0xFF)
J1850_ZERO = crcmod.mkCrcFun(0x11D, initCrc=0, rev=False, xorOut=0)


def probe(lines, mapping=HERE / "ecu.yaml"):
    result = run(BUILD / "tests/can_probe", mapping, input="".join(f"{x}\n" for x in lines))
    assert result.returncode == 0, result.stderr
    return [line.split() for line in result.stdout.splitlines()]


def held(reply):
    return reply[0], {k: float(v) for k, v in (pair.split("=") for pair in reply[1:])}


def write(folder, dbc, mapping):
    (folder / "x.dbc").write_text(dbc)
    (folder / "x.yaml").write_text("dbc: x.dbc\n" + mapping)
    return folder / "x.yaml"


def random_layout(seed, folder, direction, targets):
    """Signals side by side in one message, as canmatrix writes them to a file."""
    chance = random.Random(seed)
    size = chance.choice([4, 8, 8, 12, 24, 48, 64])
    frame = canmatrix.Frame("M", canmatrix.ArbitrationId(0x123), size=size)
    share = size // len(targets)
    for i in range(len(targets)):
        real = share >= 4 and chance.random() < 0.2
        length = chance.choice([32, 64][: share // 4]) if real else chance.randint(1, 64)
        length = min(length, 8 * share)
        signal = canmatrix.Signal(
            f"S{i}",
            start_bit=8 * share * i + chance.randint(0, 8 * share - length),
            size=length,
            is_little_endian=chance.random() < 0.5,
            is_signed=chance.random() < 0.5,
            is_float=real,
            factor=chance.choice(["1", "0.5", "0.01", "-0.25", "3"]),
            offset=chance.choice(["0", "-40", "12.5"]),
        )
        signal.min = signal.max = 0
        frame.add_signal(signal)
    matrix = canmatrix.CanMatrix()
    matrix.add_frame(frame)
    pairs = ", ".join(f"S{i}: {target}" for i, target in enumerate(targets))
    mapping = write(folder, "", f"{direction}: {{M: {{signals: {{{pairs}}}}}}}")
    canmatrix.formats.dumpp({"": matrix}, str(folder / "x.dbc"))
    return chance, frame, mapping


def raw_range(signal):
    half = 2 ** (signal.size - 1)
    return (-half, half - 1) if signal.is_signed else (0, 2 * half - 1)


@pytest.mark.parametrize("seed", range(100))
def test_sent_frames_equal_canmatrix_and_saturate(seed, tmp_path):
    names = ["position.x", "position.y", "position.z"]
    chance, frame, mapping = random_layout(seed, tmp_path, "send", names)
    lines, expected = [], []
    for _ in range(10):
        raws = {}
        for name, signal in zip(names, frame.signals):
            least, most = (-(2**20), 2**20) if signal.is_float else raw_range(signal)
            raw = chance.randint(max(least, -(2**40)), min(most, 2**40))
            asked = raw if signal.is_float else raw + chance.uniform(-0.4, 0.4)
            if signal.is_float:
                asked = raw = raw + 0.5
            elif chance.random() < 0.2:
                raw, asked = chance.choice([(least, 2 * least - 9), (most, 2 * most + 9)])
            raws[signal.name] = raw
            lines.append(f"set {name} {asked * float(signal.factor) + float(signal.offset)!r}")
        lines.append("send M 0")
        expected.append(raws)
    for reply, raws in zip(probe(lines, mapping), expected, strict=True):
        data = bytes.fromhex(reply[3])
        for name, got in frame.decode(data).items():
            real = got.signal.is_float
            assert got.raw_value == (pytest.approx(raws[name], rel=1e-12) if real else raws[name])
            raws[name] = got.raw_value
        assert data == frame.encode(raws)


@pytest.mark.parametrize("seed", range(100, 150))
def test_frames_from_canmatrix_are_received(seed, tmp_path):
    names = ["wheel_torque_fl", "wheel_torque_fr", "wheel_torque_rl"]
    chance, frame, mapping = random_layout(seed, tmp_path, "receive", names)
    raws, expected = {}, {}
    for name, signal in zip(names, frame.signals):
        least, most = raw_range(signal)
        raws[signal.name] = chance.randint(max(least, -30000), min(most, 30000))
        expected[name] = float(signal.raw2phys(raws[signal.name]))
    (reply,) = probe([f"receive M 0 {frame.encode(raws).hex()}"], mapping)
    assert held(reply) == ("accepted", pytest.approx(expected, rel=1e-6))


# From AUTOSAR's Specification of CRC Routines: data, SAE J1850, and polynomial 0x2F.
CHECK_VALUES = [
    ("00000000", 0x59, 0x12),
    ("F20183", 0x37, 0xC2),
    ("0FAA0055", 0x79, 0xC6),
    ("00FF5511", 0xB8, 0x77),
    ("332255AABBCCDDEEFF", 0xCB, 0x11),
    ("926B55", 0x8C, 0x33),
    ("FFFFFFFF", 0x74, 0x6C),
    (b"123456789".hex(), 0x4B, 0xDF),
]


@pytest.mark.parametrize("id_bytes", [0, 1, 2])
@pytest.mark.parametrize("text, j1850, h2f", CHECK_VALUES)
def test_checksums(text, j1850, h2f, id_bytes, tmp_path):
    whole = bytes.fromhex(text)
    data = whole[id_bytes:]
    dbc = f"BO_ 1 M: {len(data) + 1} A\n"
    dbc += "".join(f'SG_ B{i} : {8 * i}|8@1+ (1,0) [0|0] "" A\n' for i in range(len(data) + 1))
    constants = ", ".join(f"B{i + 1}: {byte}" for i, byte in enumerate(data))
    data_id = int.from_bytes(whole[:id_bytes], "little")
    keys = f", data_id: {data_id}, data_id_bytes: {id_bytes}" if id_bytes else ""
    sums = {"crc8_j1850": j1850, "crc8_h2f": h2f, "crc8_j1850_zero": J1850_ZERO(whole)}
    for name, value in {**sums, "xor": reduce(xor, whole), "sum": sum(whole) % 256}.items():
        checksum = f"checksum: {{signal: B0, algorithm: {name}{keys}}}"
        mapping = write(tmp_path, dbc, f"send: {{M: {{{checksum}, signals: {{{constants}}}}}}}")
        assert bytes.fromhex(probe(["send M 0"], mapping)[0][3])[0] == value, name


def test_units_words_constants_start_values_and_counter():
    lines = ["set speed 25", f"set angular_velocity.z {-math.pi / 6}", "set selector 1"]
    lines += [f"send Vehicle {i}" for i in range(16)]
    lines += ["set speed 100", "set selector 2", "send Vehicle 0"]
    frames = [bytes.fromhex(reply[3]) for reply in probe(lines)]
    # Reverse and a counter of 0; 90 km/h; -30 °/s and Valid; -20 °C; 42.
    assert frames[0][1:] == struct.pack(">BHHbB", 0x70, 9000, 1748 << 4 | 3, -20, 42)
    assert [frame[1] & 15 for frame in frames[:16]] == [*range(15), 0]
    assert all(frame[0] == J1850_ZERO(b"\x34\x12" + frame[1:]) for frame in frames)
    # Neutral is not among the values, and 360 km/h is over the DBC's maximum.
    assert frames[-1][1:4] == struct.pack(">BH", 0xF0, 30000)


def test_an_fd_frame_is_padded_to_a_length_that_exists():
    lines = ["set position.x -0.1", "set acceleration.x 19.6133", "set wheel_speed.fl -10"]
    ((identifier, fd, flags, data),) = probe([*lines, "send Inertial 0"])
    assert (int(identifier), fd, flags) == (0x98FF0100, "1", "1")
    assert struct.unpack("<d4xh10s", bytes.fromhex(data)) == (-0.1, -1100, bytes(10))
    assert struct.unpack_from(">f", bytes.fromhex(data), 8)[0] == pytest.approx(2)


def test_mapped_pages_take_turns():
    lines = ["set gear -1", "set engine_rpm 3000", "set tyre_fz.fl 11", "set tyre_fz.fr 22"]
    replies = probe(lines + [f"send Paged {i}" for i in range(6)])
    pages = [struct.unpack("<BHb", bytes.fromhex(reply[3])) for reply in replies]
    assert sorted(pages[:3]) == [(0x01, 3000, -1), (0x02, 11, -1), (0x12, 22, -1)]
    assert pages[3:] == pages[:3] and replies[0][1:3] == ["1", "0"]


def request(time, counter, active=1, pedal=255, speed=3600, damage=0):
    data = struct.pack("<BBH", active << 4 | counter, pedal, speed)
    return f"receive Request {time} {J1850(data) ^ damage:02x}{data.hex()}"


def test_only_sound_and_living_frames_hold_the_controls():
    taken = {"throttle": 1, "cruise": 10}
    story = [
        (request(0, 13), "first", {}),
        (request(10, 14), "accepted", taken),
        (request(20, 0), "accepted", taken),
        (request(30, 3), "accepted", taken),  # two were lost
        (request(40, 4, pedal=0, damage=1), "checksum", taken),
        (request(50, 3, pedal=0), "counter", taken),
        (request(60, 2, pedal=0), "counter", taken),
        (request(70, 3, pedal=0, speed=60000), "range", taken),
        (request(80, 4, pedal=0)[:-2], "length", taken),
        ("wait Request 529", "none", taken),
        ("wait Request 530", "none", {}),
        (request(900, 3), "counter", {}),  # silence does not thaw a frozen counter
        (request(910, 4), "accepted", taken),
        (request(920, 5, active=0), "accepted", {}),
        (request(930, 6), "accepted", taken),
        (request(940, 15, pedal=0), "counter", taken),
    ]
    assert list(map(held, probe(step[0] for step in story))) == [step[1:] for step in story]


def test_each_received_page_times_out_by_itself():
    story = [
        ("receive Switches 0 0005", "accepted", {"selector": 3}),
        ("receive Switches 10 0006", "range", {"selector": 3}),
        ("receive Switches 20 015f", "range", {"selector": 3}),  # over the DBC's maximum
        ("receive Switches 299 0132", "accepted", {"selector": 3, "handbrake": 0.5}),
        ("wait Switches 300", "none", {"handbrake": 0.5}),  # three cycles of two pages
    ]
    assert list(map(held, probe(step[0] for step in story))) == [step[1:] for step in story]


@pytest.mark.parametrize("value", [math.nan, math.inf, 1.01, -0.01])
def test_a_float_out_of_range_is_refused(value, tmp_path):
    dbc = 'BO_ 1 M: 4 A\nSG_ S : 0|32@1- (1,0) [0|0] "" A\nSIG_VALTYPE_ 1 S : 1;'
    mapping = write(tmp_path, dbc, "receive: {M: {signals: {S: brake}}}")
    assert probe([f"receive M 0 {struct.pack('<f', value).hex()}"], mapping) == [["range"]]
