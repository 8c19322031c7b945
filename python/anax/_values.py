"""Writes Python's values as the command line has them. The library does all the checking."""

from __future__ import annotations

import decimal
import numbers
import os
import sys
from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

import numpy as np
import pandas as pd

from anax._errors import InputError

# Gives a NetworkX graph the name by which the key `graph` finds it.
GraphNamer = Callable[[Any], str]


def is_graph(value: object) -> bool:
    """Tell without importing NetworkX, which a caller who has a graph has done."""
    networkx = sys.modules.get("networkx")
    return networkx is not None and isinstance(value, networkx.Graph)


def is_missing(value: object) -> bool:
    """Tell the values that pandas puts in an empty cell."""
    is_nan = isinstance(value, (float, np.floating)) and value != value
    return bool(is_nan) or value is None or value is pd.NA or value is pd.NaT


def is_number(value: object) -> bool:
    """Tell numbers from bools, and from numpy's times, which pass for integers without a unit."""
    return isinstance(value, (numbers.Real, decimal.Decimal)) and not isinstance(
        value, (bool, np.timedelta64)
    )


def spell_number(value: Any) -> str:
    """Return a number's shortest digits, in its own precision. The library rounds them."""
    if isinstance(value, decimal.Decimal):
        return str(value)
    if isinstance(value, numbers.Integral) or float(value).is_integer():
        return str(int(value))
    return str(value) if isinstance(value, np.floating) else repr(float(value))


def _may_be_rounded(value: object) -> bool:
    """Tell a float so large that it stands for several whole numbers."""
    if not isinstance(value, (float, np.floating)):
        return False
    return bool(2 ** (np.finfo(np.result_type(value)).nmant + 1) <= abs(float(value)) < np.inf)


def _spell_path(value: os.PathLike[str]) -> str:
    # pathlib drops the ./ that tells a file named web from the preset.
    path = os.fsdecode(value)
    return f'"{path}"' if "/" in path or "." in path else f'"./{path}"'


def _spell_one(key: str, value: object, name_graph: GraphNamer) -> str:
    if isinstance(value, (bool, np.bool_)):
        return "yes" if value else "no"
    if isinstance(value, str):
        return str.__str__(value)  # An enum's own text would be its member's name.
    if _may_be_rounded(value):
        raise InputError(f"{key}={value}: a float this large may have been rounded; give an int")
    if is_number(value):
        return spell_number(value)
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
    if isinstance(value, (pd.Series, pd.Index)):
        return list(value.array)  # A series would widen its float32, and so add digits.
    is_one = isinstance(value, (str, bytes, Mapping, pd.DataFrame)) or is_graph(value)
    is_set = isinstance(value, Set) and not isinstance(value, type({}.keys()))
    return list(value) if isinstance(value, Iterable) and not (is_one or is_set) else [value]


def spell_values(key: str, value: object, name_graph: GraphNamer) -> str:
    """Return one value or a list. With the space, no list is taken for a number like 2,500."""
    return ", ".join(_spell_one(key, each, name_graph) for each in as_list(value))


def spell_cell(key: str, value: object, name_graph: GraphNamer) -> str:
    """Return one cell of a table of points, which is never a list or a range."""
    text = "" if is_missing(value) else _spell_one(key, value, name_graph)
    needs_quotes = isinstance(value, str) and key.lower() != "series" and set(text) & set(",:;")
    return f'"{text}"' if needs_quotes else text
