"""A frame that has been through a researcher's hands still gives the right curves."""

from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from test_plots import ax, folder, legend, lines, results  # noqa: F401

import anax

# ruff: noqa: F811 (the fixtures are imported)

CURVES = {"min": [[0.1, 100], [0.2, 200]], "olm": [[0.1, 50], [0.2, 400]]}


def through_a_file(frame):
    frame.to_csv("saved.csv")
    return pd.read_csv("saved.csv")


@pytest.mark.parametrize(
    "change",
    [
        through_a_file,
        lambda frame: frame.reset_index(),
        lambda frame: frame.set_index(["routing", "load"]),
        lambda frame: frame.astype({"load": "string"}),
        lambda frame: frame.astype({"load": "category", "routing": "category"}),
        lambda frame: pd.concat([frame[:2], frame[2:].astype({"load": "string"})]),
    ],
)
def test_the_form_of_a_frame_makes_no_difference(ax, change):
    anax.plot.latency(change(results()), ax=ax)
    assert lines(ax) == CURVES


def test_a_default_of_the_routing_is_no_axis(ax):
    frame = results(local_vcs=[2] * 6 + [3] * 6)
    anax.plot.latency(frame, ax=ax, where={"load": 0.1})
    assert lines(ax) == {"min": [[0.1, 100]], "olm": [[0.1, 50]]}


def test_seeds_are_averaged_against_a_result_too(ax):
    frame = results(accepted_load=[0.25, 0.5, 0.75] * 4)
    anax.plot.latency(frame, x="accepted_load", ax=ax, where={"load": 0.1})
    assert lines(ax) == {"min": [[0.5, 100]], "olm": [[0.5, 50]]}


def thresholds():
    keys = {"routing": ["min", "./mine.h", "./mine.h"], "mine.threshold": [None, 1, 2]}
    return pd.DataFrame(keys).assign(status="ok", latency_mean=[100, 50, 200])


def test_a_baseline_need_not_have_the_key_on_the_axis(ax):
    anax.plot.curves(thresholds(), "latency_mean", "mine.threshold", ax=ax, baseline="min")
    assert lines(ax) == {"./mine.h": [[1, 0.5], [2, 2]]}
    with pytest.warns(anax.AnaxWarning, match="1 points have no mine.threshold"):
        anax.plot.curves(thresholds(), "latency_mean", "mine.threshold", ax=ax)


def test_where_takes_none_and_paths_and_tells_of_a_value_that_no_point_has(ax):
    where = {"mine.threshold": {2, None}, "routing": ["min", Path("mine.h"), "pb"]}
    with pytest.warns(anax.AnaxWarning, match="no point has routing=pb"):
        anax.plot.bars(thresholds(), "latency_mean", ax=ax, where=where)
    assert [bar.get_height() for bar in ax.patches] == [100, 200]


def test_a_baseline_that_names_two_things_is_refused(ax):
    both = {"min": results(), 64: results()}
    with pytest.raises(anax.InputError, match="a value of campaign and of routing"):
        anax.plot.latency(both, ax=ax, baseline="min")
    anax.plot.latency(both, ax=ax, baseline=64, labels={64: "deep"})
    assert ax.get_ylabel() == "latency_mean relative to deep"


def test_every_curve_has_a_name(ax):
    changed = results()[:6].assign(**{"phase2.traffic": "adv_global"})
    anax.plot.latency(pd.concat([results()[:6], changed]), ax=ax)
    assert legend(ax) == ["no phase2.traffic", "phase2.traffic=adv_global"]


def test_a_seed_without_a_value_is_told_of_and_marked(ax):
    frame = results()
    frame.loc[0, "latency_mean"] = np.nan
    with pytest.warns(anax.AnaxWarning, match="1 of 12 points have no latency_mean"):
        anax.plot.latency(frame, ax=ax)
    assert lines(ax)["_some seeds failed"] == [[0.1, 105]]


def test_failure_seeds_that_a_default_parts_are_told_of(ax):
    keys = {"failed_links": [1, 1, 2, 2], "failure_seed": [1, 2, 1, 2], "local_vcs": [3, 4, 4, 4]}
    frame = pd.DataFrame(keys).assign(status="ok", accepted_load=0.5)
    with pytest.warns(anax.AnaxWarning, match="local_vcs differs from one failure_seed"):
        anax.plot.throughput(frame, ax=ax)
    anax.plot.throughput(pd.concat([frame.assign(local_vcs=n) for n in (4, 5)]), ax=ax)


def test_a_missing_share_does_not_cut_a_time_budget_short(ax):
    frame = pd.DataFrame({"tensor": [1, 2], "status": "ok", "compute_seconds": 4.0})
    anax.plot.time_budget(
        frame.assign(tensor_exposed_seconds=[np.nan, 1], bubble_seconds=2.0), ax=ax
    )
    assert [bar.get_x() for bar in ax.patches[-2:]] == [4, 5]


@pytest.mark.filterwarnings("ignore:. of . points failed")
def test_lines_of_one_colour_differ_and_dollars_stay_dollars(ax, folder):
    with mpl.rc_context({"text.parse_math": False}):
        anax.plot.timeseries({"$5": folder, "b": folder}, ax=ax, colors=["red", "r"])
    assert [line.get_linestyle() for line in ax.lines] == ["-", "--"]
    assert legend(ax) == ["$5", "b"]
