"""What can go wrong, and how the caller hears of it."""

from __future__ import annotations

import inspect
import warnings

import pandas as pd


class Error(Exception):
    """A call failed. If that was during a run, `results` has the points that had ended."""

    __module__ = "anax"
    results: pd.DataFrame | None = None


class InputError(Error, ValueError):
    """Bad input. Nothing has run."""

    __module__ = "anax"


class DeviceError(Error, RuntimeError):
    """A GPU was required, and none works."""

    __module__ = "anax"


class OutputError(Error, OSError):
    """A result could not be written."""

    __module__ = "anax"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `results` has the points that had ended."""

    __module__ = "anax"
    results: pd.DataFrame


class AnaxWarning(UserWarning):
    """Something that may make a number or a figure misleading."""

    __module__ = "anax"


def warn(message: str) -> None:
    """Warn at the line that called into this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") in ("anax", "anax.plot"):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, AnaxWarning, stacklevel=level)
