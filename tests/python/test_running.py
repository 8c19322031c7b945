"""What happens round a run: warnings, Ctrl-C, threads and processes."""

import ctypes
import multiprocessing
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest

import anax
from anax import _library, _progress

TINY = {"h": 1, "warmup": 0, "cycles": 300}
INCLUDE = Path(__file__).parents[2] / "include"


def test_a_warning_points_at_the_callers_line():
    with pytest.warns(anax.AnaxWarning, match="^global_buffer=8: ") as caught:
        frame = anax.run(TINY, global_buffer=8, load=0.01)
    assert {each.filename for each in caught} == {__file__}
    assert str(caught[0].message) in frame.warnings[0]


def test_skipped_and_failed_points_are_warned_of():
    with pytest.warns(anax.AnaxWarning, match="skipped routing=valiant"):
        frame = anax.run(TINY, routing=["min", "valiant"], local_vcs=2, skip_invalid=True)
    assert list(frame.routing) == ["min"]
    with pytest.warns(anax.AnaxWarning, match="1 of 2 points failed.* index 0: timeout"):
        frame = anax.run(h=1, burst=20, max_cycles=[10, 100000])
    assert list(frame.status) == ["timeout", "ok"]


def test_a_points_remark_is_a_warning():
    with pytest.warns(anax.AnaxWarning, match="1 of 2 points have a remark.* index 1: .*filling"):
        anax.run(h=2, failed_links=1, warmup=[2000, 100], cycles=200)


def test_a_thread_can_run_after_the_scripts_last_line():
    script = (
        "import anax, threading\n"
        "def late(): threading.main_thread().join(); print(len(anax.run(h=1, cycles=300)))\n"
        "threading.Thread(target=late).start()"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "1\n"


def test_ctrl_c_keeps_what_is_done(monkeypatch, capsys):
    show = _progress.ProgressBar.show

    def press_once_a_point_is_stored(bar, share):
        show(bar, share)
        if any(b"\npoint\t" in log.read_bytes() for log in Path("out/journal").glob("*.log")):
            os.kill(os.getpid(), signal.SIGINT)

    monkeypatch.setattr(_progress.ProgressBar, "show", press_once_a_point_is_stored)
    with pytest.raises(KeyboardInterrupt, match=r"1 points? had ended.* kept in out") as caught:
        anax.run(h=1, cycles=[10**12, 300], threads=2, out="out", progress=True)
    assert "0% |" in capsys.readouterr().err
    assert list(caught.value.results.cycles) == [300]
    with pytest.warns(anax.AnaxWarning, match="results for 1 of its 2 points"):
        pd.testing.assert_frame_equal(anax.load("out").results, caught.value.results)


def test_threads_run_side_by_side_with_their_own_files():
    def bytes_sent(size):
        Path(f"{size}.txt").write_text(f"1\n1 0 3 100 {size} 0\n")
        return anax.run(h=1, traffic="trace", trace=f"{size}.txt", threads=1).bytes_sent[0]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(bytes_sent, range(100, 140))) == list(range(100, 140))


def digest_on_two_threads(seed):
    return anax.run(TINY, seed=[seed, seed + 1], threads=2).digest[0]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_run_after_its_parent():
    expected = digest_on_two_threads(1)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(digest_on_two_threads, [1]).get(60) == expected


def test_a_loop_keeps_no_files_open():
    def holdings():
        return len(os.listdir("/proc/self/fd"))

    anax.run(TINY, out="out")
    before = holdings()
    for seed in range(25):
        anax.run(TINY, seed=seed)
        with pytest.raises(anax.InputError):
            anax.run(TINY, seed=seed, out="out", backend="none")
    assert holdings() == before


def test_the_bindings_agree_with_the_headers():
    prefixes = {"Status": "", "Backend": "BACKEND_", "Variants": "VARIANTS_", "Fact": "FACT_"}
    prefixes |= {"Count": "COUNT_", "ColumnType": "COLUMN_", "Role": "ROLE_"}
    claims = [
        f"ANAX_{prefix}{member.name} == {member.value}"
        for name, prefix in prefixes.items()
        for member in getattr(_library, name)
    ]
    claims += [
        f"offsetof(AnaxColumn, {name}) == {getattr(_library.Column, name).offset}"
        for name, _ in _library.Column._fields_
    ]
    claims += [
        f"sizeof(AnaxColumn) == {ctypes.sizeof(_library.Column)}",
        f"sizeof(AnaxError) == {ctypes.sizeof(_library.Message)}",
        f"sizeof(AnaxDescription) == {ctypes.sizeof(_library.Message)}",
        f"ANAX_MAX_THREADS == {_library.MAX_THREADS}",
        f"ANAX_EMPTY_CELL + 1 == {_library.EMPTY_CELL + 1}",
    ]
    source = "#include <anax/store.h>\n#include <anax/table.h>\n"
    source += "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
    compiler = [os.environ.get("CC", "cc"), "-fsyntax-only", f"-I{INCLUDE}", "-xc", "-"]
    subprocess.run(compiler, input=source, text=True, check=True)
    headers = "".join(path.read_text() for path in INCLUDE.glob("anax/*.h"))
    for name, (_, *parameters) in _library._SIGNATURES.items():
        declared = re.search(rf"^\w.*\b{name}\(([^)]*)\);", headers, re.MULTILINE)[1]
        assert len(parameters) == (0 if declared == "void" else declared.count(",") + 1), name
