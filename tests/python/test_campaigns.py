"""Reading a folder."""

import os
import pickle
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest
from matplotlib.figure import Figure

import anax

TINY = {"h": 1, "warmup": 0, "cycles": 300}
INCLUDE = Path(__file__).parents[2] / "include"


def test_every_table_is_an_attribute_with_the_files_values():
    frame = anax.run(
        h=1,
        traffic="alltoall",
        message_bytes=[64, 128],
        out="my study",
        **dict.fromkeys(["links", "node_stats", "histogram", "flows"], True),
        interval=100,
        max_cycles=10000,
        buffers="routers",
        paths=1,
    )
    study = anax.load(Path("my study"))
    pd.testing.assert_frame_equal(study.results, frame)
    assert set(study.tables) == {path.stem for path in Path("my study").glob("*.csv")}
    assert len(study.tables) == 9
    for name in study.tables:
        table = getattr(study, name)
        expected = pd.read_csv(f"my study/{name}.csv")
        expected = expected.dropna(axis=1, how="all")
        assert list(table.columns) == list(expected.columns), name
        for column in table.select_dtypes("number"):
            assert list(table[column].dropna()) == pytest.approx(
                list(expected[column].dropna()), rel=1e-14
            ), column
    assert list(study.flows.groupby("row").bytes.sum()) == list(frame.bytes_sent)
    assert [str(study.flows[name].dtype) for name in ("bytes", "start_ns")] == ["Int64", "float64"]
    assert [str(study.summary[name].dtype) for name in ("seeds", "bytes_sent")] == [
        "Int64",
        "float64",
    ]
    assert pickle.loads(pickle.dumps(study)).tables == study.tables


def test_a_missing_table_names_its_key():
    anax.run(TINY, out="out")
    assert not hasattr(anax.load("out"), "flow")
    with pytest.warns(anax.AnaxWarning, match=r"no flows.csv; .* the key flows"):
        assert anax.load("out").flows.fct_ns.empty
    with pytest.raises(anax.InputError, match=r"no latency.csv; .* the key histogram"):
        anax.load("out").table("latency")
    with pytest.raises(anax.InputError, match="no such folder"):
        anax.load("elsewhere")


def test_a_table_follows_its_file_and_needs_no_journal():
    anax.run(TINY, out="out")
    study = anax.load("out")
    assert len(study.results) == 1
    frame = anax.run(TINY, seed=[1, 2], out="out", fresh=True)
    assert len(study.results) == 2
    shutil.rmtree("out/journal")
    pd.testing.assert_frame_equal(anax.load("out").results, frame)


def test_a_table_that_a_spreadsheet_saved_is_the_same():
    frame = anax.run(TINY, load=[0.1, 0.25], out="out")
    Path("saved").mkdir()
    table = pd.read_csv("out/results.csv")
    table.to_csv("saved/results.csv", sep=";", decimal=",", index=False, encoding="utf-8-sig")
    pd.testing.assert_frame_equal(anax.load("saved").results, frame)


def test_looking_at_a_folder_runs_none_of_its_code():
    source = """#include <anax/package.h>
        #include <stdio.h>
        const AnaxPackage anax_package = {.version = ANAX_PACKAGE_VERSION};
        __attribute__((constructor)) static void mark(void) { fclose(fopen("ran", "w")); }"""
    compiler = [os.environ.get("CC", "cc"), "-shared", "-fPIC", f"-I{INCLUDE}", "-o", "p.so"]
    subprocess.run([*compiler, "-xc", "-"], input=source, text=True, check=True)
    frame = anax.run(h=1, tuner="./p.so", tuner_epoch=1000, cycles=3000, out="out")
    Path("ran").unlink()
    study = anax.load("out")
    assert [len(getattr(study, name)) for name in study.tables] == [1, 1, 0]
    for command in ("status", "merge"):
        subprocess.run(["anax", command, "out"], capture_output=True, check=True)
    assert not Path("ran").exists()
    assert "memfd:tuner" not in Path("/proc/self/maps").read_text()
    assert anax.resume("out").digest[0] == frame.digest[0]
    assert Path("ran").exists()


def test_a_users_module_has_keys_and_columns_and_loading_compiles_nothing(monkeypatch):
    Path("cc").write_text(f'#!/bin/sh\n: >asked\nexec {os.environ.get("CC", "cc")} "$@" -O0\n')
    Path("cc").chmod(0o755)
    monkeypatch.setenv("CC", "./cc")
    monkeypatch.setenv("ANAX_CACHE_DIR", "")
    monkeypatch.delenv("ANAX_VARIANTS")
    subprocess.run(["anax", "new", "routing", "mine"], capture_output=True, check=True)
    frame = anax.run(
        TINY, {"mine.threshold": [-1000, 1000]}, routing=["min", "./mine.h"], load=0.1, out="out"
    )
    assert list(frame["mine.threshold"].dropna()) == [-1000, 1000]
    assert list(frame["mine.detours"].dropna() > 0) == [True, False]
    assert str(frame["mine.detours"].dtype) == "Int64"
    Path("asked").unlink()
    pd.testing.assert_frame_equal(anax.load("out").results, frame)
    assert not Path("asked").exists()
    # Joining puts the module's key after the results, and it must still count as a key.
    joined = pd.concat([anax.run(TINY, routing="pb", load=0.1), frame])
    ax = anax.plot.bars(joined, "latency_mean", ax=Figure().subplots())
    assert ax.get_xticklabels()[3].get_text() == "./mine.h, mine.threshold=1000"


def test_changing_a_table_does_not_change_the_campaign():
    frame = anax.run(TINY, seed=[1, 2], out="out")
    study = anax.load("out")
    results = study.results
    results.loc[0, "latency_mean"] = 0
    results["load"] *= 100
    pd.testing.assert_frame_equal(study.results, frame)


def test_a_tilde_is_the_home_folder(monkeypatch):
    monkeypatch.setenv("HOME", str(Path("home").absolute()))
    anax.run(TINY, out="~/out")
    assert os.listdir() == ["home"]
    pd.testing.assert_frame_equal(anax.load("~/out").results, anax.resume("~/out"))
