"""Heat maps of one point, as the mean over its seeds."""

from __future__ import annotations

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from anax._errors import InputError
from anax.plot._canvas import current_axes, title_of
from anax.plot._grouping import require, split, telling_keys
from anax.plot._samples import SATURATED, UNSTEADY, with_flags
from anax.plot._selection import Stored, Where, gather_records


def _one_point(data: Stored, table: str, z: str, where: Where | None) -> tuple[pd.DataFrame, str]:
    """Return the records, and a note if the point is not sound."""
    points, records = gather_records(data, lambda each: each.table(table), where)
    require(records, z)
    curves = split(points, telling_keys(points, [], []))
    if len(curves) > 1:
        names = "; ".join(curve.name for curve in curves[:8])
        raise InputError(f"a map shows one point; choose it with where=. There are: {names}")
    flags = with_flags(points)
    note = (
        " (saturated)" if flags[SATURATED].any() else " (not steady)" * bool(flags[UNSTEADY].any())
    )
    return records.assign(**{z: records[z].to_numpy(float)}), note


def _draw(
    ax: Axes, cells: pd.DataFrame, x_edges: ArrayLike, title: str, cmap: str, vmax: float | None
) -> None:
    y_edges = np.arange(len(cells) + 1) - 0.5
    mesh = ax.pcolormesh(
        x_edges, y_edges, cells.to_numpy(float), cmap=cmap, vmin=0, vmax=vmax, rasterized=True
    )
    ax.yaxis.set_major_locator(MaxNLocator(integer=True))
    ax.figure.colorbar(mesh, ax=ax, label=title)


def links(
    data: Stored,
    z: str = "utilization",
    *,
    ax: Axes | None = None,
    where: Where | None = None,
    cmap: str = "viridis",
    vmax: float | None = None,
) -> Axes:
    """Draw the mean of the links from each group to each group. The run needs `links=True`.

    A network of one group is drawn router by router.
    """
    records, note = _one_point(data, "links", z, where)
    place = "group" if records[["from_group", "to_group"]].any(axis=None) else "router"
    start, end = f"from_{place}", f"to_{place}"
    places = range(records[[start, end]].to_numpy(int).max() + 1)
    cells = records.pivot_table(z, start, end).reindex(index=places, columns=places)
    ax = current_axes(ax)
    _draw(ax, cells, np.arange(len(places) + 1) - 0.5, title_of(z) + note, cmap, vmax)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlabel=f"to {place}", ylabel=f"from {place}", aspect="equal")
    return ax


def buffers(
    data: Stored,
    z: str = "link_phits",
    *,
    ax: Axes | None = None,
    where: Where | None = None,
    cmap: str = "viridis",
    vmax: float | None = None,
) -> Axes:
    """Draw what each group or router holds, against time. The run needs the key `buffers`."""
    records, note = _one_point(data, "buffers", z, where)
    place = "router" if "router" in records and records["router"].notna().any() else "group"
    # Seeds may end at different times, so a step ends with the latest of them.
    cells = records.pivot_table(z, place, "start_cycle")
    cells = cells.reindex(range(records[place].to_numpy(int).max() + 1))
    edges = [*cells.columns.to_numpy(int), records["end_cycle"].to_numpy(int).max()]
    ax = current_axes(ax)
    _draw(ax, cells, edges, title_of(z) + note, cmap, vmax)
    ax.set(xlabel="time (cycles)", ylabel=place)
    return ax
