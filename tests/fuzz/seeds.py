"""Sound inputs for each harness to start from. Each harness's file says what form they have."""

import math
import re
import struct
import tempfile
from pathlib import Path

import msgpack
import recording
import test_tyre_files as tyres
from harness import ROOT, Daemon

MARK = b"\n%%%\n"
TOPICS = "/state /inputs /commands /model /faults /snapshots /scene /incidents".split()


def parts(*each):
    return MARK.join(part if isinstance(part, bytes) else str(part).encode() for part in each)


def tir():
    table = "[DEFLECTION_LOAD_CURVE]\n{pen fz}\n0 0\n0.01 2000 $ note\n0.03 6.5D3\n"
    millimetres = {**tyres.SI, "LENGTH": "mm", "PRESSURE": "kPa"}
    shipped = (ROOT / "config/tyres/sport-205-45r17.yaml").read_text()
    coefficients = {k.upper(): v for k, v in re.findall(r"(?m)^([pqrs]\w+): (\S+)", shipped)}
    return [
        tyres.text(**tyres.LOPSIDED),
        tyres.text(**coefficients, FITTYP=62, USE_MODE=-4),
        tyres.text(**tyres.OLDER, PROPERTY_FILE_FORMAT="'PAC2002'", PTX1=2, PTY1=2, PTY2=2),
        tyres.text(**tyres.UNCOMBINED, FE_METHOD="'YES'", VERTICAL_STIFFNESS=None) + table,
        tyres.text(
            millimetres, UNLOADED_RADIUS=300, LONGVL=2e4, VXLOW=1e3, NOMPRES=200, INFLPRES=220,
            VERTICAL_STIFFNESS=200, VERTICAL_DAMPING=0.3, LONGITUDINAL_STIFFNESS=300,
            LATERAL_STIFFNESS=100, YAW_STIFFNESS=3e6,
        ),
    ]  # fmt: skip


def block(name, **keys):
    return f"${name}\n" + "".join(f"{k.upper()} = {v}\n" for k, v in keys.items()) + "$\n"


