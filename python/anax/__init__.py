"""Anax simulates interconnection networks, many configurations at once.

    frame = anax.run(h=4, routing=["min", "olm"], load=[0.2, 0.4, 0.6], out="study")
    anax.load("study").summary
    anax.plot.latency(frame)

The command `anax keys` describes every key and result.
"""

from __future__ import annotations

import importlib
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from anax import _library
from anax._campaign import Campaign, load
from anax._errors import AnaxWarning, DeviceError, Error, InputError, Interrupted, OutputError
from anax._running import plan, resume, run

__all__ = [
    "AnaxWarning",
    "Campaign",
    "DeviceError",
    "Error",
    "InputError",
    "Interrupted",
    "OutputError",
    "get_include",
    "load",
    "plan",
    "plot",
    "resume",
    "run",
]

__version__ = _library.decode(_library.c.anax_version())


def get_include() -> Path:
    """Return the folder to give a C compiler with -I, so that it finds <anax/anax.h>."""
    return Path(__file__).with_name("include")


if TYPE_CHECKING:
    from anax import plot
else:

    def __getattr__(name: str) -> ModuleType:
        # matplotlib is slow to import, and many scripts draw nothing.
        if name == "plot":
            return importlib.import_module("anax.plot")
        raise AttributeError(f"module 'anax' has no attribute {name!r}")
