"""Gathers the points to draw, and sorts them into curves."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from anax._campaign import Campaign, load
from anax._errors import InputError, warn
from anax._frames import has_failed, role_of
from anax._library import Role
from anax._planning import PathLike
from anax._values import as_list

Stored = Campaign | PathLike
Data = pd.DataFrame | Stored | Mapping[str, pd.DataFrame | Stored]
StoredData = Stored | Mapping[str, Stored]
Where = Mapping[str, object]

CAMPAIGN = "campaign"  # The column that tells the entries of a dict apart.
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
    for frame in frames.values():
        if len(frame) and "status" not in frame:
            raise InputError("the frame needs its column status, or unsound points would not show")
        if "failed_seeds" in frame:
            raise InputError("draw a campaign's results, not its summary, which has lost the seeds")
    if not sum(map(len, frames.values())):
        raise InputError("there are no points to draw")
    # The copy gathers the many columns into a few blocks, which pandas otherwise warns of.
    points = pd.concat(frames.values(), ignore_index=True).copy()
    if None not in frames:
        if CAMPAIGN in points:
            raise InputError(f"a frame in a dict cannot have a column named {CAMPAIGN}")
        names = [str(name) for name, frame in frames.items() for _ in range(len(frame))]
        points = pd.concat([pd.DataFrame({CAMPAIGN: names}), points], axis=1)
    return points


def require(frame: pd.DataFrame, *columns: str) -> None:
    """Refuse a column that the frame lacks."""
    for column in columns:
        if column not in frame:
            raise InputError(f"no point has a value for {column!r}")


def spell(value: object) -> str:
    """Return a cell as results.csv has it."""
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, (float, np.floating)):
        return f"{float(str(value)):.9f}".rstrip("0").rstrip(".")
    return os.fspath(value) if isinstance(value, os.PathLike) else str(value)


def matches(frame: pd.DataFrame, where: Where) -> NDArray[np.bool_]:
    """Return which rows have one of the given values in each of the given columns."""
    require(frame, *where)
    is_match = np.ones(len(frame), bool)
    for column, values in where.items():
        wanted = {spell(value) for value in as_list(values)}
        found = [cell for cell in frame[column].dropna().unique() if spell(cell) in wanted]
        is_match &= frame[column].isin(found).to_numpy(bool)
    return is_match


def _selected(frame: pd.DataFrame, where: Where | None) -> pd.DataFrame:
    selected = frame[matches(frame, where or {})]
    if where and selected.empty:
        raise InputError(f"nothing matches where={dict(where)!r}")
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


def key_columns(points: pd.DataFrame) -> list[str]:
    """Return the keys, less the seeds. An unknown column is one if it precedes the results."""
    keys, is_past_keys = [], False
    for name in points.columns:
        role = role_of(name) if isinstance(name, str) else Role.RESULT
        is_past_keys |= role == Role.RESULT
        if role == Role.KEY or (role == Role.UNKNOWN and not is_past_keys):
            keys.append(name)
    return keys


def seed_columns(points: pd.DataFrame) -> list[str]:
    """Return the keys over which points are averaged."""
    return [name for name in points.columns if role_of(str(name)) == Role.SEED]


def group_numbers(frame: pd.DataFrame, columns: Sequence[str]) -> NDArray[np.intp]:
    """Number the rows by their values in these columns, in order of first appearance."""
    numbers = np.zeros(len(frame), np.intp)
    for column in columns:
        codes, values = pd.factorize(frame[column])
        numbers = pd.factorize(numbers * (len(values) + 1) + codes + 1)[0]
    return numbers


def without_repeats(points: pd.DataFrame, result: str, by: Sequence[str] = ()) -> pd.DataFrame:
    """Keep one row for each point, since a point that ran twice is no second sample."""
    identity = [*by, *key_columns(points), *seed_columns(points)]
    numbers = group_numbers(points, identity)
    if result in points and group_numbers(points, [*identity, result]).max() != numbers.max():
        raise InputError(
            f"some rows have the same keys and seed, but differ in {result}. Keep the columns of "
            "all keys, name the column that tells the rows apart with by=, or pass a dict of frames"
        )
    return points[~pd.Series(numbers).duplicated().to_numpy()]


def telling_keys(points: pd.DataFrame, by: Sequence[str], along: Sequence[str]) -> list[str]:
    """Return the fewest columns that tell the curves apart, beside those along the axis.

    A key that follows from earlier ones is left out, as g does from h. One may also follow from the
    key on the axis, but a curve never joins the points of different names, such as two routings.
    """
    require(points, *by)
    chosen = [name for name in by if name not in along]
    axis: list[str] = []  # Defaults and conditions depend only on earlier keys.
    for name in key_columns(points):
        if name in along:
            axis.append(name)
        elif name not in chosen:
            is_name = not is_numeric(points[name]) and points[name].nunique() > 1
            known = chosen + [each for each in axis if not (is_name and is_numeric(points[each]))]
            if group_numbers(points, [*known, name]).max() > group_numbers(points, known).max():
                chosen.append(name)
    return chosen


def is_numeric(cells: pd.Series[Any]) -> bool:
    """Tell numbers from names and switches."""
    return cells.dtype.kind in "iuf"


def usual_axis(points: pd.DataFrame, by: Sequence[str]) -> str | None:
    """Return `load` if it varies, or else the numeric key with the most values."""
    keys = [name for name in key_columns(points) if name not in by and is_numeric(points[name])]
    counts = {name: points[name].nunique() for name in keys}
    best = "load" if counts.get("load", 0) > 1 else max(keys, key=counts.__getitem__, default=None)
    return best if best and counts[best] > 1 else None


@dataclass
class Curve:
    """The rows of one curve, and the parts of its name."""

    parts: list[str]
    rows: pd.DataFrame

    @property
    def name(self) -> str:
        """The whole name."""
        return ", ".join(self.parts)


def _part(column: str, cells: pd.Series[Any]) -> str:
    text = spell(cells.iloc[0])
    is_clear = (
        cells.dtype.kind not in "iufb" and not text[:1].isdigit() and text not in ("none", "auto")
    )
    return text if is_clear or column in (CAMPAIGN, "series") else f"{column}={text}"


def name_parts(rows: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return the parts of a name for rows that agree in these columns."""
    return [_part(name, rows[name]) for name in columns if pd.notna(rows[name].iloc[0])]


def split(points: pd.DataFrame, columns: Sequence[str]) -> list[Curve]:
    """Return a curve for each combination of values, in order of first appearance."""
    return [
        Curve(name_parts(rows, columns), rows)
        for _, rows in points.groupby(group_numbers(points, columns))
    ]
