"""Figures of a frame of results."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from anax._errors import InputError, warn
from anax.plot._canvas import Canvas, Options, literal, title_of
from anax.plot._grouping import (
    Curve,
    group_numbers,
    is_numeric,
    key_columns,
    require,
    seed_columns,
    spell,
    split,
    telling_keys,
    usual_axis,
    with_numbers,
    without_repeats,
)
from anax.plot._samples import (
    FLAGS,
    SATURATED,
    estimates,
    relative_to,
    with_flags,
    with_gaps_marked,
    with_values,
)
from anax.plot._selection import Data, Where, gather_results

if TYPE_CHECKING:
    from typing_extensions import Unpack

# A saturated point's latency says more about its queues than about the network.
_LATENCY_HEADROOM = 3
_CLUSTER_WIDTH = 0.8
_TIME_SHARES = {
    "compute_seconds": "Computing",
    "tensor_exposed_seconds": "Tensor",
    "expert_exposed_seconds": "Experts",
    "pipeline_exposed_seconds": "Pipeline",
    "data_exposed_seconds": "Data",
    "bubble_seconds": "Bubble",
}


def _points(data: Data, y: str, canvas: Canvas, x: str | None = None) -> pd.DataFrame:
    points = gather_results(data, canvas.where)
    own = [*canvas.by, *([x] if x else [])]
    require(points, y, *own)
    return without_repeats(points, y, own)


def _latency_ceiling(lines: list[pd.DataFrame]) -> float:
    drawn = [steps.dropna(subset="mean") for steps in lines]
    starts = [_LATENCY_HEADROOM * steps["mean"].iloc[0] for steps in drawn if len(steps)]
    unsaturated = [value for steps in drawn for value in steps["mean"][~steps[SATURATED]]]
    return float(max([*starts, *unsaturated], default=np.inf))


def _draw_curves(
    data: Data, y: str, x: str | None, baseline: str | Where | None, canvas: Canvas, *, cuts: bool
) -> Axes:
    points = with_numbers(_points(data, y, canvas, x), x or "load")
    x = x or usual_axis(points, canvas.by) or "load"
    require(points, x)
    if not is_numeric(points[x]):
        raise InputError(f"{x} does not hold numbers; anax.plot.bars draws it")
    # With a result on the axis, a curve's steps are still the values of a key.
    is_key = x in key_columns(points) or x in seed_columns(points)
    step = x if is_key else usual_axis(points, canvas.by)
    along = [step] if step else []
    keys = telling_keys(points, canvas.by, along)
    rows = with_gaps_marked(with_values(with_flags(points), y), y)
    rows, base = relative_to(baseline, rows, keys, along)
    if step:
        off_axis = rows.index[rows[step].isna()]
        if lost := len(off_axis.difference(base.rows.index) if base else off_axis):
            warn(f"{lost} points have no {step}, and are not drawn")
        rows = rows.drop(off_axis)
    lines = [(curve, estimates(curve, along, x)) for curve in split(rows, keys)]
    cuts = cuts and baseline is None and canvas.ax.get_yscale() == "linear"
    ceiling = _latency_ceiling([steps for _, steps in lines]) if cuts else np.inf
    for curve, steps in lines:
        canvas.marks(steps, canvas.line(curve, steps, ceiling))
    canvas.ax.set_xlabel(title_of(x))
    canvas.ylabel(y, base)
    return canvas.finish()


def curves(
    data: Data,
    y: str,
    x: str | None = None,
    *,
    baseline: str | Where | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw any result against a key or another result.

    The x axis is `load` if that varies, or else the numeric key with the most values.
    """
    return _draw_curves(data, y, x, baseline, Canvas(options), cuts=False)


def latency(
    data: Data,
    y: str = "latency_mean",
    x: str | None = None,
    *,
    baseline: str | Where | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw latency against load. The curves of saturated points may leave through the top."""
    return _draw_curves(data, y, x, baseline, Canvas(options), cuts=True)


def throughput(
    data: Data,
    y: str = "accepted_load",
    x: str | None = None,
    *,
    baseline: str | Where | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw accepted load against load."""
    return _draw_curves(data, y, x, baseline, Canvas(options), cuts=False)


def bars(
    data: Data,
    y: str,
    x: str | None = None,
    *,
    baseline: str | Where | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw a result as a cluster of bars for each value of the key x, or else as single bars."""
    canvas = Canvas(options)
    points = _points(data, y, canvas, x)
    along = [x] if x else []
    keys = telling_keys(points, canvas.by, along)
    rows = with_gaps_marked(with_values(with_flags(points), y), y)
    rows, base = relative_to(baseline, rows, keys, along)
    cluster_of = pd.Series(group_numbers(rows, along), rows.index)
    groups = split(rows, keys)
    width = _CLUSTER_WIDTH / len(groups) if x else _CLUSTER_WIDTH
    for place, curve in enumerate(groups):
        steps, style = estimates(curve, along), canvas.style(curve)
        offset = (place + 0.5) * width - _CLUSTER_WIDTH / 2 if x else place
        steps["position"] = cluster_of[curve.rows.index].unique() + offset
        drawn = canvas.ax.bar(
            steps["position"],
            steps["mean"],
            width,
            yerr=steps["ci95"] if steps["ci95"].notna().any() else None,
            color=style["color"],
            label=style["label"] if x else "",
        )
        drawn[0].set_gid(style["gid"])
        for bar, is_unsound in zip(drawn, steps[list(FLAGS)].any(axis=1), strict=True):
            bar.set_hatch("//" if is_unsound else "")
        canvas.marks(steps, "black")
    if x:
        clusters = split(rows, along)
        for cluster in clusters:
            cluster.parts = [spell(value) for value in cluster.rows[x].iloc[:1].dropna()]
        canvas.ax.set_xlabel(title_of(x))
    names = [canvas.label(each) for each in (clusters if x else groups)]
    canvas.ax.set_xticks(range(len(names)), names)
    canvas.ylabel(y, base)
    return canvas.finish()


def time_budget(data: Data, **options: Unpack[Options]) -> Axes:
    """Draw where the time of a transformer's iteration goes, as a stacked bar for each point.

    `colors` and `labels` also take the names of the parts, such as "Computing".
    """
    canvas = Canvas(options)
    points = with_flags(_points(data, "compute_seconds", canvas))
    keys = telling_keys(points.drop(columns=list(FLAGS)), canvas.by, [])
    groups = split(points, keys)
    ends = np.zeros(len(groups))
    for column, name in _TIME_SHARES.items():
        if column in points:
            shares = [estimates(each, []) for each in split(with_values(points, column), keys)]
            steps = pd.concat(shares, ignore_index=True)
            style = canvas.style(Curve([name], points))
            drawn = canvas.ax.barh(
                range(len(groups)),
                steps["mean"],
                left=ends,
                color=style["color"],
                label=style["label"],
            )
            drawn[0].set_gid(style["gid"])
            ends = ends + steps["mean"].fillna(0).to_numpy()
    places = np.where(ends > 0, range(len(groups)), np.nan)
    canvas.marks(steps.assign(position=ends, mean=places), "black")
    canvas.ax.set_yticks(range(len(groups)), [canvas.label(each) for each in groups])
    canvas.ax.yaxis.set_inverted(True)
    canvas.ax.set_xlabel(literal("time of an iteration (s)"))
    return canvas.finish(loc="upper left", bbox_to_anchor=(1, 1))
