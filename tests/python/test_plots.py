"""The figures hold the values that they should, and say which are not sound."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

import anax

T95_OF_THREE = 4.302653  # Student's t for two degrees of freedom, from tables.


@pytest.fixture
def ax():
    return Figure().subplots()


def results(**columns):
    """Return two routings at two loads, with three seeds whose latencies are 10 apart."""
    index = pd.MultiIndex.from_product([["min", "olm"], [0.1, 0.2], [1, 2, 3]])
    frame = index.to_frame(index=False, name=["routing", "load", "seed"])
    means = np.repeat([100, 200, 50, 400], 3)
    frame = frame.assign(status="ok", steady=True, latency_mean=means + 10 * (frame.seed - 2))
    return frame.assign(**columns)


def lines(ax):
    return {
        line.get_label(): line.get_xydata().tolist()
        for line in ax.lines
        if len(line.get_xydata()) and not line.get_label().startswith("_child")
    }


def legend(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_seeds_give_means_and_confidence_intervals(ax):
    frame = results()
    assert anax.plot.latency(pd.concat([frame, frame[:2]]), ax=ax) is ax
    assert lines(ax) == {"min": [[0.1, 100], [0.2, 200]], "olm": [[0.1, 50], [0.2, 400]]}
    spread = T95_OF_THREE * 10 / 3**0.5
    whisker = ax.collections[1].get_segments()[0][:, 1]
    assert whisker == pytest.approx([100 - spread, 100 + spread])
    assert ax.get_ylabel() == "latency_mean (cycles)"


def test_other_keys_are_never_averaged(ax):
    both = pd.concat([results(h=2, g=9), results(h=3, g=19, latency_mean=7, seed=[4, 5, 6] * 4)])
    anax.plot.latency(both, ax=ax, by="routing")
    assert legend(ax) == ["min, h=2", "olm, h=2", "min, h=3", "olm, h=3"]
    with pytest.raises(anax.InputError, match="same keys and seed"):
        anax.plot.latency(results().drop(columns="routing"), ax=ax)
    with pytest.raises(anax.InputError, match="status"):
        anax.plot.latency(results().drop(columns="status"), ax=ax)


def test_a_key_may_follow_from_the_axis_but_a_routing_may_not(ax):
    sizes = pd.DataFrame({"h": [2, 3, 4], "g": [9, 19, 33], "routing": ["min", "min", "pb"]})
    anax.plot.curves(sizes.assign(status="ok", hops_mean=2.0), "hops_mean", "h", ax=ax)
    assert lines(ax) == {"min": [[2, 2], [3, 2]], "pb": [[4, 2]]}


def test_unsound_points_are_marked_and_failed_ones_left_out(ax):
    frame = results()
    frame.loc[0, "steady"] = False
    frame.loc[3, "status"] = "saturated"
    frame.loc[6, ["status", "latency_mean"]] = "deadlock", 10**6
    frame.loc[9:, "status"] = "timeout"
    with pytest.warns(anax.AnaxWarning, match=r"4 of 12 points failed \(deadlock, timeout\)"):
        anax.plot.latency(frame, ax=ax)
    drawn = lines(ax)
    assert np.isnan(np.array(drawn["min"] + drawn["olm"])[:, 1]).all()
    assert drawn["_not steady"] == [[0.1, 100]]
    assert drawn["_saturated"] == [[0.2, 200]]
    assert drawn["_some seeds failed"] == [[0.1, 55]]
    assert legend(ax) == ["min", "olm", "saturated", "not steady", "some seeds failed"]


def test_saturated_latencies_do_not_flatten_the_rest(ax):
    frame = results()
    frame.loc[9:, ["status", "latency_mean"]] = "saturated", 10**5
    anax.plot.latency(frame, ax=ax)
    assert 300 <= ax.get_ylim()[1] < 330


def test_each_curve_is_divided_by_its_own_baseline(ax):
    slow = results(traffic="adv_global")
    slow.loc[:5, "latency_mean"] *= 2
    both = pd.concat([results(traffic="uniform"), slow])
    anax.plot.latency(both, ax=ax, baseline="min", where={"seed": 2})
    assert lines(ax)["olm, uniform"] == [[0.1, 0.5], [0.2, 2]]
    assert lines(ax)["olm, adv_global"] == [[0.1, 0.25], [0.2, 1]]
    assert ax.get_ylabel() == "latency_mean relative to min"
    anax.plot.latency(pd.concat([both[:12], slow[6:]]), ax=ax, baseline="min")
    assert ax.get_ylabel() == "latency_mean relative to min, uniform"
    anax.plot.latency(results(), ax=ax, baseline={"load": 0.1}, where={"seed": 2})
    assert lines(ax)["olm"] == [[0.1, 1], [0.2, 8]]
    with pytest.warns(anax.AnaxWarning, match="3 of 9 values are not drawn"):
        anax.plot.latency(results()[3:], ax=ax, baseline={"routing": "min"})
    with pytest.raises(anax.InputError, match="none of the curves: min; olm"):
        anax.plot.latency(results(), ax=ax, baseline="pb")


def test_names_and_colours_are_the_callers_and_stay_text(ax):
    campaigns = {r"_a $\bad$": results()[:6], "b": results()[6:]}
    anax.plot.latency(campaigns, ax=ax, labels={"b": "$5 or $6"}, colors={"b": "red"})
    FigureCanvasAgg(ax.figure).draw()  # As a formula, \bad would fail.
    assert legend(ax) == ["\u200b" + r"_a \$\bad\$", r"\$5 or \$6"]
    assert ax.lines[1].get_color() == "red"
    anax.plot.latency(results(), ax=ax, labels={"min": r"$\alpha$"}, mathtext=True)
    assert legend(ax)[2] == r"$\alpha$"
    assert len({line.get_color() for line in ax.lines}) == 4
    with pytest.raises(TypeError, match="colours"):
        anax.plot.latency(results(), ax=ax, colours={})


def test_bars(ax):
    anax.plot.bars(results(), "latency_mean", "load", ax=ax, where={"load": [0.1, 0.1 + 0.1]})
    bars = sorted((bar.get_x(), bar.get_height()) for bar in ax.patches)
    assert [height for _, height in bars] == [100, 50, 200, 400]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["0.1", "0.2"]


def test_a_time_budget_stacks_its_parts(ax):
    frame = pd.DataFrame({"tensor": [1, 2], "status": "ok", "compute_seconds": [4.0, 2.0]})
    anax.plot.time_budget(frame.assign(bubble_seconds=[1.0, 0.5]), ax=ax)
    assert [(bar.get_x(), bar.get_width()) for bar in ax.patches] == [
        (0, 4),
        (0, 2),
        (4, 1),
        (2, 0.5),
    ]
    assert legend(ax) == ["Computing", "Bubble"]


@pytest.fixture
def folder():
    """Return a campaign of two seeds and one that failed, whose tables are small enough to read."""
    tables = {
        "results": "seed,status,latency_mean 1,ok,1 2,ok,1 3,deadlock,1",
        "timeseries": "row,traffic_class,start_cycle,end_cycle,accepted_load "
        "1,all,0,10,0.25 1,all,10,12,9 2,all,0,10,0.75 2,all,10,12,9 3,all,0,10,9",
        "latency": "row,from_cycles,to_cycles,packets 1,5,5,1 2,5,5,2 2,8,9,1 3,5,5,99",
        "flows": "row,job,bytes,fct_ns,slowdown "
        "1,1,64,10,1 1,1,100,20,2 2,1,70,20,3 2,1,128,40,7 3,1,64,1,99",
        "links": "row,from_group,to_group,utilization 1,0,1,0.25 2,0,1,0.75 3,0,1,9",
        "buffers": "row,group,start_cycle,end_cycle,link_phits 1,0,0,10,2 2,0,0,10,4 3,0,0,10,99",
    }
    for name, text in tables.items():
        Path(f"{name}.csv").write_text(text.replace(" ", "\n") + "\n")
    return "."


@pytest.mark.filterwarnings("ignore:1 of 3 points failed")
@pytest.mark.parametrize(
    ("figure", "options", "expected"),
    [
        ("timeseries", {}, [[5, 0.5]]),
        ("latency_distribution", {}, [[4, 0], [5, 0.75], [7, 0.75], [9, 1]]),
        ("latency_distribution", {"tail": True}, [[4, 1], [5, 0.25], [7, 0.25], [9, np.nan]]),
        ("flow_distribution", {}, [[10, 0.25], [20, 0.75], [40, 1]]),
        ("slowdown", {"percentile": 50, "where": {"seed": 1}}, [[82, 1]]),
    ],
)
def test_figures_of_records(ax, folder, figure, options, expected):
    getattr(anax.plot, figure)(folder, ax=ax, **options)
    np.testing.assert_array_equal(ax.lines[0].get_xydata(), expected)


@pytest.mark.filterwarnings("ignore:. of . points failed")
def test_campaigns_together_and_maps(ax, folder):
    with pytest.warns(anax.AnaxWarning, match="fewer than 100 flows"):
        anax.plot.slowdown({"a": folder, "b": anax.load(folder)}, ax=ax)
    assert lines(ax) == {"a": [[78, 3], [128, 7]], "b": [[78, 3], [128, 7]]}
    assert anax.plot.links(folder, ax=ax).collections[-1].get_array()[0, 1] == 0.5
    assert anax.plot.buffers(folder, ax=ax).collections[-1].get_array()[0, 0] == 3
    with pytest.raises(TypeError, match="where="):
        anax.plot.timeseries(anax.load(folder).timeseries, ax=ax)


def test_a_real_campaign_is_drawn_as_its_summary_has_it(ax):
    anax.run(h=1, routing=["min", "ugal"], load=[0.1, 0.2], seed="1:3", links=True, out="out")
    summary = anax.load("out").summary
    anax.plot.throughput("out", ax=ax)
    assert legend(ax)[:2] == ["min", "ugal"]
    low, high = ax.collections[1].get_segments()[1][:, 1]
    assert (high + low) / 2 == pytest.approx(summary.accepted_load[1], abs=1e-6)
    assert (high - low) / 2 == pytest.approx(summary.accepted_load_ci95[1], abs=1e-6)
    with pytest.raises(anax.InputError, match="one point"):
        anax.plot.links("out", ax=ax)


def test_one_group_is_drawn_router_by_router(ax):
    anax.run(topology="mesh", sides=3, links=True, out="out")
    cells = anax.plot.links("out", ax=ax).collections[-1].get_array()
    assert (~cells.mask).tolist() == [[0, 1, 0], [1, 0, 1], [0, 1, 0]]
    assert ax.get_xlabel() == "to router"


def test_where_finds_a_key_that_only_one_campaign_varies(ax):
    anax.run(h=1, load=[0.1, 0.2], histogram=True, out="a")
    anax.run(h=1, load=0.2, routing="ugal", histogram=True, out="b")
    anax.plot.latency_distribution({"a": "a", "b": "b"}, ax=ax, where={"load": 0.2})
    assert legend(ax)[:2] == ["a", "b"]
