"""One step past each limit of docs/limits.md, under a cap on memory and processor time."""

import contextlib
import os
import resource
import select
import socket
import struct

import msgpack
import pytest
import zmq
import zstandard
from dashboard import DASH, Dash, needs_dash
from harness import PATIENCE, SANITIZED, Daemon, receive, refusal, run, trackrod
from recording import CHUNK, MAGIC_SIZE, RECORD_HEAD, record, records

MIB = 1 << 20


def cap(process=0):
    """The sanitizers reserve terabytes of addresses, and are several times slower."""
    resource.prlimit(process, resource.RLIMIT_CPU, 2 * (30 if SANITIZED else 3,))
    if not SANITIZED:
        resource.prlimit(process, resource.RLIMIT_AS, 2 * (512 * MIB,))


def several(count, item, between=", "):
    """The item so many times, with its number for each #."""
    return between.join(item.replace("#", str(number)) for number in range(count))


def lay_out(folder, files):
    """Each is one part, or a tuple. A number stands for so many zeros, which take no room."""
    for name, contents in files.items():
        with open(folder / name, "wb") as file:
            for part in contents if isinstance(contents, tuple) else [contents]:
                if isinstance(part, int):
                    file.truncate(file.tell() + part)
                else:
                    file.write(part if isinstance(part, bytes) else part.encode())


def chain(count, link, last):
    return {f"{i}.yaml": link.replace("#", f"{i + 1}.yaml") for i in range(count)} | {
        f"{count}.yaml": last
    }


def road(rest):
    return f"$ROAD_CRG\nREFERENCE_LINE_INCREMENT = 1\n$\n$KD_DEFINITION\n#:LRFI\n{rest}"


def line(points):
    return f"closed: false\ncentre_line: [{points}]"


def message(signals):
    """Each signal is its name and what follows that."""
    return "BO_ 1 M: 8 E\n" + "".join(f' SG_ {s} : 0|8@1+ (1,0) [0|0] "" E\n' for s in signals)


CAR = "extends: roadster\n"
TENFOLD = "".join(f", &{i + 1} [{several(10, f'*{i}')}]" for i in range(9))
TWO_SECTIONS = "D:long section 1,m\nD:long section 2,m\n$\n$$$$\n"
PAGES = [f"P{i} M" if i == 0 else f"P{i} m0M" for i in range(10)]
LOOPS = several(99, "[0, 0, 3, 3], [20, 0, 3, 3], [20, 20, 3, 3], [0, 20, 3, 3]")

