"""Reads the folder of a campaign."""

from __future__ import annotations

import itertools
from contextlib import AbstractContextManager
from ctypes import c_void_p
from pathlib import Path

import numpy as np
import pandas as pd

from anax._errors import InputError, warn
from anax._frames import copy_of, frame_of
from anax._library import APPEND_NOTICE, Count, Fact, Message, c, call, decode, encode, made
from anax._planning import PathLike, folder_name
from anax._progress import tell


def _describe_tables(fact: Fact) -> dict[str, str]:
    """Return a fact about each table that a campaign can have."""
    facts, description = {}, Message()
    for index in itertools.count():
        name = c.anax_describe_table(index, Fact.NAME, description)
        if name is None:
            break
        facts[decode(name)] = decode(c.anax_describe_table(index, fact, description))
    return facts


_TABLE_KEYS = _describe_tables(Fact.APPLIES)
_RECORD_COLUMNS = _describe_tables(Fact.ALLOWED)


class Campaign:
    """The folder of a run. Each of its tables is an attribute, such as `results` or `flows`.

    A table is read when it is first used, and again if its file has changed. Each use gives a
    copy. A table of records that the run did not ask for is empty, with a warning.
    """

    __module__ = "anax"

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder_name(folder)).absolute()
        self._read: dict[str, tuple[tuple[int, ...], pd.DataFrame]] = {}

    @property
    def tables(self) -> list[str]:
        """The names of the tables that the folder has."""
        return [name for name in _TABLE_KEYS if self._path(name).is_file()]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in _TABLE_KEYS:
            raise AttributeError(f"{name!r} is none of the tables: {', '.join(_TABLE_KEYS)}")
        if name in self.tables or not _TABLE_KEYS[name]:
            return self.table(name)
        warn(self._absence(name))
        return pd.DataFrame(columns=["row", *_RECORD_COLUMNS[name].split(",")])

    def table(self, name: str) -> pd.DataFrame:
        """Return a table, or raise InputError if the folder lacks it."""
        if name not in self.tables:
            raise InputError(self._absence(name))
        facts = self._path(name).stat()
        version = facts.st_ino, facts.st_size, facts.st_mtime_ns
        if name not in self._read or self._read[name][0] != version:
            with self._opened(name) as table:
                self._read[name] = version, frame_of(table)
        # What a caller changes must not reach later figures, which find points by their position.
        return copy_of(self._read[name][1])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return f"<anax.Campaign {str(self.folder)!r} with {', '.join(self.tables)}>"

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.csv"

    def _absence(self, name: str) -> str:
        key = _TABLE_KEYS.get(name)
        advice = f"; it is written by a run with the key {key}" if key else ""
        return f"{self.folder} has no {name}.csv{advice}"

    def _opened(self, name: str) -> AbstractContextManager[c_void_p]:
        return made(c.anax_table_read, encode(self.folder), encode(name), free=c.anax_table_free)

    def whole_steps(self, result: str) -> pd.DataFrame:
        """Return `timeseries` without the last steps whose `result` shows only that a run ended."""
        if "timeseries" not in self.tables:
            raise InputError(self._absence("timeseries"))
        with self._opened("timeseries") as steps, self._opened("results") as results:
            is_whole = np.zeros(c.anax_table_row_count(steps), bool)
            call(c.anax_table_whole_steps, steps, results, encode(result), is_whole.ctypes.data)
            return frame_of(steps)[is_whole]


def _warn_if_incomplete(campaign: Campaign) -> None:
    notices: list[bytes] = []
    folder = encode(campaign.folder)
    try:
        with made(
            c.anax_store_open, folder, APPEND_NOTICE, notices, free=c.anax_store_free
        ) as store:
            points = c.anax_store_count(store, Count.POINTS)
            missing = c.anax_store_count(store, Count.MISSING)
    except InputError:
        if "results" in campaign.tables:
            return  # Tables that were copied without their journal.
        raise
    tell(notices, are_warnings=True)
    rows = len(campaign.results) if "results" in campaign.tables else 0
    if rows < points:
        remedy = "anax.resume runs" if missing else "`anax merge` adds"
        warn(f"{campaign.folder} has results for {rows} of its {points} points; {remedy} the rest")


def load(folder: PathLike) -> Campaign:
    """Open the folder that a run wrote with `out`.

    This writes nothing, and never compiles or runs code that the folder holds.
    """
    campaign = Campaign(folder)
    _warn_if_incomplete(campaign)
    return campaign
