"""Tyre property files of our own making: how they are read, what they give, which are refused."""

import csv
import io
import math

import pytest
from harness import Daemon, batch, refusal, trackrod
from pytest import approx

SI = {"LENGTH": "meter", "FORCE": "newton", "ANGLE": "radians", "MASS": "kg", "TIME": "second"}
TYRE = dict(
    FITTYP=61, TYRESIDE="'LEFT'", LONGVL=20, VXLOW=1, UNLOADED_RADIUS=0.3, FNOMIN=3000,
    NOMPRES=200000, INFLPRES=200000, VERTICAL_STIFFNESS=200000, VERTICAL_DAMPING=300,
    LONGITUDINAL_STIFFNESS=300000, LATERAL_STIFFNESS=100000, YAW_STIFFNESS=3000,
    FZMIN=100, FZMAX=9000, ALPMIN=-0.5, ALPMAX=0.5, CAMMIN=-0.1, CAMMAX=0.1,
    PCX1=1.6, PDX1=1.1, PKX1=20, RBX1=12, RBX2=10, RCX1=1,
    PCY1=1.3, PDY1=1.0, PDY2=-0.1, PKY1=-20, PKY2=2, PKY6=-1, PPY3=-0.2, RBY1=10, RBY2=8, RCY1=1,
    QBZ1=10, QCZ1=1.2, QDZ1=0.1, QSY1=0.01, QSY3=0.002, QSY7=1,
)  # fmt: skip
LOPSIDED = dict(PHY1=0.003, PVY1=0.02, PEY1=-0.5, PEY3=0.3, QDZ6=0.003, QSX1=0.01, SSZ1=0.02)
UNCOMBINED = dict(RBX1=None, RBX2=None, RCX1=None, RBY1=None, RBY2=None, RCY1=None)
OLDER = dict(FITTYP=6, PKY6=None, PHY3=0.03, PVY3=-0.3)
CORNERING = 20 * 3000 * math.sin(2 * math.atan(1 / 2))  # N/rad at nominal load, 4.E25
POINTS = [
    dict(fz=fz, kappa=kappa, alpha=alpha, gamma=gamma, vx=vx, pressure=230000)
    for fz, kappa, alpha, gamma, vx in [
        (3000, 0, 0.05, 0, 20),
        (5000, -0.1, -0.1, 0.05, 30),
        (50, 0.2, 0.8, -0.2, 0.5),
        (12000, 0.05, 0.02, 0, 10),
    ]
]


def text(units=SI, **changes):
    """The tyre's file. A change to None leaves the key out."""
    lines = ["[UNITS]", *(f"{key} = '{unit}'" for key, unit in units.items()), "[MODEL]"]
    lines += [f"{key} = {value}" for key, value in {**TYRE, **changes}.items() if value is not None]
    return "\n".join(lines) + "\n"


@pytest.fixture
def tir(tmp_path):
    def write(contents=None, **changes):
        file = tmp_path / f"tyre{len(list(tmp_path.iterdir()))}.tir"
        contents = text(**changes) if contents is None else contents
        file.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return file

    return write


def evaluate(tyre, points=POINTS):
    rows = [points[0].keys(), *(map(str, point.values()) for point in points)]
    result = trackrod("tyre", tyre, "--points", "/dev/stdin", input="\n".join(map(",".join, rows)))
    assert result.returncode == 0, result.stderr
    table = csv.DictReader(io.StringIO(result.stdout))
    return [{name: float(cell) for name, cell in row.items()} for row in table]


def at(tyre, fz=3000, **point):
    return evaluate(tyre, [dict(fz=fz, **point)])[0]


def alike(rows):
    return [approx(row, rel=1e-4, abs=1e-4) for row in rows]


def figure(tyre, label):
    """The summary's figure at nominal load."""
    lines = trackrod("tyre", tyre).stdout.splitlines()
    return float(next(line for line in lines if line.startswith(label)).split()[-2])


def on(tyre):
    return "--set", f"vehicle.front.tyre={tyre}", "--set", f"vehicle.rear.tyre={tyre}"


def turn(tyre, steer, speed=20):
    script = f"time,steer\n0,0\n0.5,{steer}\n3,{steer}\n"
    return batch(*on(tyre), "--speed", speed, "--hold-speed", inputs=script)