def road(form, blocks="", turn=0.05, rows=12, places=None):
    line = {"start_u": 0, "end_u": 2 * (rows - 1), "increment": 2, "start_z": 1, "start_phi": 0}
    keys = {f"reference_line_{key}": value for key, value in line.items()}
    if not places:
        keys.update(long_section_v_right=-2, long_section_v_left=2, long_section_v_increment=2)
    channels = [f"reference line {what}" for what in ("phi,rad", "slope,m/m", "banking,m/m")]
    channels += [f"long section {place},m" for place in places or (1, 2, 3)]
    head = "$CT\nA road\n$\n" + block("ROAD_CRG", **keys) + blocks + f"$KD_DEFINITION\n#:{form}\n"
    head += "".join(f"D:{channel}\n" for channel in channels) + "$\n$$$$\n"
    grid = [
        [turn * i, 0.01, 0.02, 0.01 * (i % 3), 0, 0 if i % 5 else math.nan] for i in range(rows)
    ]
    if form[0] == "K":
        values = sum(grid, [])
        values += [math.nan] * (-len(values) % (20 if form == "KRBI" else 10))
        return head.encode() + struct.pack(f">{len(values)}{'fd'[form == 'KDBI']}", *values)
    width = 10 if form == "LRFI" else 20
    lines = [row[at : at + 80 // width] for row in grid for at in range(0, 6, 80 // width)]
    return head + "".join("".join(f"{x:{width}.5f}" for x in line) + "\n" for line in lines)


def crg():
    borders = block("ROAD_CRG_OPTS", border_mode_u=3, border_mode_v=4, border_smooth_ubeg=3)
    scales = dict(scale_z_grid=2, scale_length=1.5, scale_width=2, scale_curvature=0.5)
    return [
        road("LRFI", borders),
        road("LDFI", block("ROAD_CRG_MODS", **scales, grid_nan_mode=1, grid_nan_offset=0.1)),
        road("KRBI", block("ROAD_CRG_OPTS", refline_continuation=1), math.tau / 24, rows=24),
        road("KDBI", places=[f"at v = {v}" for v in (-2, 0.5, 2)]),
        road("KRBI", block("ROAD_CRG_MODS", refpoint_u=4, refpoint_v_fraction=0.5, refpoint_x=9)),
        parts(
            "$ROAD_CRG_FILE\ninner.crg\n$\n" + block("ROAD_CRG_MODS", refline_offset_phi=1),
            road("LRFI"),
        ),
    ]


def dbc():
    ecu, its_map = ((ROOT / f"tests/can/ecu.{kind}").read_bytes() for kind in ("dbc", "yaml"))
    small = (
        'BO_ 256 Ask: 8 Ecu\n SG_ Page M : 0|2@1+ (1,0) [0|3] "" X\n'
        ' SG_ Pedal m1 : 15|8@0+ (0.4,0) [0|100] "%" X\n SG_ Alive : 16|4@1+ (1,0) [0|14] "" X\n'
        ' SG_ Crc : 56|8@1+ (1,0) [0|0] "" X\nBA_ "TrackrodReceive" SG_ 256 Pedal "throttle";\n'
        'BA_ "TrackrodCheck" SG_ 256 Alive "counter";\nBA_ "TrackrodDataId" BO_ 256 7;\n'
        'BA_ "TrackrodCheck" SG_ 256 Crc "crc8_j1850";\nSG_MUL_VAL_ 256 Pedal Page 1-1, 3-3;\n'
    )
    return [ecu, parts(ecu, its_map), small, (ROOT / "config/can/trackrod.dbc").read_bytes()]


def csv():
    ring = [(30 * math.cos(i * math.tau / 9), 30 * math.sin(i * math.tau / 9)) for i in range(9)]
    return [
        "time,steer,throttle,gear,note\n0,0,0.5,1,go\n1,0.2,1,2,\n1,0,0,-1,back\n",
        '\ufeffA title\r\n\r\n"Time (s)";brake [-];selector\r\n0,5;0,25;D\r\n# a\r\n1,5;1;P\r\n',
        "# x_m,y_m,w_tr_right_m,w_tr_left_m\n" + "".join(f"{x:.1f},{y:.1f},4,5\n" for x, y in ring),
        "x\ty\twidth\tz\tbank_deg\n" + "".join(f"{x:.1f}\t{y:.1f}\t8\t1\t3\n" for x, y in ring),
        "fz,kappa,alpha,gamma,vx,pressure\n3000,0.1,-0.05,0.02,20,2e5\n50,-1,1.5,0,-3,3e5\n",
        "x,y,probe\n0,0,a\n100,-3.5,b\n",
    ]


TRACK = """centre_line: [[0, 0, 4, 4, 0, 0], [40, 0, 4, 4, 1, 0.1], [40, 40, 4, 5, 2, 0],
  [0, 40, 4, 4, 1, 0]]
kerbs: true
run_off: 5
sectors: [30, 90]
zones: [{from: 10, to: 20, relief: waves, height: 0.02, pitch: 1, teleport: {distance: 50}},
  {x: 0, y: 0, radius: 9, gravity: 3, wind: [1, 2, 0], drag: 0.1, grip: 0.5, repair: true}]
barriers: [{from: 20, to: 30, offset: 4}, {points: [[5, 5], [9, 9]], height: 1, thickness: 0.3}]
cones: [{distance: 3, count: 3, spacing: 2}]
decks: [{distance: 60, radius: 4, belt_mass: 900, road_load: [1, 2, 3], tether: true}]
"""
SCENARIO = """vehicle: {extends: ev, front: &a {spring: 4e4}, rear: {<<: *a}}
start: {x: 1, yaw_deg: 5, speed: 25, hold_speed: true}
steps: [{at: 0.002, steer: 0.4, over: 0.005}, {after: 0.001, wheel_brake: [1, 0, 1, 0]},
  {fault: {kind: puncture, wheel: fl}}, {when: speed < 30 and time > 0.01, end: true}]
faults: [{kind: delay, signal: wheel_speed, value: 0.003, at: 0.002, duration: 1}]
metrics: [{name: most, max: abs(true.roll)}, {name: then, first: time, when: gear == 1}]
expect: [always: abs(roll) < 0.1, {never: abs_active == true, from: 0, to: 1}, finally: most < 8]
plot: [speed, wheel_speed.fl]
"""
RIG = """track: flat
rate: 500
platform: three-post
controller: {extends: smc3, port: ./port}
traffic: [{vehicle: hatch, count: 2, spacing: 9, speed: 5, layer: a, ignores: cones}]
telemetry: [{format: outsim, variant: extended, to: "127.0.0.1:4123", rate: 50, id: 1}]
streams: [{endpoint: "ipc://stream", rate: 10, signals: [speed, gear]}]
devices: {wheel: logitech-g29}
can: {interface: vcan0}
"""


def yaml():
    # The larger tracks only slow it down, and most device files say the same.
    unwanted = re.compile(r"club|highland|devices/(?!gamepad|keyboard|logitech-g29.yaml|moza-r5.y)")
    files = [file for file in ROOT.glob("config/*/*.yaml") if not unwanted.search(str(file))]
    derived = parts("extends: base\nbody.mass: 1300\n", "extends: roadster\nengine.idle_rpm: 900\n")
    return [file.read_bytes() for file in sorted(files)] + [TRACK, SCENARIO, RIG, derived]


# fmt: off
TALKS = [
    [("status", {"id": [1, {"a": None}]}), ("schema", {}), ("state", {}), ("scene", {})],
    [("input", {"throttle": 0.5, "gear": 1}), ("override", {"wheel_brake": [4, 0, 4, 0]}),
     ("step", {"ticks": 2, "input": {"steer": -0.1, "selector": "D"}, "override": {"brake": 1}})],
    [("get", {"key": "vehicle.front"}), ("set", {"key": "vehicle.body.mass", "value": 1200}),
     ("save", {"file": "./saved.yaml", "overwrite": True})],
    [("set", {"values": {"track.cones": [{"x": 3, "y": 0}], "track.grip": 0.5}}), ("track", {})],
    [("reset", {"x": 1.5, "y": 2, "yaw_deg": 9, "speed": 5, "input": {"gear": 2}}),
     ("teleport", {"distance": 9, "offset": 1}), ("probe", {"x": [0, 9.5], "y": [1, 2]}),
     ("probe", {"distance": [3], "offset": [1]})],
    [("spawn", {"distance": -9, "speed": 3, "driver": "coasting", "layer": "a", "top_speed": 9}),
     ("drive", {"car": 1}), ("repair", {"all": True}), ("step", {}), ("remove", {"all": True})],
    [("spawn", {"vehicle": "ev", "x": -9, "y": 0, "ignores": ["cones"]}), ("remove", {"car": 1})],
    [("snapshot", {"name": "a"}), ("autopilot", {"on": True}), ("step", {}),
     ("restore", {"name": "a"}), ("pause", {}), ("resume", {})],
    [("fault", {"kind": "noise", "signal": "wheel_speed", "value": 0.5, "seed": 7, "ticks": 9}),
     ("fault", {"kind": "delay", "input": "steer", "value": 0.02, "at": 0.02, "duration": 3}),
     ("fault", {"kind": "grip", "wheel": "fl", "value": 0.5, "tick": 4}), ("step", {"ticks": 3}),
     ("fault", {"clear": True})],
    [("arm", {"target": "platform", "parked": True}), ("step", {"ticks": 110}),
     ("jog", {"axis": "roll", "position": 0.001, "amplitude": 0.002, "frequency": 1}),
     ("park", {}), ("disarm", {"target": "wheel"}), ("estop", {})],
]
# fmt: on


def control():
    return [parts(*(msgpack.packb({"cmd": cmd, **keys}) for cmd, keys in talk)) for talk in TALKS]


def as_part(topic, data):
    if topic == "/snapshots":
        runs = re.finditer(rb"(?s)[^\0](?:\0{0,15}[^\0]){0,15}", data)
        data = b"".join(struct.pack("<IB", run.start(), len(run[0])) + run[0] for run in runs)
    return str(TOPICS.index(topic)).encode() + data


def recorded(folder, *talks):
    """A recording, its messages, and those without the states, at which a rerun would stop."""
    file = folder / f"{len(list(folder.iterdir()))}.mcap"
    with Daemon(folder, "--lockstep", "--track", "ferry", "--record", file) as daemon:
        for cmd, keys in sum(talks, []):
            daemon.must(cmd, **keys)
    messages = [(topic, data) for *_, inside in recording.chunks(file) for topic, _, data in inside]
    causes = [message for message in messages if message[0] not in ("/state", "/scene")]
    return [file.read_bytes(), *(parts(*(as_part(*m) for m in ms)) for ms in (messages, causes))]


def mcap():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        return recorded(folder, TALKS[1], TALKS[8]) + recorded(folder, TALKS[4], *TALKS[5:8:2])[2:]


def template():
    return [
        parts("[A<a0:u16be>]<0x0d>", "[A<a0:u8*0.25><any>]<or>[B<a1:u8*0.25>]", 100, 923, "[A0\1]"),
        parts("<255><-a1:u24le+100><a15:i32be*2-9>", "<a0:f32be><a1:i16le>", -100, 100, "abcdefgh"),
        parts("<roll:f32le>,<-heave:text*1000+5>,<a2:text>", "", 0, 1e6, ""),
    ]


PARSERS = {each.__name__: each for each in (tir, crg, dbc, mcap, csv, yaml, control, template)}


def write(parser, folder):
    """Returns the files."""
    folder.mkdir(parents=True, exist_ok=True)
    seeds = {folder / f"seed{number}": seed for number, seed in enumerate(PARSERS[parser]())}
    for file, seed in seeds.items():
        file.write_bytes(parts(seed))
    return list(seeds)
