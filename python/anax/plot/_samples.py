"""Means over seeds, and values relative to a baseline."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd

from anax._errors import InputError, warn
from anax._frames import has_failed
from anax._library import c
from anax.plot._grouping import (
    Curve,
    group_numbers,
    is_numeric,
    name_parts,
    require,
    seed_columns,
    spell,
    split,
)
from anax.plot._selection import Where, matches

# The columns that `with_values` adds.
VALUE = "_value"
FLAGS = SATURATED, UNSTEADY, FAILED = "_saturated", "_unsteady", "_failed"


def with_flags(points: pd.DataFrame) -> pd.DataFrame:
    """Add the columns that say why a point is not sound."""
    steady = points["steady"] if "steady" in points else pd.Series(True, points.index)
    flags = {
        SATURATED: points["status"].isin(["saturated"]),
        UNSTEADY: steady.isin([False, "no"]),
        FAILED: has_failed(points),
    }
    return pd.concat([points, pd.DataFrame(flags, points.index)], axis=1)


def with_values(rows: pd.DataFrame, result: str) -> pd.DataFrame:
    """Add the column of what is drawn, which a failed point lacks."""
    require(rows, result)
    if not is_numeric(rows[result]):
        raise InputError(f"{result} does not hold numbers")
    values = np.where(rows[FAILED], np.nan, rows[result].to_numpy(float, na_value=np.nan))
    return pd.concat([rows, pd.DataFrame({VALUE: values}, rows.index)], axis=1)


def with_gaps_marked(rows: pd.DataFrame, result: str) -> pd.DataFrame:
    """Count a point that lacks its value as failed, or the mean of the rest would look whole."""
    is_gap = rows[VALUE].isna() & ~rows[FAILED]
    if is_gap.any():
        warn(f"{is_gap.sum()} of {len(rows)} points have no {result}, and are not drawn")
    return rows.assign(**{FAILED: rows[FAILED] | is_gap})


def _baseline_rows(rows: pd.DataFrame, keys: Sequence[str], baseline: str | Where) -> pd.DataFrame:
    curves = split(rows, keys)
    is_chosen = np.zeros(len(rows), bool)
    if isinstance(baseline, str):
        owners = {
            key for key in keys for curve in curves if name_parts(curve.rows, [key]) == [baseline]
        }
        if len(owners) > 1:
            raise InputError(
                f"the baseline {baseline!r} is a value of {' and of '.join(sorted(owners))}; "
                f"choose with a dict, such as {{{min(owners)!r}: {baseline!r}}}"
            )
        for curve in curves:
            if baseline == curve.name or baseline in curve.parts:
                is_chosen |= rows.index.isin(curve.rows.index)
    else:
        is_chosen = matches(rows, baseline)
    if not is_chosen.any():
        names = "; ".join(curve.name for curve in curves)
        raise InputError(f"the baseline {baseline!r} is none of the curves: {names}")
    return rows[is_chosen]


def relative_to(
    baseline: str | Where | None, rows: pd.DataFrame, keys: Sequence[str], along: Sequence[str]
) -> tuple[pd.DataFrame, Curve | None]:
    """Divide each value by the baseline's at the same place and seed, and return the baseline too.

    A baseline of several curves, as one routing under two traffics, serves each curve with its own.
    """
    if baseline is None:
        return rows, None
    baseline = baseline if isinstance(baseline, Mapping) else spell(baseline)
    base = _baseline_rows(rows, keys, baseline)
    shared = [key for key in keys if base[key].nunique(dropna=False) > 1]
    seeds = [seed for seed in seed_columns(rows) if base[seed].notna().any()]
    # A baseline may also be one step of each curve, as {"h": 2} is against h.
    along = [key for key in along if isinstance(baseline, str) or key not in baseline]
    # One to which the key on the axis does not apply serves every step.
    along = [key for key in along if base[key].notna().any()]
    places = pd.Series(group_numbers(rows, [*shared, *along, *seeds]), rows.index)
    if places[base.index].duplicated().any():
        raise InputError(f"the baseline {baseline!r} has several values at one place")
    partners = base.set_axis(pd.Index(places[base.index])).reindex(places).set_axis(rows.index)
    lacking = partners[FAILED].isna() | (partners[VALUE] == 0)
    if lacking.any():
        warn(
            f"{lacking.sum()} of {len(rows)} values are not drawn: "
            "the baseline is 0, or has no point at the same place with the same seed"
        )
    flags = {flag: rows[flag] | partners[flag].isin([True]) for flag in FLAGS}
    ratios = rows.assign(**flags, **{VALUE: rows[VALUE] / partners[VALUE].mask(lacking)})
    fixed = [key for key in keys if key not in shared]
    fixed += [key for key in baseline if key not in keys] if isinstance(baseline, Mapping) else []
    return ratios, Curve(name_parts(base, fixed), base)


def estimates(curve: Curve, along: Sequence[str], position: str | None = None) -> pd.DataFrame:
    """Return each step's `mean`, `ci95`, mean `position`, and the flags of any of its seeds."""
    rows = curve.rows
    steps = rows.groupby(group_numbers(rows, along))
    counts = steps[VALUE].count()
    found = steps[list(FLAGS)].any()
    found["mean"] = steps[VALUE].mean()
    found["ci95"] = steps[VALUE].sem() * [c.anax_student_t95(max(n - 1, 0)) for n in counts]
    if position is not None:
        places = rows[position].to_numpy(float, na_value=np.nan)
        drawn = pd.Series(np.where(rows[FAILED], np.nan, places))
        means = drawn.groupby(group_numbers(rows, along)).mean()
        found["order"] = steps[along[0]].first() if along else means
        found["position"] = found["order"].astype(float) if position in along else means
        found = found.sort_values("order")
    return found
