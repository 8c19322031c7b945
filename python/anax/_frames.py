"""From the library's tables to pandas frames."""

from __future__ import annotations

import ctypes
import importlib
from ctypes import c_void_p
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.extensions import ExtensionArray

from anax._library import EMPTY_CELL, Column, ColumnType, Role, c, decode, encode

_IS_PANDAS_2 = pd.__version__.startswith("2.")

# These make a frame without checking each column, which otherwise is half of a call's cost.
_internals = importlib.import_module(f"pandas.{'core' if _IS_PANDAS_2 else 'api'}.internals")

# Only a table knows the columns of a user's module. A frame cannot carry that knowledge, since
# pandas drops a frame's attributes when it is joined to another.
_seen_columns: dict[str, tuple[int, bytes]] = {}


def role_of(name: str) -> Role:
    """Return whether a column is a key, a seed or a result."""
    known = c.anax_column_role(encode(name))
    return Role(known or _seen_columns.get(name, (Role.UNKNOWN,))[0])


def unit_of(name: str) -> str:
    """Return a column's unit, which may be empty."""
    return decode(c.anax_column_unit(encode(name)) or _seen_columns.get(name, (0, b""))[1])


def _array(table: c_void_p, index: int, column: Column, cells: NDArray[np.int64]) -> ExtensionArray:
    """Return a column that is not decimal, from what anax_table_integers gave."""
    is_empty = cells == EMPTY_CELL
    if column.type == ColumnType.INTEGER:
        return pd.arrays.IntegerArray(cells, is_empty)
    if column.type == ColumnType.SWITCH:
        return pd.arrays.BooleanArray(cells == 1, is_empty)
    texts = [decode(c.anax_table_text(table, index, each)) for each in range(column.text_count)]
    cells[is_empty] = len(texts)
    return pd.arrays.StringArray(np.array([*texts, pd.NA], object)[cells])


def _assemble(
    blocks: list[tuple[Any, NDArray[np.intp]]], names: list[str], rows: int
) -> pd.DataFrame:
    """Return a frame of blocks, each of which has its columns' places."""
    index, columns = pd.RangeIndex(rows), pd.Index(names)
    frame: pd.DataFrame
    if _IS_PANDAS_2:
        made = [_internals.make_block(block, places, ndim=2) for block, places in blocks]
        manager = _internals.BlockManager(made, [columns, index], False)
        from_manager = getattr(pd.DataFrame, "_from_mgr", None)  # From pandas 2.1 on.
        frame = from_manager(manager, manager.axes) if from_manager else pd.DataFrame(manager)
    else:
        frame = _internals.create_dataframe_from_blocks(blocks, index, columns)
    return frame


def copy_of(frame: pd.DataFrame) -> pd.DataFrame:
    """Return a frame that can be changed by itself. pandas 3 copies only what is changed."""
    return frame.copy(deep=_IS_PANDAS_2)


def frame_of(table: c_void_p) -> pd.DataFrame:
    """Copy an AnaxTable."""
    rows = c.anax_table_row_count(table)
    column = Column()
    names, decimal_places = [], []
    blocks: list[tuple[Any, NDArray[np.intp]]] = []
    for index in range(c.anax_table_column_count(table)):
        c.anax_table_column(table, index, ctypes.byref(column))
        names.append(decode(column.name))
        _seen_columns[names[-1]] = column.role, column.unit
        if column.type == ColumnType.DECIMAL:
            decimal_places.append(index)
        else:
            cells = np.empty(rows, np.int64)
            c.anax_table_integers(table, index, cells.ctypes.data)
            blocks.append((_array(table, index, column, cells), np.array([index], np.intp)))
    if decimal_places:
        decimals = np.empty((len(decimal_places), rows), np.float64)
        address = decimals.ctypes.data
        for place, index in enumerate(decimal_places):
            c.anax_table_decimals(table, index, address + place * decimals.strides[0])
        blocks.append((decimals, np.array(decimal_places, np.intp)))
    return _assemble(blocks, names, rows)


def has_failed(results: pd.DataFrame) -> NDArray[np.bool_]:
    """Return for each row whether its point deadlocked, timed out or ended in an error."""
    return np.array(
        [status not in ("ok", "saturated") for status in results["status"].tolist()], bool
    )