# What `trackrod check` is given, and a part of its answer. A text is a YAML file; else, the first.
# fmt: off
FILES = {
    "yaml size": ({"a.yaml": 4 * MIB + 1}, "a.yaml: larger than the limit of 4 MiB"),
    "yaml depth": ("body: " + MIB * "[", ":1: nested more than 32 deep"),
    "anchors": (f"steps: [{several(257, '&a# 1')}]", ":1: more than 256 anchors"),
    "alias in itself": (CAR + "body: &a {<<: *a}", ":2: aliases refer to themselves"),
    "list in itself": ("\nsteps:\n- &a [*a]", ":3: aliases refer to themselves"),
    "aliases of aliases": (f"steps: [&0 [a]{TENFOLD}]", ":1: with its aliases"),
    "aliases of a text": (f"plot: [&a {10**5 * 'x'}, {several(10**4, '*a')}]", "than 16 MiB"),
    "aliases of a number": (line(f"&a [{10**5 * '0'}, 0, 3, 3], {several(8000, '*a')}"), "16 MiB"),
    "extends itself": ("extends: a.yaml\nbody: {}", ":1: 'a.yaml' extends itself"),
    "extends in a circle": (chain(3, "extends: #", "extends: 0.yaml"), "3.yaml:1: '0.yaml' ext"),
    "extends depth": (chain(32, "extends: #", CAR), "31.yaml:1: files extend each other more"),
    "extends count": (chain(10, "extends: #\n<<: {extends: #}", "grade: 0"), "than 1000 files"),
    "extends bytes": (chain(3, "extends: #\n<<: {extends: #}", "grade: 0\n#" + 3 * MIB * " "),
                      "than 16 MiB"),
    "groups": (chain(9, "extends: #\n<<: {extends: #}", "grade: 0\n<<: " + 25 * "{<<: " + "{}"
                     + 25 * "}"), "more than 10000 groups"),
    "text": (f"about: {256 * 'x'}", ":1: about must be text of under 256 bytes"),
    "numbers": (CAR + f"gearbox.ratios: [{several(17, '1')}]", "at most 16 numbers"),
    "gears": (CAR + f"gearbox.ratios: {list(range(11, 0, -1))}", "10"),
    "table": (CAR + f"engine.torque_by_rpm: [{several(65, '[#, 1]')}]", "2 to 64 points"),
    "list values": (f"steps: [&a [{several(999, '1')}], {several(199, '*a')}]", "200000 values"),
    "list depth": ("steps: " + 10 * "[" + 10 * "]", ":1: steps has more than"),
    "tick rate": ("rate: 10001", ":1: rate is 10001, outside 100 to 10000"),
    "state rate": ("state_rate: 10001", "outside 1 to 10000"),
    "scene rate": ("scene_rate: 1001", "outside 1 to 1000"),
    "feed rate": ("telemetry: [{format: forza, to: '127.0.0.1:9', rate: 1001}]", "1 to 1000"),
    "stream rate": ("streams: [{endpoint: 'ipc://a', rate: 10001}]", "1 to 10000"),
    "feeds": ("telemetry: [%s]" % several(17, "{format: forza, to: '127.0.0.1:9#'}"), "at most 16"),
    "streams": ("streams: [%s]" % several(17, "{endpoint: 'ipc://a#'}"), "at most 16"),
    "usb ids": (f"usb_id: {several(9, '046d:c24#', ' ')}", "up to 8"),
    "template": (f"extends: smc3\nframe: {256 * 'x'}", ":2: frame must be text of under 256"),
    "slots": ("extends: smc3\nframe: <a16:u16be>", ":2: frame: <a16:u16be> is neither"),
    "frame rate": ("extends: smc3\nrate: 2001", ":2: rate is 2001"),
    "duration": ("duration: 1000001", "outside 0 to 1e+06"),
    "faults": ("faults: [%s]" % several(17, "{kind: grip, value: 1}"), "may have 16 items"),
    "metrics": ("metrics: [%s]" % several(61, "{name: m#, max: roll}"), "may have 60 items"),
    "expectations": (f"expect: [{several(1001, 'never: roll > 1')}]", "may have 1000 items"),
    "plots": (f"plot: [{several(33, 'roll')}]", "may have 32 items"),
    "comparisons": (f"expect: [never: {several(9, 'roll > 1', ' or ')}]", "may have 8 comp"),
    "delay": ("faults: [{kind: delay, input: steer, value: 1.024}]", "1.023"),
    "coordinates": ("cones: [{x: 10000001}]", "-10000000 to 10000000"),
    "points": (line(several(8193, "[#, 0, 3, 3]")), "at most 8192 points"),
    "long road": (line("[0, 0, 3, 3], [200001, 0, 3, 3]"), "20 m to 200 km"),
    "short road": (line("[0, 0, 3, 3], [19, 0, 3, 3]"), "20 m to 200 km"),
    "wide road": (line("[0, 0, 3, 101], [99, 0, 3, 3]"), "up to 100 m"),
    "banking": (line("[0, 0, 3, 3, 0, 0.81], [99, 0, 3, 3, 0, 0]"), "limit of 0.8"),
    "laps on laps": (line(LOOPS), "too many times"),
    "zones": ("zones: [%s]" % several(257, "{radius: 5}"), "zone 257: there may be at most 256"),
    "decks": ("decks: [%s]" % several(17, "{radius: 5}"), "deck 17: there may be at most 16"),
    "sectors": (f"sectors: [{several(17, '1#')}]", "at most 16 numbers"),
    "names": ("zones: [{radius: 5, name: %s}]" % (32 * "x"), "under 32 bytes"),
    "deck speed": ("decks: [{radius: 5, move: {x: [[0, 0], [1, 151]]}}]", "reach 151 m/s"),
    "deck spin": ("decks: [{radius: 1, move: {roll_deg: [[0, 0], [1, 5e5]]}}]", "limit of 150"),
    "deck edge": ("decks: [{radius: 24, move: {yaw_deg: {rate: 360}}}]", "reach 150.8 m/s"),
    "belt": ("decks: [{radius: 5, belt: -151}]", ":1: deck 1: its edge or belt would reach 151"),
    "post": ("decks: [{radius: 5, posts: {rr: {amplitude: 1, frequency: 2.5}}}]", "15.71 m/s"),
    "wave": ("decks: [{radius: 5, belt: {amplitude: 1, frequency: 101}}]", "0 to 100"),
    "cars": ("traffic: [{count: 128}]", "at most 128 cars"),
    "kinds": ({"a.yaml": "traffic: [%s]" % several(16, "{vehicle: ./#.yaml}"),
               **{f"{i}.yaml": CAR for i in range(16)}}, "at most 16 kinds"),
    "cones": ("cones:\n- {count: 200}\n- {count: 57}", ":3: cone 2: there may be at most 256"),
    "barriers": ("barriers: [%s]" % several(4097, "{points: [[#, 0], [#, 1]]}"), "at most 4096"),
    "barrier length": ("barriers: [{points: [[0, 0], [60001, 0]]}]", "60 km"),
    "barrier crowd": ("barriers: [%s]" % several(501, "{points: [[0, 0], [1, 0]]}"), "over 500"),
    "csv size": ({"a.csv": 1024 * MIB + 1}, "a.csv: larger than the limit of 1024 MiB"),
    "csv columns": ({"a.csv": "time" + 1024 * ",note" + "\n0\n"}, ":1: more than 1024 columns"),
    "csv titles": ({"a.csv": 101 * "title\n" + "time\n0\n"}, ":1: no header"),
    "csv time": ({"a.csv": "time\n1000001\n"}, ":2: time is"),
    "tir size": ({"a.tir": 4 * MIB + 1}, "a.tir: larger than the limit of 4 MiB"),
    "tir lines": ({"a.tir": 20001 * "1 2\n"}, ":20001: more than 20000 lines"),
    "crg size": ({"a.crg": 4096 * MIB + 1}, "a.crg: larger than the limit of 4 GiB"),
    "crg line": ({"a.crg": "*" * 16385 + "\n"}, ":1: expected a line of text"),
    "crg channels": ({"a.crg": road(several(32769, "D:long section #,m\n", ""))}, "32768 chan"),
    "crg promise": ({"a.crg": "$ROAD_CRG\nREFERENCE_LINE_END_U = 1e7\n" + road(TWO_SECTIONS)},
                    "promises 10000001 rows"),
    "crg rows": ({"a.crg": (road(TWO_SECTIONS).replace("LRFI", "KRBI"), 8 * (10**8 + 30))},
                 "more than 100000000 rows"),
    "crg rows of text": ({"a.crg": ("$ROAD_CRG\nREFERENCE_LINE_END_U = 1e8\n" + road(TWO_SECTIONS),
                                    21 * (10**8 + 1))}, "more than 100000000 rows"),
    "crg includes": ({f"{i}.crg": f"$ROAD_CRG_FILE\n{i + 1}.crg\n$\n" for i in range(10)},
                     "8.crg:2: $ROAD_CRG_FILE nests more than 8 deep"),
    "crg spacing": ({"a.crg": "$ROAD_CRG\nREFERENCE_LINE_INCREMENT = 9e-5\n"}, "from 0.0001"),
    "crg slope": ({"a.crg": "$ROAD_CRG\nREFERENCE_LINE_START_S = 11\n"}, "from -10 to 10"),
    "crg turn": ({"a.crg": road("D:reference line phi,rad\n" + TWO_SECTIONS + "".join(
        f"{phi:10}{0:10}{0:10}\n" for phi in (0, 0, 2.1)))}, "more than 120 degrees at row 2"),
    "crg width": ({"a.crg": road(TWO_SECTIONS.replace("n 1", "n at v = 0").replace(
        "n 2", "n at v = 1001"))}, "within 1000 m"),
    "crg height": ({"a.crg": road(TWO_SECTIONS + 2 * "     10001         0\n")}, "height of 10001"),
    "dbc size": ({"a.dbc": 32 * MIB + 1}, "a.dbc: larger than the limit of 32 MiB"),
    "dbc messages": ({"a.dbc": several(16385, "BO_ # M#: 8 E\n", "")}, ":16385: over 16384"),
    "dbc signals": ({"a.dbc": message(f"S{i}" for i in range(4097))}, ":4098: over 4096 signals"),
    "dbc values": ({"a.dbc": message("S") + "VAL_ 1 S" + 65537 * ' 1 "a"'}, ":3: S has over 65536"),
    "dbc ranges": ({"a.dbc": message("PS") + f"SG_MUL_VAL_ 1 S P {several(257, '#-#')}"},
                   ":4: S is on over 256 ranges"),
    "dbc multiplexers": ({"a.dbc": message(PAGES) + "".join(
        f"SG_MUL_VAL_ 1 P{i + 1} P{i} 0-0;\n" for i in range(9))}, "over 8 deep"),
    "mapped": ({"a.yaml": "dbc: a.dbc\nsend: {M: {signals: {S: {name: gear, values: {%s}}}}}"
                % several(4095, "#: 1"), "a.dbc": message("S")}, ":2: over 4096 messages, sig"),
    "pages": ({"a.dbc": message(["P M", *several(257, "S# m#").split(", ")]).replace("|8", "|9", 1)
               + several(257, 'BA_ "TrackrodSend" SG_ 1 S# "gear";\n', "")}, "over 256 pages"),
    "can rate": ({"a.yaml": "dbc: a.dbc\nsend: {M: {cycle_ms: 0.9, signals: {S: gear}}}",
                  "a.dbc": message("S")}, "at least 1"),
}
# fmt: on