def test_pure_slip_is_the_magic_formula(tir):
    def curve(stiffness, shape, peak, slip):
        return peak * math.sin(shape * math.atan(stiffness / (shape * peak) * slip))

    assert at(tir(), kappa=0.05)["fx"] == approx(curve(60000, 1.6, 3300, 0.05), rel=1e-5)
    assert at(tir(), alpha=0.05)["fy"] == approx(-curve(CORNERING, 1.3, 3000, 0.05), rel=1e-5)
    inflated = at(tir(), alpha=0.1, pressure=300000)
    assert inflated["fy"] == approx(-curve(CORNERING, 1.3, 2700, 0.1), rel=1e-5)


@pytest.mark.parametrize(
    "names, length, force, angle, time, pressure",
    [
        ("mm newton deg kg sec", 1e-3, 1, math.pi / 180, 1, 1e6),
        ("Millimetres kN Degrees tonne ms kPa", 1e-3, 1e3, math.pi / 180, 1e-3, 1e3),
        ("inch pound_force rad pound_mass second", 0.0254, 4.4482216, 1, 1, 6894.757),
        ("foot kg_force radian slug minute bar", 0.3048, 9.80665, 1, 60, 1e5),
    ],
)
def test_units_change_nothing(tir, names, length, force, angle, time, pressure):
    scales = {
        "UNLOADED_RADIUS": length,
        "FNOMIN FZMIN FZMAX": force,
        "LONGVL VXLOW": length / time,
        "NOMPRES INFLPRES": pressure,
        "VERTICAL_STIFFNESS LONGITUDINAL_STIFFNESS LATERAL_STIFFNESS": force / length,
        "VERTICAL_DAMPING": force * time / length,
        "YAW_STIFFNESS": force * length / angle,
        "ALPMIN ALPMAX CAMMIN CAMMAX": angle,
    }
    values = {key: TYRE[key] / scale for keys, scale in scales.items() for key in keys.split()}
    file = tir(units=dict(zip([*SI, "PRESSURE"], names.split())), **values)
    assert evaluate(file) == alike(evaluate(tir()))
    ours, metric = turn(file, 0.5), turn(tir(), 0.5)
    for signal in "tyre_fz.fl", "steer_torque":
        assert ours[signal] == approx(metric[signal], rel=1e-4, abs=1e-3)


