"""Writes Python's values as the command line has them. The library does all the checking."""

from __future__ import annotations

import decimal
import numbers
import os
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from anax._graphs import is_graph

# Gives a NetworkX graph the name by which the key `graph` finds it.
GraphNamer = Callable[[Any], str]

_EXACT_FLOATS = 2**53


def _spell_real(value: numbers.Real) -> str:
    # A float32 is shortest in its own digits. The library rounds to nine places.
    text = str(value) if isinstance(value, np.floating) else repr(float(value))
    number = float(text)
    return str(int(number)) if number.is_integer() and abs(number) < _EXACT_FLOATS else text


def _spell_path(value: os.PathLike[str]) -> str:
    # pathlib drops the ./ that tells a file named web from the preset.
    path = os.fsdecode(value)
    return f'"{path}"' if "/" in path or "." in path else f'"./{path}"'


def _spell_one(key: str, value: object, name_graph: GraphNamer) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, (str, numbers.Integral, decimal.Decimal)):
        return str(int(value) if isinstance(value, numbers.Integral) else value)
    if isinstance(value, numbers.Real):
        return _spell_real(value)
    if isinstance(value, os.PathLike):
        return _spell_path(value)
    if is_graph(value):
        return name_graph(value)
    raise TypeError(
        f"{key} takes a number, a string, a bool, a path or a list of those, "
        f"not {type(value).__name__}"
    )


def as_list(value: object) -> list[object]:
    """Return the values that a key is to take. A set is no list, since it has no order."""
    if isinstance(value, np.ndarray) and value.ndim == 0:
        return [value[()]]
    is_one = isinstance(value, (str, bytes, Mapping, pd.DataFrame)) or is_graph(value)
    is_set = isinstance(value, Set) and not isinstance(value, type({}.keys()))
    return list(value) if isinstance(value, Iterable) and not (is_one or is_set) else [value]


def spell_values(key: str, value: object, name_graph: GraphNamer) -> str:
    """Return one value or a list. With the space, no list is taken for a number like 2,500."""
    return ", ".join(_spell_one(key, each, name_graph) for each in as_list(value))


def spell_cell(key: str, value: object, name_graph: GraphNamer) -> str:
    """Return one cell of a table of points, which is never a list or a range."""
    if (
        value is None
        or value is pd.NA
        or (isinstance(value, (float, np.floating)) and np.isnan(value))
    ):
        return ""
    if isinstance(value, str) and key.lower() != "series" and set(value) & set(",:;"):
        return f'"{value}"'
    return _spell_one(key, value, name_graph)
