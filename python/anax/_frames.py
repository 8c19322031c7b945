"""From the library's tables to pandas frames."""

from __future__ import annotations

import ctypes
from ctypes import c_void_p
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from anax._library import EMPTY_CELL, Column, ColumnType, Role, c, decode, encode

# Only a table knows the columns of a user's module. A frame cannot carry that knowledge, since
# pandas drops a frame's attributes when it is joined to another.
_seen_columns: dict[str, tuple[Role, str]] = {}


def role_of(name: str) -> Role:
    """Return whether a column is a key, a seed or a result."""
    known = Role(c.anax_column_role(encode(name)))
    return _seen_columns[name][0] if known == Role.UNKNOWN and name in _seen_columns else known


def unit_of(name: str) -> str:
    """Return a column's unit, which may be empty."""
    return (
        _seen_columns[name][1]
        if name in _seen_columns
        else decode(c.anax_column_unit(encode(name)))
    )


def _values(
    table: c_void_p, index: int, column: Column, rows: int
) -> ExtensionArray | NDArray[Any]:
    if column.type == ColumnType.DECIMAL:
        decimals = np.empty(rows, np.float64)
        c.anax_table_decimals(table, index, decimals.ctypes.data)
        return decimals
    integers = np.empty(rows, np.int64)
    c.anax_table_integers(table, index, integers.ctypes.data)
    is_empty = integers == EMPTY_CELL
    if column.type == ColumnType.INTEGER:
        return pd.arrays.IntegerArray(integers, is_empty)
    if column.type == ColumnType.SWITCH:
        return pd.arrays.BooleanArray(integers == 1, is_empty)
    texts = [decode(c.anax_table_text(table, index, each)) for each in range(column.text_count)]
    integers[is_empty] = len(texts)
    return pd.arrays.StringArray(np.array([*texts, pd.NA], object)[integers])


def frame_of(table: c_void_p) -> pd.DataFrame:
    """Copy an AnaxTable."""
    rows = c.anax_table_row_count(table)
    column = Column()
    columns = {}
    for index in range(c.anax_table_column_count(table)):
        c.anax_table_column(table, index, ctypes.byref(column))
        name = decode(column.name)
        _seen_columns[name] = Role(column.role), decode(column.unit)
        columns[name] = _values(table, index, column, rows)
    return pd.DataFrame(columns, index=pd.RangeIndex(rows), copy=False)


def has_failed(results: pd.DataFrame) -> NDArray[np.bool_]:
    """Return for each row whether its point deadlocked, timed out or ended in an error."""
    return np.array([status not in ("ok", "saturated") for status in results["status"]], bool)
