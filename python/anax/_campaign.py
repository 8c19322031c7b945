"""Reads the folder of a campaign."""

from __future__ import annotations

import itertools
from contextlib import AbstractContextManager
from ctypes import c_void_p
from pathlib import Path

import numpy as np
import pandas as pd

from anax._errors import InputError, warn
from anax._frames import frame_of
from anax._library import APPEND_NOTICE, Count, Fact, Message, c, call, decode, encode, made
from anax._planning import PathLike
from anax._progress import tell


def _describe_tables() -> dict[str, str]:
    """Return each table that a campaign can have, with the key that asks for it."""
    keys = {}
    for index in itertools.count():
        description = Message()
        name = c.anax_describe_table(index, Fact.NAME, description)
        if name is None:
            break
        keys[decode(name)] = decode(c.anax_describe_table(index, Fact.APPLIES, description))
    return keys


_TABLE_KEYS = _describe_tables()


class _MissingTableError(InputError, AttributeError):
    pass


class Campaign:
    """The folder of a run. Each of its tables is an attribute, such as `results` or `flows`.

    A table is read when it is first used, and again if its file has changed.
    """

    __module__ = "anax"

    def __init__(self, folder: PathLike) -> None:
        self.folder = Path(folder).absolute()
        self._read: dict[str, tuple[tuple[int, ...], pd.DataFrame]] = {}

    @property
    def tables(self) -> list[str]:
        """The names of the tables that the folder has."""
        return [name for name in _TABLE_KEYS if self._path(name).is_file()]

    def __getattr__(self, name: str) -> pd.DataFrame:
        if name not in _TABLE_KEYS:
            raise AttributeError(f"{name!r} is none of the tables: {', '.join(_TABLE_KEYS)}")
        if name not in self.tables:
            key = _TABLE_KEYS[name]
            advice = f"; it is written by a run with the key {key}" if key else ""
            raise _MissingTableError(f"{self.folder} has no {name}.csv{advice}")
        facts = self._path(name).stat()
        version = facts.st_ino, facts.st_size, facts.st_mtime_ns
        if name not in self._read or self._read[name][0] != version:
            with self._table(name) as table:
                self._read[name] = version, frame_of(table)
        return self._read[name][1]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return f"<anax.Campaign {str(self.folder)!r} with {', '.join(self.tables)}>"

    def _path(self, name: str) -> Path:
        return self.folder / f"{name}.csv"

    def _table(self, name: str) -> AbstractContextManager[c_void_p]:
        return made(c.anax_table_read, encode(self.folder), encode(name), free=c.anax_table_free)

    def whole_steps(self, result: str) -> pd.DataFrame:
        """Return `timeseries` without the last steps whose `result` shows only that a run ended."""
        self.timeseries  # noqa: B018 - For its message, if there is none.
        with self._table("timeseries") as steps, self._table("results") as results:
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