IN_MM = dict(
    UNLOADED_RADIUS=300, LONGVL=20000, VXLOW=1000, NOMPRES=0.2, INFLPRES=0.2,
    VERTICAL_STIFFNESS=200, VERTICAL_DAMPING=0.3,
)  # fmt: skip
UNITS_TABLE = "[UNITS]\n(BASE)\n{length force angle mass time}\n'mm' 'newton' 'rad' 'kg' 'sec'\n"
SPELLINGS = {
    "lower case": text().lower(),
    "CR LF": text().replace("\n", "\r\n"),
    "CR": text().replace("\n", "\r"),
    "byte-order mark": "\ufeff" + text(units={"LENGTH": "mm"}, **IN_MM),
    "no last line end": text().rstrip(),
    "tabs": text().replace(" = ", "\t=\t").replace("\n", "\t\n\t"),
    "non-breaking spaces": text().replace(" = ", "\xa0= ").replace("\n", "\n\xa0"),
    "comments": text().replace("\n", " $ it's = 5\n! PDY1 = 7\n").replace(" $", " !", 20),
    "Latin-1 comments": (text() + "$ at 20 °C\n").encode("latin-1"),
    "double quotes": text(PDY1="'1.0'").replace("'", '"'),
    "exponents": text(PKY1="-2.0D+01", FNOMIN="3.e+003", PDY2="-.1d0", PDX1="+11E-1"),
    "empty values": text(PEY1="", LMUY="", INFLPRES="$ not measured", WIDTH="''"),
    "zero placeholders": text(Q_RE0=0, INFLPRES=0, KPUMIN=0, KPUMAX=0, PRESMAX=0),
    "aliases": text(NOMPRES=None, INFLPRES=None, IP_NOM=200000, IP=200000),
    "said twice": text() + "PKY1 = -2e1\nPKY2 =\n[INERTIA]\nMASS = 9\n",
    "tables": text() + "[SHAPE]\n{radial width}\n1.0 0.0\n(COMMENTS)\n{text}\n'PKY1 = 3'\n",
    "foreign keys": text() + "[MAKER]\nTEST = A=1, B\nTEST = other\nLENGTH = 4\n",
    "units last": text(units={}, **IN_MM) + "[UNITS]\nLENGTH = 'mm'\n",
    "units as a table": UNITS_TABLE + text(units={}, **IN_MM),
    "no version": text(FITTYP=None),
    "negative friction": text(PDY1=-1.0, PDY2=0.1, PDX1=-1.1),
    "negative PKY4": text(PKY1=20, PKY4=-2),
    "negative PKY2": text(PKY1=20, PKY2=-2),
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_the_same_tyre_written_another_way(tir, spelling):
    file = tir(SPELLINGS[spelling])
    assert evaluate(file) == alike(evaluate(tir()))
    assert trackrod("check", file).returncode == 0


TOOL_WRITTEN = text(PVX2=0, PVY4=0, **{f"QUNUSED{i}": 0 for i in range(40)})
MALFORMED = [
    (text(units={"LENGTH": "cubit"}), "cubit", "unknown unit 'cubit' of LENGTH; use one of meter"),
    (text(PDY1="1,05"), "1,05", "PDY1 is '1,05'; write a plain number"),
    (text(PDY2="−0.1"), "PDY2", "write a plain number"),
    (text(PDY2="NaN"), "NaN", "write a plain number"),
    (text(FNOMIN="3 000"), "FNOMIN", "write a plain number"),
    (text() + "pky1 = -21\n", "pky1", "but PKY1 is -20 on line"),
    (text(Q_RE0=1, QRE0=0.99), "QRE0", "but Q_RE0 is 1 on line"),
    (text() + "LMUY: 0.5\n", "LMUY", "LMUY has no `=`"),
    (text() + "[ALIGNING_COEF", "[ALIGN", "cut short"),
    (TOOL_WRITTEN + "QHZ1 = 0.0", "QHZ1", "cut short"),
    (TOOL_WRITTEN + "[ALIGNING_COEFFICIENTS]\nQHZ1 = 0\n", "QHZ1", "cut short"),
    (TOOL_WRITTEN.replace("QDZ1", "QDZ2"), "QUNUSED39", "without QDZ1"),
    (text(UNLOADED_RADIUS=300), "UNLOADED", "outside 0.1 to 1.5 m; correct it, or the file's [UN"),
    (text(NOMPRES=200), "NOMPRES", "PRESSURE = 'kPa'"),
    (text(FITTYP=51), "FITTYP", "FITTYP is 51; export"),
    (text(FITTYP=None, PROPERTY_FILE_FORMAT="'PAC89'"), "PAC89", "export the tyre as"),
    (text(TYRESIDE="'INNER'"), "INNER", "write 'LEFT'"),
    (text(UNLOADED_RADIUS=""), "", "UNLOADED_RADIUS"),
    (text().partition("PCY1")[0], "", "pcy1 is missing"),
    ("", "", "no Magic Formula here"),
]
UNFIT = [
    (text(PKY1=20), "PKY1", "per rad at a load of 3000 N, which is the wrong sign"),
    (text(PKY4=-2), "PKY1", "cornering stiffness"),
    (text(PKY1=-0.35), "PKY1", "ISO axes and radians"),
    (text(PKX1=-20), "PKX1", "slip stiffness"),
    (text(PKY2=0), "PCX1", "must not be 0"),
    (text(PDY1=0, PDY2=0), "PDY1", "friction to the left"),
    (text(PDX1=1100), "PDX1", "braking friction"),
    (text(PKX2=-50), "PKX1", "at a load of 4500 N"),
    (text(PCY1=2.6), "PCY1", "when it slides sideways"),
    (text(PCX1=2.6), "PCX1", "when it spins or locks"),
    (text(PVY1=0.5), "PVY1", "with no slip"),
    (text(QSY1=0.2), "QSY1", "rolling resistance"),
    (text(QSY1=-0.02), "QSY1", "wrong sign"),
    (text(PKY6=1), "PKY6", "camber thrust"),
    (text(QDZ1=-0.1), "QDZ1", "pneumatic trail"),
    (text(SSZ1=3), "QDZ1", "aligning moment"),
    (text(RVY2=20, RVY5=2, RVY6=10), "RVY2", "greatest force, over its pure peak, is"),
    (text(PDY3=-900), "PDY3", "when it leans"),
    (text(QSX3=4), "QSX3", "overturning moment"),
    (text(RBX1=0.2, RBY1=0.2), "RBX1", "set friction_ellipse to true"),
    (text(LATERAL_STIFFNESS=100), "LATERAL", "relaxation length of Fy"),
]


@pytest.mark.parametrize("case", MALFORMED + UNFIT, ids=lambda case: case[2])
def test_a_refusal_names_file_line_and_cause(tir, case):
    contents, culprit, cause = case
    file, line = tir(contents), contents[: contents.index(culprit)].count("\n") + 1
    for said in refusal("check", file), refusal("batch", "--duration", 1, *on(file)):
        assert f"{file}:{line}: " in said and cause in said


def test_what_is_no_tyre_file_is_refused(tir):
    assert "save it as ASCII or UTF-8" in refusal("check", tir(text().encode("utf-16")))
    assert "not a vehicle" in refusal("batch", "--duration", 1, "--vehicle", tir())


def test_a_yaml_tyre_is_judged_too(tmp_path):
    (file := tmp_path / "tyre.yaml").write_text("extends: sport-205-45r17\nqsy1: 0.5\n")
    assert f"{file}:2: the tyre's rolling resistance" in refusal("check", file)


def test_an_unfit_tyre_is_still_summarised_and_evaluated(tir):
    file = tir(PKY1=20)
    assert at(file, alpha=0.05)["fy"] == approx(-at(tir(), alpha=0.05)["fy"])
    assert "Unfit to drive" in trackrod("tyre", file).stdout
    assert "Unfit" in trackrod("tyre", file, "--points", "/dev/stdin", input="fz\n1\n").stderr
    assert "Fit to drive" in trackrod("tyre", "sport-205-45r17").stdout


def test_points_take_nominal_values_and_refuse_other_units(tir):
    row = at(tir(), lap=3)
    assert (row["kappa"], row["vx"], row["pressure"]) == (0, 20, 200000)
    assert row["my"] == approx(-0.3 * 3000 * 0.012, rel=1e-5)
    for table in "fz,alpha\n3000,0\n3000,12\n", "fz,pressure\n3000,2e5\n3000,2.2\n":
        assert "stdin:3: " in refusal("tyre", tir(), "--points", "/dev/stdin", input=table)


def test_ranges_hold_the_forces_which_still_vanish_with_the_load(tir):
    file = tir(FZMIN=2000, KPUMIN=-0.3, KPUMAX=0, PRESMIN=150000, PRESMAX=250000)
    for beyond, edge in [
        (dict(alpha=1), dict(alpha=0.5)),
        (dict(kappa=-1), dict(kappa=-0.3)),
        (dict(kappa=-0.6, alpha=0.2), dict(kappa=-0.3, alpha=0.1)),
        (dict(gamma=0.3), dict(gamma=0.1)),
        (dict(fz=20000, alpha=0.1), dict(fz=9000, alpha=0.1)),
        (dict(pressure=4e5, alpha=0.1), dict(pressure=2.5e5, alpha=0.1)),
    ]:
        held, last = at(file, **beyond), at(file, **edge)
        assert (held["fx"], held["fy"]) == approx((last["fx"], last["fy"]), rel=1e-5)
    assert at(file, kappa=0.1)["fx"] == approx(-at(file, kappa=-0.1)["fx"])
    least, light, airborne = (at(file, fz, kappa=0.1, alpha=0.1) for fz in (2000, 20, 0))
    for name in "fx", "fy", "mz", "my":
        assert light[name] == approx(least[name] / 100, rel=1e-4) and airborne[name] == 0


@pytest.mark.parametrize(
    "changes",
    [UNCOMBINED, dict(RBX1=0, RCX1=0), dict(RBY1=None), dict(RBX1=1, RBY1=1, FE_METHOD="'YES'")],
)
def test_without_combined_slip_coefficients_a_friction_ellipse_holds(tir, changes):
    slips = [0, 0.01, -0.03, 0.06, -0.1, 0.15, -0.25, 0.5]
    points = [dict(fz=3000, kappa=kappa, alpha=alpha) for kappa in slips for alpha in slips]
    for row, fitted in zip(evaluate(tir(**changes), points), evaluate(tir(), points)):
        used = math.hypot(row["fx"] / 3300, row["fy"] / 3000)
        assert used < 1.0001
        assert row["fx"] * row["kappa"] >= 0 and row["fy"] * row["alpha"] <= 0
        if min(abs(row["kappa"]), abs(row["alpha"])) >= 0.1:
            assert used > 0.7
        if row["kappa"] == 0 or row["alpha"] == 0:
            assert (row["fx"], row["fy"]) == approx((fitted["fx"], fitted["fy"]), rel=1e-5)


@pytest.mark.parametrize("changes, stiffness", [({}, 3000), (OLDER, 0.03 * CORNERING + 900)])
def test_camber_thrust_points_toward_the_lean(tir, changes, stiffness):
    # In ISO axes a positive inclination leans the wheel to the right.
    assert at(tir(**changes), gamma=0.01)["fy"] == approx(-0.01 * stiffness, rel=1e-3)
    for side in "'LEFT'", "'RIGHT'":
        options = *on(tir(TYRESIDE=side, **changes)), "--set", "vehicle.rear.toe_deg=0"
        run = batch(*options, "--set", "vehicle.rear.camber_deg=-3", "--speed", 9, "--duration", 2)
        assert run["tyre_fy.rl"][-1] < -50 and run["tyre_fy.rr"][-1] > 50  # both lean inward


def test_scale_factors_of_inclination(tir):
    leaning = dict(OLDER, PDX3=5, PDY3=3, PKY3=0.5, PEY1=-0.5, PEY4=-5, QDZ3=1, QDZ8=-0.2, QHZ3=0.1)
    point = dict(kappa=0.08, alpha=0.06)
    for scale in 0, 0.5:
        scaled = at(tir(**leaning, LGAX=scale, LGAY=scale, LGAZ=scale), gamma=0.08, **point)
        plain = at(tir(**leaning), gamma=0.08 * scale, **point)
        assert {**scaled, "gamma": 0} == approx({**plain, "gamma": 0}, rel=1e-5)


def test_friction_falls_with_sliding_speed(tir):
    # Sliding at a quarter of LONGVL halves it (4.E7).
    point = dict(kappa=-0.25, vx=20)
    assert at(tir(LMUV=4), **point)["fx"] == approx(at(tir(LMUX=0.5), **point)["fx"], rel=1e-5)


def test_relaxation_lengths_and_radii(tir):
    of_fx, of_fy = "Relaxation length of Fx", "Relaxation length of Fy"
    assert figure(tir(), of_fx) == approx(60000 / 300000, abs=1e-3)
    assert figure(tir(LSGAL=0.5), of_fy) == approx(CORNERING / 100000 / 2, abs=1e-3)
    assert figure(tir(PCFY3=1, INFLPRES=300000), of_fy) == approx(CORNERING / 150000, abs=1e-3)
    older = tir(**OLDER, PTX1=1.5, PTY1=2, PTY2=1)
    assert (figure(older, of_fx), figure(older, of_fy)) == approx((0.45, 0.6), abs=1e-3)
    assert 0.2 < figure(tir(LATERAL_STIFFNESS=None), of_fy) < 0.8
    radius = 300 * 0.99 - 15 * (0.25 * math.atan(8) + 0.05)
    assert figure(tir(QRE0=0.99, BREFF=8, DREFF=0.25, FREFF=0.05), "Eff") == approx(radius, abs=0.1)


def test_the_radial_spring_comes_from_what_the_file_has(tir):
    table = "[DEFLECTION_LOAD_CURVE]\n{pen fz}\n0 0\n0.01 1000\n0.025 3000\n0.03 9000\n"
    assert figure(tir(LCZ=0.5), "Deflection") == 30
    assert figure(tir(VERTICAL_STIFFNESS=None, Q_FZ1=25), "Deflection") == 300 / 25
    assert figure(tir(text(VERTICAL_STIFFNESS=None) + table), "Deflection") == 25
    assert 10 < figure(tir(VERTICAL_STIFFNESS=None), "Deflection") < 30


def test_a_spinning_tyre_grows(tir):
    spin = turn(tir(Q_V1=0.01), 0)["wheel_speed.fl"][-1]
    assert turn(tir(), 0)["wheel_speed.fl"][-1] / spin == approx(1.01, abs=5e-4)


def test_a_car_on_lopsided_tyres_runs_straight_and_mirrors(tir):
    file = tir(**LOPSIDED)
    straight, left, right = turn(file, 0), turn(file, 0.5), turn(file, -0.5)
    assert abs(straight["tyre_fy.fl"][-1] - turn(tir(), 0)["tyre_fy.fl"][-1]) > 50
    assert abs(straight["position.y"][-1]) < 1e-6 and abs(straight["steer_torque"][-1]) < 1e-6
    assert left["position.y"][-1] > 5
    for signal in "position.y", "steer_torque":
        assert left[signal] == approx([-value for value in right[signal]], abs=1e-4)


def test_the_side_of_the_file_says_which_wheels_are_mirrored(tir):
    def pull(**changes):
        return turn(tir(**changes), 0)["tyre_fy.fl"][-1]

    plain = pull()
    for changes, share in [
        ({}, 0.02),
        (dict(TYRESIDE="'RIGHT'"), -0.02),
        (dict(USE_MODE=-14), -0.02),
        (dict(TYRESIDE="'RIGHT'", USE_MODE=-14), 0.02),
        (dict(TYRESIDE="'SYMMETRIC'"), 0),
    ]:
        # The wheel carries 2,900 N, and steers away from some of the force.
        assert pull(PVY1=0.02, **changes) - plain == approx(share * 2900, rel=0.2, abs=1)


def test_the_overturning_moment_reaches_the_body(tir):
    def tipping(run):
        """The wheel loads' moment about x, less that of the side force at the centre's height."""
        fl, fr, rl, rr = (run[f"tyre_fz.{wheel}"][-1] for wheel in ("fl", "fr", "rl", "rr"))
        return (
            (fl - fr) * 1.495 / 2 + (rl - rr) * 1.505 / 2 + 1138 * run["acceleration.y"][-1] * 0.46
        )

    # QSX13 gives Mx = R0 QSX13 Fy; the wheel loads must balance it.
    run = turn(tir(QSX13=0.1), 0.5)
    moment = 0.3 * 0.1 * 1138 * run["acceleration.y"][-1]
    assert tipping(turn(tir(), 0.5)) - tipping(run) == approx(moment, rel=0.1)


def test_reverse(tir):
    forward, backward = (at(tir(), alpha=0.03, vx=vx) for vx in (10, -10))
    assert backward["fy"] == forward["fy"] < 0
    assert backward["mz"] == -forward["mz"] < 0 and backward["my"] == -forward["my"] > 0
    script = "time,gear,steer\n0,0,1\n3,0,1\n"
    run = batch(*on(tir(**LOPSIDED)), "--speed", -4, inputs=script)
    speed = run["velocity.x"][-1]
    assert -4 < speed < -3
    assert run["angular_velocity.z"][-1] == approx(speed * math.tan(1 / 15.5) / 2.31, rel=0.05)


@pytest.mark.parametrize("rate", [100, 1000, 10000])
@pytest.mark.parametrize("scales", ["lsgal: 0, lsgkp: 0", "lsgal: 0.01", "lsgkp: 0.01"])
def test_a_tyre_with_almost_no_relaxation_is_stable(tir, scales, rate):
    script = "time,steer,brake\n0,0.5,0\n2,0.5,0\n2.1,0.5,1\n7,0.5,1\n"
    tyre = f"{{extends: {tir(**UNCOMBINED)}, {scales}}}"
    run = batch(*on(tyre), "--rate", rate, "--speed", 15, inputs=script)
    for signal in "tyre_fx.fl", "tyre_fy.fl", "tyre_fy.rr":
        steady = run[signal][int(1.8 * rate) : int(1.9 * rate)]
        assert max(steady) - min(steady) < 20
    assert max(run["speed"][-rate // 2 :]) < 1e-3


def test_a_vehicle_file_scales_a_tyre_beside_it(tir, tmp_path):
    tyre = f"  tyre: {{extends: {tir(LMUY=0.7).name}, lmuy: 0.5}}\n"
    (car := tmp_path / "car.yaml").write_text(f"extends: roadster\nfront:\n{tyre}rear:\n{tyre}")
    script = "time,steer\n0,0\n8,2\n"
    run = batch("--vehicle", car, "--speed", 20, "--hold-speed", inputs=script)
    assert 0.42 * 9.81 < max(run["acceleration.y"]) < 0.52 * 9.81  # load transfer costs some grip
    said = refusal("batch", "--duration", 1, *on(tir(FNOMIN=2000, FZMAX=2500)))
    assert "cannot carry" in said


def test_a_running_daemon_takes_a_file_and_takes_back_what_it_gives(tir, tmp_path):
    file = tir(**OLDER, PDY1=-1, PDY2=0.1, TYRESIDE="'RIGHT'", PTY1=2, PTY2=1)
    with Daemon(tmp_path) as daemon:
        daemon.must("set", key="vehicle.front.tyre", value=str(file))
        vehicle = daemon.must("get", key="vehicle")["value"]
        tyre = vehicle["front"]["tyre"]
        assert (tyre["formula"], tyre["tyreside"], tyre["pdy1"]) == ("mf52", "right", -1)
        daemon.must("set", key="vehicle", value="roadster")
        daemon.must("set", key="vehicle", value=vehicle)
        assert daemon.must("get", key="vehicle")["value"] == vehicle
        assert "wrong sign" in daemon.ask("set", key="vehicle.front.tyre.pky1", value=20)["error"]
