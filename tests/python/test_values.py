"""Python's values give the points that the command line does."""

import enum
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import anax

TINY = {"h": 1, "warmup": 0, "cycles": 300}


def test_a_sweep_has_the_programs_rows_and_only_the_columns_that_apply(program):
    frame = anax.run(TINY, routing=["min", "ugal"], load=np.linspace(0.1, 0.4, 4))
    words = "run h=1 warmup=0 cycles=300 routing=min,ugal load=0.1:0.4:0.1 --columns used"
    printed = program(*words.split())
    assert list(frame.columns) == list(printed.columns)
    assert "hotspot_nodes" not in frame
    assert list(frame.digest) == list(printed.digest)
    assert list(frame.load) == [0.1, 0.2, 0.3, 0.4] * 2
    assert list(frame.latency_mean) == [float(cell) for cell in printed.latency_mean]
    assert list(frame.ugal_threshold.isna()) == [True] * 4 + [False] * 4


def test_columns_have_their_types_and_seeds_are_exact():
    frame = anax.run(TINY, load=0.25, seed=[2**63 - 1, np.uint64(2**53 + 1)])
    assert list(frame.seed) == [2**63 - 1, 2**53 + 1]
    types = {"h": "Int64", "internal_speedup": "float64", "transit_priority": "boolean"}
    types |= {"routing": "string", "steady": "boolean", "starved_nodes": "Int64"}
    types |= {"latency_max": "float64", "packets_delivered": "Int64", "digest": "string"}
    assert {name: str(frame[name].dtype) for name in types} == types


def test_a_word_makes_a_numeric_key_text():
    assert list(anax.plan(load=[0.5, "saturation"]).load) == ["0.5", "saturation"]


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("load", np.float32(0.1), [0.1]),
        ("load", np.array([0.1, 0.7], np.float32), [0.1, 0.7]),
        ("load", pd.Series([0.1, 0.7], dtype="float32"), [0.1, 0.7]),
        ("load", np.array(0.3), [0.3]),
        ("routing", enum.Enum("Routing", {"MINE": "pb"}, type=str), ["pb"]),
        ("load", [Decimal("0.2"), Fraction(1, 4), 1e-5], [0.2, 0.25, 0.00001]),
        ("load", ["0.1:0.2:0.1", 0.5], [0.1, 0.2, 0.5]),
        ("cycles", 1e4, [10000]),
        ("cycles", [2, 500], [2, 500]),
        ("seed", range(3), [0, 1, 2]),
        ("seed", pd.Series([7, 5]), [7, 5]),
        ("seed", (n * n for n in (2, 3)), [4, 9]),
        ("seed", None, [1]),
        ("transit_priority", [np.False_, True], [False, True]),
        ("routing", "min,pb", ["min", "pb"]),
        ("global_latency", "512ns", [100]),
    ],
)
def test_forms_of_values(key, value, expected):
    assert list(anax.plan(**{key: value})[key]) == expected


def test_dotted_keys_go_in_a_dict():
    flat = anax.plan({"phase2.start": 100, "phase2.load": [0.1, 0.2]}, h=1)
    assert list(flat["phase2.load"]) == [0.1, 0.2]
    pd.testing.assert_frame_equal(flat, anax.plan(phase2={"start": 100, "load": [0.1, 0.2]}, h=1))


def test_keys_override_an_experiment_file():
    Path("two words.ini").write_text("h = 3\n[=a]\nload = 0.1\n[b, c]\nload = 0.2\n")
    frame = anax.plan(Path("two words.ini"), h=1)
    assert frame[["series", "h", "load"]].to_numpy().tolist() == [["=a", 1, 0.1], ["b, c", 1, 0.2]]


@pytest.mark.parametrize("name", ["a, b: c.edges", " ñ;.edges", "petersen"])
def test_a_path_is_one_file(name):
    Path(name).write_text("0 1\n")
    frame = anax.run(topology="file", graph=Path(name), cycles=300, out="out")
    assert frame.hops_mean[0] == 1
    again = anax.run(points=pd.DataFrame({"graph": [Path(name)]}), topology="file", cycles=300)
    assert again.digest[0] == frame.digest[0] == anax.resume("out").digest[0]


