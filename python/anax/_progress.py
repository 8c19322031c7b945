"""The progress bar, and the library's notices."""

from __future__ import annotations

import logging
import sys
import warnings
from typing import Any

from anax._errors import warn
from anax._library import decode

_log = logging.getLogger("anax")


def tell(notices: list[bytes], *, are_warnings: bool = False) -> None:
    """Pass on and remove the notices so far. Another thread may be appending more."""
    while notices:
        notice = decode(notices.pop(0))
        if notice.startswith("warning: ") or (are_warnings and not notice.startswith("note: ")):
            warn(notice.removeprefix("warning: "))
        else:
            _log.warning("anax: %s", notice)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())


class ProgressBar:
    """It appears at the first call of `show`, so that a short run pays nothing for it."""

    def __init__(self, is_wanted: bool | None) -> None:
        self._is_wanted = is_wanted
        self._bar: Any = None

    def show(self, share: float) -> None:
        """Draw the share that is done."""
        if self._bar is None and (_is_watched() if self._is_wanted is None else self._is_wanted):
            with warnings.catch_warnings():
                # In a notebook without widgets, tqdm says so and draws the bar as text.
                warnings.simplefilter("ignore")
                from tqdm.auto import tqdm
            layout = "{percentage:3.0f}% |{bar}| {remaining} left"
            self._bar = tqdm(total=1.0, initial=share, bar_format=layout, leave=False, smoothing=0)
        if self._bar is not None:
            self._bar.n = share
            self._bar.refresh()

    def clear(self) -> None:
        """Make room for a message."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        """Remove the bar."""
        if self._bar is not None:
            self._bar.close()