@pytest.mark.parametrize("limit", FILES)
def test_a_file_past_a_limit(tmp_path, limit):
    files, cause = FILES[limit]
    files = {"a.yaml": files} if isinstance(files, str) else files
    lay_out(tmp_path, files)
    assert cause in refusal("check", next(iter(files)), cwd=tmp_path, preexec_fn=cap)


OPTIONS = {
    "endless file": ("batch --vehicle /dev/zero", "larger than the limit of 4 MiB"),
    "swept keys": ("batch " + several(17, "--sweep k#=1", " "), "more than 16 keys"),
    "swept values": ("batch --sweep start.x=0:100000:1", "under 100000 steps"),
    "runs": ("batch --sweep start.x=0:9999:1 --sweep start.y=0:1000:1", "than 10000000 runs"),
    "shard": ("batch --sweep start.x=0:9999:1 --sweep start.y=0:10:1", "split them with --shard"),
    "jobs": ("batch --jobs 1025", "1024"),
    "replay speed": ("replay a.mcap --speed 101", "0.01 to 100"),
}


@pytest.mark.parametrize("limit", OPTIONS)
def test_an_option_past_a_limit(limit):
    command, cause = OPTIONS[limit]
    assert cause in refusal(*command.split(), preexec_fn=cap)


@pytest.fixture(scope="module")
def head(tmp_path_factory):
    """A recording, up to its first chunk."""
    file = tmp_path_factory.mktemp("limits") / "run.mcap"
    assert trackrod("batch", "--duration", 0, "--record", file).returncode == 0
    data = file.read_bytes()
    return data[: next(at for at, opcode, _ in records(data, MAGIC_SIZE) if opcode == CHUNK)]