def test_a_file_is_read_again_after_an_edit():
    for size in (100, 200):
        Path("flow.txt").write_text(f"1\n1 0 3 100 {size} 0\n")
        assert anax.run(h=1, traffic="trace", trace="flow.txt").bytes_sent[0] == size


def test_points_come_from_a_frame():
    points = pd.DataFrame(
        {"series": ["=a, b", None], "local_buffer": [64, np.nan], "seed": [2**63 - 1, 2]},
        index=pd.Index([0.1 + 0.2, 0.125], name="load"),
    )
    frame = anax.run(TINY, points=points, routing=["min", "pb"], out="out")
    assert list(frame.load) == [0.3, 0.3, 0.125, 0.125]
    assert list(frame.local_buffer) == [64, 64, 32, 32]
    assert list(frame.seed[::2]) == [2**63 - 1, 2]
    assert list(frame.series.fillna("")[::2]) == ["=a, b", ""]
    pd.testing.assert_frame_equal(anax.resume("out"), frame)
    pd.testing.assert_frame_equal(anax.load("out").results, frame)
    assert list(anax.run(points=frame[1:3]).digest) == list(frame.digest[1:3])
    assert list(anax.plan(points=frame.set_index("load", drop=False)).load) == list(frame.load)
    assert list(anax.run(points="out/results.csv").digest) == list(frame.digest)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"routeing": "min"}, 'unknown key "routeing"; did you mean routing'),
        ({"load": 1.5}, r"load=1.5: .* out of range \(allowed: "),
        ({"load": float("nan")}, "is not a number"),
        ({"load": []}, "a value is missing"),
        ({"h": 2.5}, "is not a whole number"),
        ({"h": True}, "is not a number"),
        ({"seed": 2**64 + 1}, "out of range"),
        ({"seed": np.array([2**60 + 1, 1.0])}, "may have been rounded"),
        ({"seed": np.float32(2**27 + 16)}, "may have been rounded"),
        ({"fresh": "no", "out": "out"}, "fresh takes True or False"),
        ({"routing": "min\0pb"}, "zero character"),
        ({"ugal_threshold": 3}, "applies to no point"),
        ({"points": pd.DataFrame({"carga": [0.1]})}, 'points: unknown key "carga"'),
        ({"points": pd.DataFrame({"load": [0.1, 7]})}, "points, row 2: load=7"),
        ({"points": pd.DataFrame({"load": [0.1, None]})}, "points, row 2 sets no key"),
        ({"points": pd.DataFrame({"seed": ["1:8"]})}, "not a list or a range"),
        ({"points": pd.DataFrame({"seed": [1.2345678901234568e18]})}, "may have been rounded"),
        ({"points": pd.DataFrame({"load": []})}, "no points"),
        ({"points": pd.DataFrame()}, "no columns"),
        ({"backend": "gpu"}, "backend takes auto, cpu, cuda"),
        ({"threads": -1}, "threads cannot be -1"),
        ({"threads": 2**32 + 1}, "threads cannot be"),
        ({"threads": 1025}, "at most 1024"),
        ({"shard": (3, 3)}, "shard"),
        ({"shard": "0/3"}, "shard takes a pair"),
        ({"links": True}, "needs --out"),
    ],
)
def test_bad_input_raises_the_librarys_message(arguments, message):
    with pytest.raises(anax.InputError, match=message):
        anax.run(**arguments)


def test_other_refusals():
    with pytest.raises(anax.InputError, match="given twice"):
        anax.plan({"h": 1}, h=2)
    with pytest.raises(TypeError, match=r"seed takes .* not set"):
        anax.plan(seed={1, 2})
    with pytest.raises(TypeError, match="not timedelta64"):
        anax.plan(global_latency=np.timedelta64(500, "ns"))
    with pytest.raises(TypeError, match="points takes a DataFrame"):
        anax.plan(points={"h": [1]})
    with pytest.raises(TypeError, match="points="):
        anax.plan(pd.DataFrame({"h": [1]}))
    with pytest.raises(anax.DeviceError, match="no GPU can be used"):
        anax.run(TINY, backend="cuda")
