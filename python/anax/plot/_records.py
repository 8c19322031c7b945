"""Figures of a campaign's tables of records: time series and distributions."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from anax._errors import InputError, warn
from anax.plot._canvas import Canvas, Options, literal, title_of
from anax.plot._grouping import Curve, require, seed_columns, split, telling_keys
from anax.plot._samples import FLAGS, estimates, relative_to, with_flags, with_values
from anax.plot._selection import POINT, StoredData, Where, gather_records

if TYPE_CHECKING:
    from typing_extensions import Unpack

_MOST_CORNERS = 2000  # Of a curve of flows. More would only make the figure's file large.


def _with_points(
    points: pd.DataFrame, records: pd.DataFrame, canvas: Canvas, own_key: str | None = None
) -> tuple[pd.DataFrame, list[str]]:
    """Return the records with their points' seeds and flags, and the columns that name curves."""
    own = [name for name in canvas.by if name not in points]
    if own_key and own_key not in own and records[own_key].nunique() > 1:
        own.append(own_key)
    require(records, *own)
    keys = telling_keys(points, [name for name in canvas.by if name not in own], [])
    wanted = with_flags(points)[list(dict.fromkeys([*keys, *seed_columns(points), *FLAGS]))]
    rows = records.drop(columns=wanted.columns, errors="ignore").join(wanted, on=POINT)
    return rows, [*keys, *own]


def _draw_pool(
    canvas: Canvas, curve: Curve, x: ArrayLike, y: ArrayLike, at: int, **own: str
) -> None:
    """Draw a curve that pools its seeds, with one mark for all of it at the step `at`."""
    flags = {flag: bool(curve.rows[flag].any()) for flag in FLAGS}
    steps = pd.DataFrame({"position": x, "mean": y, "ci95": np.nan, **flags})
    canvas.marks(steps.iloc[at : at + 1], canvas.line(curve, steps, np.inf, **own))