def chunk(plain):
    packed = zstandard.compress(plain, 1)
    sizes = struct.pack("<QQQII4sQ", 0, 0, len(plain), 0, 4, b"zstd", len(packed))
    return record(CHUNK, sizes + packed)


def test_a_chunk_past_its_limit_is_damage(tmp_path, head):
    unknown_record = record(0x80, bytes(64 * MIB - RECORD_HEAD + 1))
    lay_out(tmp_path, {"a.mcap": head + chunk(unknown_record)})
    result = trackrod("replay", "a.mcap", "--csv", "-", cwd=tmp_path, preexec_fn=cap)
    assert result.returncode == 2 and f"damaged from byte {len(head)}" in result.stderr


def test_damage_every_few_bytes_costs_no_more_than_its_length(tmp_path, head):
    lay_out(tmp_path, {"a.mcap": head + MIB // 8 * b"\4\0\0\0zstd"})
    result = trackrod("replay", "a.mcap", "--csv", "-", cwd=tmp_path, preexec_fn=cap)
    assert result.returncode == 2 and "damaged from byte" in result.stderr


def capped_daemon(folder, *options):
    # Each thread's own arena would reserve 64 MiB of addresses.
    daemon = Daemon(folder, "--track", "flat", *options, env={"MALLOC_ARENA_MAX": "1"})
    cap(daemon.process.pid)
    return daemon


def nested(depth):
    return [nested(depth - 1)] if depth else 0


REQUESTS = [
    ({"cmd": "status", "id": MIB * "x"}, "at most 1048576 bytes"),
    ({"cmd": "status", "id": nested(32)}, "at most 32 deep"),
    ({"cmd": "status", "id": 249996 * [{}]}, "at most 250000 keys and values"),
    ({"cmd": "step", "ticks": 100001}, "100000"),
    ({"cmd": "probe", "x": 50001 * [0], "y": 50001 * [0]}, "50000"),
    ({"cmd": "snapshot", "name": 64 * "x"}, "under 64 bytes"),
    ({"cmd": "snapshot", "name": "one more"}, "64 snapshots"),
    ({"cmd": "fault", "kind": "grip", "value": 1, "wheel": "fl"}, "16"),
    ({"cmd": "reset", "speed": 151}, "150"),
    ({"cmd": "jog", "axis": "roll", "frequency": 21}, "0.01 to 20"),
    ({"cmd": "set", "key": "traffic", "value": f"[&0 [a]{TENFOLD}]"}, "16 MiB"),
]


def test_a_request_past_a_limit_leaves_the_daemon_as_it_was(tmp_path):
    with capped_daemon(tmp_path, "--lockstep") as daemon:
        for number in range(64):
            daemon.must("snapshot", name=f"s{number}")
        for _ in range(16):
            daemon.must("fault", kind="grip", value=1, wheel="fl")
        before = daemon.must("state")
        for request, cause in REQUESTS:
            assert cause in daemon.ask(**request).get("error", ""), cause
        flooder = daemon.connect(zmq.DEALER, daemon.control)
        dropped = flooder.get_monitor_socket(zmq.EVENT_DISCONNECTED)
        flooder.send(bytes(16 * MIB + 1))
        assert dropped.poll(1000 * PATIENCE)
        assert daemon.must("state") == before


def test_only_so_many_requests_may_wait(tmp_path):
    os.mkfifo(slow := tmp_path / "slow.yaml")
    with capped_daemon(tmp_path) as daemon:
        client = daemon.connect(zmq.DEALER, daemon.control)
        client.send(msgpack.packb({"cmd": "set", "key": "track", "value": str(slow)}))
        for number in range(2, 65):
            client.send(msgpack.packb({"cmd": "probe", "x": [0], "y": [0], "id": number}))
        reply = receive(client)
        slow.write_text("grade: 0")
        assert reply["id"] == 64 and "too many commands" in reply["error"]
        assert all(receive(client)["ok"] for _ in range(63))


@pytest.mark.parametrize("length", [19999, 20000, 59998])
def test_a_long_line_is_thinned_and_keeps_its_ends(tmp_path, length):
    lay_out(tmp_path, {"a.yaml": line(f"[0, 0, 3, 3], [{length}, 0, 3, 3]")})
    with capped_daemon(tmp_path, "--lockstep", "--track", tmp_path / "a.yaml") as daemon:
        along = daemon.must("track")["track"]["line"]["distance"]
    assert 10000 <= len(along) <= 20000
    assert (along[0], along[-1]) == pytest.approx((0, length))


def test_too_many_events_in_a_tick_leave_a_gap_in_the_sequence(tmp_path):
    zones = "track.zones=[%s]" % several(70, "{x: 50, radius: 5}")
    with capped_daemon(tmp_path, "--lockstep", "--set", zones) as daemon:
        events = daemon.listen_for_events()
        daemon.must("reset", x=40, speed=10)
        daemon.must("step", ticks=1000)
        daemon.must("estop")
        seen = [receive(events)]
        while seen[-1]["event"] != "safety":
            seen.append(receive(events))
    assert [event["event"] for event in seen].count("enter") == 64
    assert seen[-1]["sequence"] - seen[0]["sequence"] + 1 - len(seen) == 70 - 64


@needs_dash
def test_the_dashboard_serves_48_connections_and_more_wait(tmp_path):
    with Dash(tmp_path) as dash, contextlib.ExitStack() as opened:
        streams = [opened.enter_context(dash.request("/stream")) for _ in range(32)]
        address = "127.0.0.1", dash.port
        slow = [opened.enter_context(socket.create_connection(address)) for _ in range(16)]
        for each in slow:
            each.sendall(b"GET / HTTP/1.1\r\n")
        assert dash.request("/").status == 200  # once a slow one has run out of time
        assert select.select(slow, [], [], 0)[0] and {each.status for each in streams} == {200}


@needs_dash
def test_the_dashboard_refuses_too_many_names_and_a_long_or_slow_request(tmp_path):
    result = run(DASH, *several(9, "--name host#", " ").split(), preexec_fn=cap)
    assert result.returncode == 2 and "up to 8" in result.stderr
    with Dash(tmp_path) as dash, socket.create_connection(("127.0.0.1", dash.port)) as slow:
        slow.sendall(b"GET / HTTP/1.1\r\n")
        assert dash.request("/", Padding=16000 * "x").status == 200
        with contextlib.suppress(ConnectionError):  # it may hang up on what it has not read
            assert dash.request("/", Padding=16384 * "x").status >= 400
        slow.settimeout(PATIENCE)
        assert b" 200 " not in slow.recv(100)
