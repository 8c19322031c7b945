"""Sorts points into curves, and names those."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from anax._errors import InputError, warn
from anax._frames import role_of
from anax._library import Role

CAMPAIGN = "campaign"  # The column that tells the entries of a dict apart.

# What reset_index, or to_csv and then read_csv, call the numbers of the rows.
_ROW_NUMBERS = re.compile(r"index|level_0|Unnamed: \d+(\.\d+)?")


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


def key_columns(points: pd.DataFrame) -> list[str]:
    """Return the keys, less the seeds. An unknown column is one if it precedes the results."""
    keys, is_past_keys = [], False
    for name in points.columns:
        role = role_of(name) if isinstance(name, str) else Role.RESULT
        is_past_keys |= role == Role.RESULT
        is_own = role == Role.UNKNOWN and not is_past_keys and not _ROW_NUMBERS.fullmatch(name)
        if role == Role.KEY or is_own:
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
            if not _follows(points, name, known):
                chosen.append(name)
                _warn_if_seeds_part(points, name, known)
    return chosen


def _follows(points: pd.DataFrame, column: str, known: Sequence[str]) -> bool:
    return bool(group_numbers(points, [*known, column]).max() == group_numbers(points, known).max())


def _warn_if_seeds_part(points: pd.DataFrame, key: str, known: Sequence[str]) -> None:
    """A default, as of the VCs that routes need, may depend on which links have failed."""
    if "failure_seed" in points and _follows(points, key, [*known, "failure_seed"]):
        drawn = points[points["failure_seed"].notna()]
        if is_numeric(points[key]) and len(drawn) and not _follows(drawn, key, known):
            warn(
                f"{key} differs from one failure_seed to another, so those are not averaged "
                f"together; give {key} one value for the whole sweep"
            )


def with_numbers(points: pd.DataFrame, column: str) -> pd.DataFrame:
    """Make a column numeric if it is text or categories, but these rows hold only numbers."""
    if column in points and points[column].dtype.kind == "O":
        numbers = pd.to_numeric(points[column].astype(object), errors="coerce")
        if numbers.count() == points[column].count():
            return points.assign(**{column: numbers})
    return points


def is_numeric(cells: pd.Series[Any]) -> bool:
    """Tell numbers from names and switches."""
    return cells.dtype.kind in "iuf"


def usual_axis(points: pd.DataFrame, by: Sequence[str]) -> str | None:
    """Return `load` if it varies, or else the numeric key with the most values.

    A key that only follows from names, as local_vcs does from routing, is no axis.
    """
    counts: dict[str, int] = {}
    names: list[str] = []
    for key in key_columns(points):
        if not is_numeric(points[key]):
            if points[key].nunique() > 1:
                names.append(key)
        elif key not in by and points[key].nunique() > 1:
            if key == "load":
                return key
            if not _follows(points, key, names):
                counts[key] = points[key].nunique()
    return max(counts, key=counts.__getitem__, default=None)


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
    is_word = not is_numeric(cells) and not text[:1].isdigit()
    is_clear = is_word and "." not in column and text not in ("none", "auto", "yes", "no")
    return text if is_clear or column in (CAMPAIGN, "series") else f"{column}={text}"


def name_parts(rows: pd.DataFrame, columns: Sequence[str]) -> list[str]:
    """Return the parts of a name for rows that agree in these columns."""
    parts = [_part(name, rows[name]) for name in columns if pd.notna(rows[name].iloc[0])]
    return parts or [f"no {name}" for name in columns[:1]]  # A legend drops an empty name.


def split(points: pd.DataFrame, columns: Sequence[str]) -> list[Curve]:
    """Return a curve for each combination of values, in order of first appearance."""
    return [
        Curve(name_parts(rows, columns), rows)
        for _, rows in points.groupby(group_numbers(points, columns))
    ]
