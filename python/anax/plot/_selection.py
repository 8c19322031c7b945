"""Gathers the points to draw."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from anax._campaign import Campaign, load
from anax._errors import InputError, warn
from anax._frames import has_failed
from anax._planning import PathLike, with_index_as_columns
from anax._values import as_list, is_missing
from anax.plot._grouping import CAMPAIGN, key_columns, require, spell, without_repeats

Stored = Campaign | PathLike
Data = pd.DataFrame | Stored | Mapping[str, pd.DataFrame | Stored]
StoredData = Stored | Mapping[str, Stored]
Where = Mapping[str, object]

POINT = "_point"  # The column of a table of records that holds the index of its point.


def _campaign_of(source: object) -> Campaign:
    if isinstance(source, (str, os.PathLike)):
        return load(source)
    if not isinstance(source, Campaign):
        raise TypeError(
            f"expected a campaign from anax.load or its folder, not {type(source).__name__}; "
            "to draw only some of its points, use where="
        )
    return source


def _by_name(data: object) -> Mapping[Any, object]:
    return data if isinstance(data, Mapping) else {None: data}


def _joined(frames: Mapping[Any, pd.DataFrame]) -> pd.DataFrame:
    frames = {name: with_index_as_columns(frame) for name, frame in frames.items()}
    for frame in frames.values():
        if len(frame) and "status" not in frame:
            raise InputError("the frame needs its column status, or unsound points would not show")
        if "failed_seeds" in frame:
            raise InputError("draw a campaign's results, not its summary, which has lost the seeds")
    if not sum(map(len, frames.values())):
        raise InputError("there are no points to draw")
    # The copy gathers the many columns into a few blocks, which pandas otherwise warns of.
    points = pd.concat(frames.values(), ignore_index=True).copy()
    for key in key_columns(points):
        if points[key].dtype == object:  # One frame may have 0.1 or True, another "0.1" or "yes".
            points[key] = points[key].map(spell, na_action="ignore")
    if None not in frames:
        if CAMPAIGN in points:
            raise InputError(f"a frame in a dict cannot have a column named {CAMPAIGN}")
        names = [spell(name) for name, frame in frames.items() for _ in range(len(frame))]
        points = pd.concat([pd.DataFrame({CAMPAIGN: names}), points], axis=1)
    return points


def _choices(values: object) -> list[object]:
    return list(values) if isinstance(values, Set) else as_list(values)


def _has(cells: pd.Series[Any], value: object) -> NDArray[np.bool_]:
    if is_missing(value):
        return cells.isna().to_numpy(bool)
    # pathlib drops the ./ that the name of a file in this folder has in the results.
    wanted = [spell(value), *([f"./{spell(value)}"] if isinstance(value, os.PathLike) else [])]
    found = [cell for cell in cells.dropna().unique() if spell(cell) in wanted]
    return cells.isin(found).to_numpy(bool)


def matches(frame: pd.DataFrame, where: Where) -> NDArray[np.bool_]:
    """Return which rows have one of the given values in each of the given columns."""
    require(frame, *where)
    is_match = np.ones(len(frame), bool)
    for column, values in where.items():
        is_match &= np.any([_has(frame[column], value) for value in _choices(values)], axis=0)
    return is_match


def _selected(frame: pd.DataFrame, where: Where | None) -> pd.DataFrame:
    choices = {column: _choices(values) for column, values in (where or {}).items()}
    selected = frame[matches(frame, choices)]
    if where and selected.empty:
        raise InputError(f"nothing matches where={dict(where)!r}")
    for column, values in choices.items():
        for value in values:
            if not is_missing(value) and not _has(frame[column], value).any():
                warn(f"where: no point has {column}={spell(value)}")
    return selected


def _warn_of_failures(points: pd.DataFrame) -> None:
    failed = points["status"][has_failed(points)]
    if len(failed):
        causes = ", ".join(failed.unique())
        warn(f"{len(failed)} of {len(points)} points failed ({causes}), and are not drawn")


def gather_results(data: Data, where: Where | None) -> pd.DataFrame:
    """Return the chosen rows of results, in one frame."""
    frames = {
        name: source if isinstance(source, pd.DataFrame) else _campaign_of(source).results
        for name, source in _by_name(data).items()
    }
    points = _selected(_joined(frames), where)
    _warn_of_failures(points)
    return points


def gather_records(
    data: StoredData, read: Callable[[Campaign], pd.DataFrame], where: Where | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the chosen points that have records and did not fail, and those records."""
    campaigns = {name: _campaign_of(source) for name, source in _by_name(data).items()}
    points = _joined({name: campaign.results for name, campaign in campaigns.items()})
    tables, first_point = [], 0
    for campaign in campaigns.values():
        table = read(campaign)
        tables.append(table.assign(**{POINT: table["row"].to_numpy(int) - 1 + first_point}))
        first_point += len(campaign.results)
    records = pd.concat(tables, ignore_index=True)
    own = {name: values for name, values in (where or {}).items() if name not in points}
    points = _selected(points, {k: v for k, v in (where or {}).items() if k not in own})
    records = _selected(records, own)
    records = records[records[POINT].isin(points.index)]
    _warn_of_failures(points[points.index.isin(records[POINT])])
    points = points[~has_failed(points) & points.index.isin(records[POINT])]
    if points.empty:
        raise InputError("no sound point has records to draw")
    points = without_repeats(points, "digest")
    return points, records[records[POINT].isin(points.index)]