def timeseries(
    data: StoredData,
    y: str = "accepted_load",
    *,
    baseline: str | Where | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw a result against time, warm-up included. The run needs the key `interval`."""
    canvas = Canvas(options)
    points, records = gather_records(data, lambda each: each.whole_steps(y), canvas.where)
    require(records, y)
    # A class of traffic that never has this result gets no curve.
    records = records[records.groupby("traffic_class")[y].transform("count").to_numpy(int) > 0]
    rows, keys = _with_points(points, records, canvas, "traffic_class")
    rows = with_values(rows.assign(cycle=(rows["start_cycle"] + rows["end_cycle"]) / 2), y)
    rows, base = relative_to(baseline, rows, keys, ["cycle"])
    for curve in split(rows, keys):
        steps = estimates(curve, ["cycle"], "cycle")
        color = canvas.line(curve, steps, marker="")
        canvas.marks(steps.dropna(subset="mean").tail(1), color)
    canvas.ax.set_xlabel("time (cycles)")
    canvas.ylabel(y, base)
    return canvas.finish()


def _draw_shares(
    canvas: Canvas, curve: Curve, ends: pd.Series[float], *, tail: bool, is_stepped: bool
) -> None:
    """Draw a distribution, given the number of samples up to each of its index's values."""
    counts = ends.to_numpy(float)
    shares = counts / counts[-1]
    y = np.where(shares < 1, (counts[-1] - counts) / counts[-1], np.nan) if tail else shares
    middle = max(int(np.searchsorted(shares, 0.5)) - 1, 0)
    own = {"marker": "", "drawstyle": "steps-post" if is_stepped else "default"}
    _draw_pool(canvas, curve, ends.index.to_numpy(float), y, middle, **own)


def _finish_shares(canvas: Canvas, x: str, what: str, *, tail: bool) -> Axes:
    canvas.ax.set_xlabel(x)
    canvas.ax.set_ylabel(f"share of {what} {'above' if tail else 'at or below'} this")
    if tail:
        canvas.ax.set_yscale("log")
    return canvas.finish()


def latency_distribution(
    data: StoredData, *, tail: bool = False, **options: Unpack[Options]
) -> Axes:
    """Draw the share of packets that took at most each latency or, with `tail`, longer.

    A curve pools its seeds. The run needs `histogram=True`.
    """
    canvas = Canvas(options)
    points, records = gather_records(data, lambda each: each.table("latency"), canvas.where)
    for curve in split(*_with_points(points, records, canvas)):
        rows = curve.rows
        # The share is exact at the ends of each range, and level between two ranges.
        starts = pd.Series(0, rows["from_cycles"].to_numpy(int) - 1)
        ends = pd.Series(rows["packets"].to_numpy(int), rows["to_cycles"].to_numpy(int))
        totals = pd.concat([starts, ends]).groupby(level=0).sum().cumsum().astype(float)
        _draw_shares(canvas, curve, totals, tail=tail, is_stepped=False)
    return _finish_shares(canvas, "latency (cycles)", "packets", tail=tail)


def _flow_curves(data: StoredData, column: str, canvas: Canvas) -> list[Curve]:
    points, records = gather_records(data, lambda each: each.table("flows"), canvas.where)
    require(records, column)
    if "flows_unrecorded" in points and (unrecorded := points["flows_unrecorded"].sum()):
        warn(f"{unrecorded} flows are not drawn, because they were beyond flows_per_node")
    return split(*_with_points(points, records, canvas, "job"))


def flow_distribution(
    data: StoredData, x: str = "fct_ns", *, tail: bool = False, **options: Unpack[Options]
) -> Axes:
    """Draw the distribution of a column of `flows`, by default the completion time.

    A curve pools its seeds. The run needs `flows=True`.
    """
    canvas = Canvas(options)
    for curve in _flow_curves(data, x, canvas):
        totals = curve.rows[x].value_counts().sort_index().cumsum().astype(float)
        if len(totals) > _MOST_CORNERS:
            # Evenly for the body, and ever more closely towards the end of the tail.
            even = np.linspace(0, len(totals) - 1, _MOST_CORNERS // 2)
            last = len(totals) - np.geomspace(1, len(totals), _MOST_CORNERS // 2)
            totals = totals.iloc[np.unique(np.concatenate([even, last]).round().astype(int))]
        _draw_shares(canvas, curve, totals, tail=tail, is_stepped=True)
    canvas.ax.set_xscale("log")
    return _finish_shares(canvas, title_of(x), "flows", tail=tail)


def slowdown(data: StoredData, percentile: float = 99, **options: Unpack[Options]) -> Axes:
    """Draw a percentile of the flows' slowdown, by nearest rank, for each doubling of their size.

    A curve pools its seeds. The run needs `flows=True`.
    """
    if not 0 < percentile < 100:
        raise InputError(f"percentile must be above 0 and below 100, not {percentile}")
    canvas = Canvas(options)
    enough, thin_bins = round(100 / (100 - percentile)), 0
    for curve in _flow_curves(data, "slowdown", canvas):
        sizes = curve.rows["bytes"].to_numpy(float)
        bins = pd.DataFrame({"size": sizes, "slowdown": curve.rows["slowdown"].to_numpy(float)})
        x, y = [], []
        for _, flows in bins.groupby(np.frexp(sizes)[1]):
            rank = int(np.ceil(round(percentile * len(flows) / 100, 9)))
            x.append(flows["size"].mean())
            y.append(np.sort(flows["slowdown"].to_numpy())[rank - 1])
            thin_bins += len(flows) < enough
        _draw_pool(canvas, curve, x, y, len(x) - 1)
    if thin_bins:
        warn(f"{thin_bins} values of this percentile rest on fewer than {enough} flows")
    canvas.ax.set_xscale("log")
    canvas.ax.set_xlabel("flow size (bytes)")
    canvas.ax.set_ylabel(literal(f"slowdown, percentile {percentile:g}"))
    return canvas.finish()
